"""Read the fields of each case from a JSON or YAML file, exactly as they were typed.

YAML is read as nodes and never as values, so `yes`, `1.10` and `12:30` stay text, and a repeated
key is seen instead of dropped.
"""

import json
import re
from pathlib import Path

import yaml

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.values import accidental_escape

SIZE_LIMIT = 1_000_000
"""Bytes in a cases file."""
SHAPE = "Write each case as `- prompt: ...` with `skill: ...` under it."
QUOTE = "Put the whole prompt in quotes."

Record = tuple[dict[str, object], str]
"""A case's fields, and its place for messages."""
Pairs = list[tuple[object, object, str]]
"""Each key and value of a mapping, and its place."""

_HASH = re.compile(r"[ \t]#|[ \t]+#\S|\s*\n[ \t]+#\d")


def read_records(path: Path) -> list[Record]:
    if not path.is_file():
        raise TripDeskError(f"There is no cases file at {path}.")
    if path.stat().st_size > SIZE_LIMIT:
        raise TripDeskError(f"{path} is over the limit of {SIZE_LIMIT:,} bytes. Split it.")
    read = _from_json if path.suffix.lower() == ".json" else _from_yaml
    return read(path.read_bytes(), path)


def _from_json(content: bytes, path: Path) -> list[Record]:
    def pairs(item: object, place: str) -> Pairs:
        if not isinstance(item, tuple):
            raise TripDeskError(f"{place}: this is not a case. A case is an object, in braces.")
        return [(key, value, place) for key, value in item]

    try:
        root = json.loads(content, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        raise TripDeskError(f"{path} is not valid JSON: {error}") from None
    if not isinstance(root, list):
        return _prompts_and_skills(pairs(root, str(path)))
    places = (f"{path}, case {number}" for number in range(1, len(root) + 1))
    return [(_fields(pairs(item, place)), place) for item, place in zip(root, places, strict=True)]


def _from_yaml(content: bytes, path: Path) -> list[Record]:
    try:
        root = yaml.compose(content, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise TripDeskError(
            f"{path}{line}: not valid YAML ({error.problem}). Indent with spaces, and put a prompt "
            "in quotes if it holds a colon or starts with punctuation."
        ) from None
    except yaml.YAMLError:
        raise TripDeskError(f"{path} is not plain UTF-8 text. Save it again as UTF-8.") from None
    except RecursionError:
        raise TripDeskError(f"{path} is nested too deeply. {SHAPE}") from None
    if isinstance(root, yaml.SequenceNode):
        return [(_fields(_pairs(item, path)), _place(item, path)) for item in root.value]
    return _prompts_and_skills(_pairs(root, path)) if root else []


def _prompts_and_skills(pairs: Pairs) -> list[Record]:
    for key, value, place in pairs:
        if str(key).lower() in ("prompt", "skill", "query") or isinstance(value, list):
            raise TripDeskError(
                f"{place}: this is not a list of cases. The file must be one list, in which each "
                "case has `prompt` and `skill`, or `query` and `should_trigger`."
            )
    return [({"prompt": prompt, "skill": skill}, place) for prompt, skill, place in pairs]


def _place(node: yaml.Node, path: Path) -> str:
    return f"{path}, line {node.start_mark.line + 1}"


def _fields(pairs: Pairs) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value, place in pairs:
        if (name := str(key).lower()) in fields:
            raise TripDeskError(f"{place}: a second `{name}` in one case. Start each with `- `.")
        fields[name] = value
    return fields


def _pairs(node: yaml.Node, path: Path) -> Pairs:
    if not isinstance(node, yaml.MappingNode):
        raise TripDeskError(f"{_place(node, path)}: this is not a case. {SHAPE}")
    source = node.start_mark.buffer or ""
    gaps = (source[key.end_mark.index : value.start_mark.index] for key, value in node.value)
    if node.flow_style and not all(":" in gap for gap in gaps):
        raise TripDeskError(f"{_place(node, path)}: in braces, a comma splits a prompt. {QUOTE}")
    return [
        (name := _typed(key, path), _typed(value, path, name), _place(key, path))
        for key, value in node.value
    ]


def _typed(node: yaml.Node, path: Path, field: object = "") -> object:
    """A value's text, refused if YAML would change it. A list or a mapping is never expanded."""
    if not isinstance(node, yaml.ScalarNode):
        return []
    source, place = node.start_mark.buffer or "", _place(node, path)
    typed = source[node.start_mark.index : node.end_mark.index]
    if node.style == '"' and (escape := accidental_escape(typed)):
        raise TripDeskError(
            f"{place}: in double quotes YAML takes {escape} for an escape. Use single quotes."
        )
    if node.style is None and typed.startswith(("!", "&")):
        raise TripDeskError(f"{place}: YAML drops a first word that starts with ! or &. {QUOTE}")
    if (
        node.style is None
        and field in ("prompt", "Prompt", "query")
        and _HASH.match(source, node.end_mark.index)
    ):
        raise TripDeskError(
            f"{place}: YAML drops the rest of this prompt from the #. {QUOTE} "
            "If it is a comment, put two spaces before the # and one after."
        )
    return node.value
