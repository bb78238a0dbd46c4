"""Reading trigger cases: prompts, each with the skill that should open or none.

A file is read as YAML's nodes and never as its values, so `yes`, `1.10` and `12:30` stay as they
were typed, and a repeated key is seen instead of dropped.
"""

import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.values import accidental_escape

SIZE_LIMIT = 1_000_000
"""Bytes in a cases file."""

Cases = str | os.PathLike[str] | Mapping[str, str | None]

_NO_SKILL = ("", "~", "null", "none")
_SHAPE = "Write each case as `- prompt: ...` with `skill: ...` under it."
_QUOTE = "Put the whole prompt in quotes."
_HASH = re.compile(r"[ \t]#|[ \t]+#\S|\s*\n[ \t]+#\d")


@dataclass(frozen=True)
class Case:
    """A prompt, and the name of the skill that it should open."""

    prompt: str
    skill: str | None
    place: str
    """Where it was written, for messages."""


def read_cases(source: Cases) -> list[Case]:
    """The cases in a YAML file, or in a mapping of prompt to skill."""
    if isinstance(source, Mapping):
        cases = [_case(*pair, f"Case {number}") for number, pair in enumerate(source.items(), 1)]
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


def _case(prompt: object, skill: object, place: str) -> Case:
    if not isinstance(prompt, str) or not prompt.strip():
        raise TripDeskError(f"{place}: the prompt is empty, or is not text.")
    if not isinstance(skill, str | None):
        raise TripDeskError(f"{place}: the skill is {skill!r}. Give one skill's name, or None.")
    name = (skill or "").strip()
    prompt = unicodedata.normalize("NFC", prompt.strip().replace("\xa0", " "))
    return Case(prompt, None if name.lower() in _NO_SKILL else name, place)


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
        return [_from_nodes(*_fields(item, path), path) for item in root.value]
    if not isinstance(root, yaml.MappingNode) or {"prompt", "skill"} & set(_keys(root)):
        raise TripDeskError(f"{_place(root, path)}: this is not a list of cases. {_SHAPE}")
    if root.flow_style and any(not prompt.style for prompt, _ in root.value):
        raise TripDeskError(f"{_place(root, path)}: in braces, a comma splits a prompt. {_QUOTE}")
    return [_from_nodes(prompt, skill, path) for prompt, skill in root.value]


def _place(node: yaml.Node, path: Path) -> str:
    return f"{path}, line {node.start_mark.line + 1}"


def _keys(node: yaml.MappingNode) -> list[str]:
    return [k.value.lower() if isinstance(k, yaml.ScalarNode) else "?" for k, _ in node.value]


def _fields(item: yaml.Node, path: Path) -> tuple[yaml.Node, yaml.Node]:
    """The prompt and the skill of one item of the list."""
    if not isinstance(item, yaml.MappingNode):
        raise TripDeskError(f"{_place(item, path)}: this is not a case. {_SHAPE}")
    fields: dict[str, yaml.Node] = {}
    for name, (key, value) in zip(_keys(item), item.value, strict=True):
        if name in fields:
            raise TripDeskError(
                f"{_place(key, path)}: a second `{name}` in one case. Start each case with `- `."
            )
        if name not in ("prompt", "skill"):
            advice = f"In braces, a comma splits a prompt. {_QUOTE}" if item.flow_style else _SHAPE
            raise TripDeskError(f"{_place(key, path)}: {name!r} is not a field. {advice}")
        fields[name] = value
    if "prompt" not in fields or "skill" not in fields:
        raise TripDeskError(
            f"{_place(item, path)}: a case needs both `prompt` and `skill`. "
            "Write `skill: none` where no skill should open."
        )
    return fields["prompt"], fields["skill"]


def _from_nodes(prompt: yaml.Node, skill: yaml.Node, path: Path) -> Case:
    place = _place(prompt, path)
    if not isinstance(prompt, yaml.ScalarNode):
        raise TripDeskError(f"{place}: YAML reads this prompt as a list or a mapping. {_QUOTE}")
    source = prompt.start_mark.buffer or ""
    if not isinstance(skill, yaml.ScalarNode) or source[skill.start_mark.index] == "!":
        raise TripDeskError(f"{_place(skill, path)}: give one skill's name, or none. {_SHAPE}")
    typed = source[prompt.start_mark.index : prompt.end_mark.index]
    if prompt.style == '"' and (escape := accidental_escape(typed)):
        raise TripDeskError(
            f"{place}: in double quotes YAML takes {escape} for an escape. Use single quotes."
        )
    if prompt.style is None and source[prompt.start_mark.index] in "!&":
        raise TripDeskError(f"{place}: YAML drops a first word that starts with ! or &. {_QUOTE}")
    if prompt.style is None and _HASH.match(source, prompt.end_mark.index):
        raise TripDeskError(
            f"{place}: YAML drops the rest of this prompt from the #. {_QUOTE} "
            "If it is a comment, put two spaces before the # and one after."
        )
    return _case(prompt.value, skill.value, place)
