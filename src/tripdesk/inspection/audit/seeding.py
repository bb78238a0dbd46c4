"""Calling the user's `build` and `seed`, and making the `files` that an agent starts with."""

import base64
import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from deepagents.backends.protocol import FileData
from deepagents.backends.utils import create_file_data

from tripdesk.errors import TripDeskError
from tripdesk.inspection.audit.hooks import finished
from tripdesk.inspection.audit.loading import describe_error


def starting_files(build: Any, files: object = None) -> dict[str, Any]:
    """`files`, or else what a `seed()` beside `build` returns, ready to pass to `invoke`."""
    seed = namespace_of(build).get("seed")
    if files is None and inspect.isfunction(seed) and _takes(seed):
        files = call(seed)
        if not isinstance(files, Mapping) or any(isinstance(f, str) for f in files.values()):
            raise TripDeskError(
                "`seed()` must return a dictionary from each path to `create_file_data(text)`."
            )
    if not isinstance(files := {} if files is None else files, Mapping) or not all(
        isinstance(path, str) and isinstance(file, str | Mapping) for path, file in files.items()
    ):
        raise TripDeskError('`files` must be a dictionary, as in {"/AGENTS.md": text}.')
    return {p: create_file_data(f) if isinstance(f, str) else f for p, f in files.items()}


def files_on_disk(places: Iterable[Path]) -> dict[str, FileData]:
    """Each file or folder under its own name: `docs/skills` is seeded as `/skills/`."""
    files = {}
    for place in (place.resolve() for place in places):
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if path.is_file():
                content = base64.b64encode(path.read_bytes()).decode()
                name = f"/{path.relative_to(place.parent).as_posix()}"
                try:
                    files[name] = create_file_data(path.read_text(encoding="utf-8"))
                except UnicodeDecodeError:
                    files[name] = create_file_data(content, encoding="base64")
    return files


def call(function: Any, *args: Any) -> Any:
    name = getattr(function, "__name__", "build")
    if not callable(function) or not _takes(function, *args):
        raise TripDeskError(
            "The audit needs a function that takes a model and returns an agent, as in "
            "`def build(model): return create_deep_agent(model, ...)`."
        )
    try:
        return finished(function(*args))
    except (Exception, SystemExit) as error:
        raise TripDeskError(f"`{name}` failed. {describe_error(error)}") from error


def _takes(function: Callable[..., Any], *args: Any) -> bool:
    try:
        inspect.signature(function).bind(*args)
    except (TypeError, ValueError):
        return False
    return True


def namespace_of(function: Any) -> dict[str, Any]:
    while isinstance(function, partial):
        function = function.func
    return getattr(inspect.unwrap(function), "__globals__", {})
