"""Reading the course's `data/` folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED, data_path, visible_files

_shipped_only = ContextVar("shipped_only", default=False)


@contextmanager
def shipped_only() -> Iterator[None]:
    """Inside this block every file is the shipped one, whatever the learner has edited."""
    token = _shipped_only.set(True)
    try:
        yield
    finally:
        _shipped_only.reset(token)


def _path(name: str, shipped: bool = False) -> Path:
    return SHIPPED / "data" / name if shipped or _shipped_only.get() else data_path(name)


def read_data(name: str, *, shipped: bool = False) -> str:
    """The text of `data/<name>`: the learner's own copy, unless the `shipped` one is asked for."""
    try:
        return _path(name, shipped).read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise TripDeskError(f"There is no data/{name} in the course.") from None
    except UnicodeDecodeError:
        raise TripDeskError(f"data/{name} is not UTF-8. Save it again as UTF-8.") from None


def read_folder(name: str, at: str) -> dict[str, str]:
    """The texts of the files under `data/<name>`, keyed by their paths below the folder `at`."""
    if not (folder := _path(name)).is_dir():
        raise TripDeskError(f"There is no folder data/{name} in the course.")
    paths = [path.as_posix() for path in visible_files(folder)]
    return {f"{at.rstrip('/')}/{path}": read_data(f"{name}/{path}") for path in paths}


class _StrictLoader(yaml.CSafeLoader):
    """For files edited by hand: a repeated key is refused, and no number is octal or base 60."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats `{key.value}`.")
            seen.add(key.value)
        return super().construct_mapping(node, deep)

    def decimal(self, node: yaml.ScalarNode) -> int | str:
        return int(node.value) if re.fullmatch(r"[-+]?[\d_]+", node.value) else str(node.value)


_StrictLoader.add_constructor("tag:yaml.org,2002:int", _StrictLoader.decimal)


@lru_cache(maxsize=64)
def parse_yaml(text: str, name: str) -> Any:
    """The file `name`, parsed. The result is shared between callers, so do not change it."""
    try:
        return yaml.load(text, _StrictLoader) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise TripDeskError(f"{name} is not valid YAML: {error}") from None


def read_yaml(name: str, *, shipped: bool = False) -> Any:
    return parse_yaml(read_data(name, shipped=shipped), f"data/{name}")
