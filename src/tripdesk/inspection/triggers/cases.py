"""Reading trigger cases: prompts, each with the skill that should open or none.

A file is read as YAML's nodes and never as its values, so `yes`, `1.10` and `12:30` stay as they
were typed, and a repeated key is seen instead of dropped.
"""

import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import yaml
from pydantic import BaseModel, ValidationError, field_validator

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.values import accidental_escape

SIZE_LIMIT = 1_000_000
"""Bytes in a cases file."""

Cases = str | os.PathLike[str] | Mapping[str, str | None]

_NO_SKILL = ("", "~", "null", "none")
_SHAPE = "Write each case as `- prompt: ...` with `skill: ...` under it."
_QUOTE = "Put the whole prompt in quotes."
_PROBLEMS = {
    "missing": "a case needs both `prompt` and `skill`. Write `skill: none` if none should open.",
    "extra_forbidden": "{field!r} is not a field. " + _SHAPE,
    "prompt": f"the prompt is empty, or is not text (YAML reads [this] as a list). {_QUOTE}",
    "skill": "give one skill's name, or none.",
}
_HASH = re.compile(r"[ \t]#|[ \t]+#\S|\s*\n[ \t]+#\d")


class Case(BaseModel, frozen=True, strict=True, extra="forbid"):
    """A prompt, and the name of the skill that it should open."""

    prompt: str
    skill: str | None
    place: str
    """Where it was written, for messages."""

    @field_validator("prompt")
    @classmethod
    def _tidy_prompt(cls, prompt: str) -> str:
        if not prompt.strip():
            raise ValueError("empty")
        return unicodedata.normalize("NFC", prompt.strip().replace("\xa0", " "))

    @field_validator("skill")
    @classmethod
    def _name_or_none(cls, skill: str | None) -> str | None:
        return None if skill is None or skill.strip().lower() in _NO_SKILL else skill.strip()


def read_cases(source: Cases) -> list[Case]:
    """The cases in a YAML file, or in a mapping of prompt to skill."""
    if isinstance(source, Mapping):
        cases = [
            _case({"prompt": prompt, "skill": skill}, f"Case {number}")
            for number, (prompt, skill) in enumerate(source.items(), 1)
        ]
    elif isinstance(source, str | os.PathLike):
        cases = _from_file(Path(source).expanduser())
    else:
        raise TripDeskError("Give the cases as a YAML file's path, or as {prompt: skill or None}.")
    if not cases:
        raise TripDeskError("There are no cases to test. Each is a prompt and a skill, or none.")
    seen: dict[str, Case] = {}
    for case in cases:
        if (first := seen.setdefault(case.prompt, case)).skill != case.skill:
            raise TripDeskError(
                f"{case.place}: the same prompt expects another skill at {first.place}. Keep one."
            )
    return cases


def _case(fields: Mapping[str, object], place: str) -> Case:
    try:
        return Case.model_validate({**fields, "place": place})
    except ValidationError as error:
        last = error.errors()[-1]
        field = str(last["loc"][0])
        problem = _PROBLEMS.get(last["type"]) or _PROBLEMS[field]
        raise TripDeskError(f"{place}: {problem.format(field=field)}") from None


def _from_file(path: Path) -> list[Case]:
    if not path.is_file():
        raise TripDeskError(f"There is no cases file at {path}.")
    if path.stat().st_size > SIZE_LIMIT:
        raise TripDeskError(f"{path} is over the limit of {SIZE_LIMIT:,} bytes. Split it.")
    try:
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise TripDeskError(
            f"{path}{line}: not valid YAML ({error.problem}). Indent with spaces, and put a prompt "
            "in quotes if it holds a colon or starts with punctuation."
        ) from None
    except yaml.YAMLError:
        raise TripDeskError(f"{path} is not plain UTF-8 text. Save it again as UTF-8.") from None
    except RecursionError:
        raise TripDeskError(f"{path} is nested too deeply. {_SHAPE}") from None
    if root is None:
        return []
    if isinstance(root, yaml.SequenceNode):
        return [_case(_fields(item, path), _place(item, path)) for item in root.value]
    pairs = _pairs(root, path)
    if {"prompt", "skill"} & {str(key).lower() for key, _, _ in pairs}:
        raise TripDeskError(f"{_place(root, path)}: this is not a list of cases. {_SHAPE}")
    return [_case({"prompt": prompt, "skill": skill}, place) for prompt, skill, place in pairs]


def _place(node: yaml.Node, path: Path) -> str:
    return f"{path}, line {node.start_mark.line + 1}"


def _fields(item: yaml.Node, path: Path) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value, place in _pairs(item, path):
        if (name := str(key).lower()) in fields:
            raise TripDeskError(f"{place}: a second `{name}` in one case. Start each with `- `.")
        fields[name] = value
    return fields


def _pairs(node: yaml.Node, path: Path) -> list[tuple[object, object, str]]:
    """Each key and value of a mapping, and its place."""
    if not isinstance(node, yaml.MappingNode):
        raise TripDeskError(f"{_place(node, path)}: this is not a case. {_SHAPE}")
    source = node.start_mark.buffer or ""
    gaps = (source[key.end_mark.index : value.start_mark.index] for key, value in node.value)
    if node.flow_style and not all(":" in gap for gap in gaps):
        raise TripDeskError(f"{_place(node, path)}: in braces, a comma splits a prompt. {_QUOTE}")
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
        raise TripDeskError(f"{place}: YAML drops a first word that starts with ! or &. {_QUOTE}")
    if (
        node.style is None
        and field in ("prompt", "Prompt")
        and _HASH.match(source, node.end_mark.index)
    ):
        raise TripDeskError(
            f"{place}: YAML drops the rest of this prompt from the #. {_QUOTE} "
            "If it is a comment, put two spaces before the # and one after."
        )
    return node.value
