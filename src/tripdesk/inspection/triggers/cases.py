"""Trigger cases: prompts, each with the skill or the subagent that it should reach, or none."""

import os
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, StrictStr, ValidationError, model_validator

from tripdesk.errors import TripDeskError
from tripdesk.inspection.triggers.case_files import QUOTE, SHAPE, read_records

SUBAGENT = "subagent:"
"""Put before a name, it says that the name is a subagent's."""

Cases = str | os.PathLike[str] | Mapping[str, str | None]

_PROBLEMS = {
    "": "a case needs both `prompt` and `skill`, or `subagent` in place of `skill`. "
    "Write `skill: none` where no skill should open.",
    "prompt": f"the prompt is empty, or is not text (YAML reads [this] as a list). {QUOTE}",
    "skill": "give one skill's name, or none.",
    "subagent": "give one subagent's name.",
    "query": "`query` must be the text of a prompt.",
    "should_trigger": "`should_trigger` must be true or false.",
}


def _tidy(prompt: str) -> str:
    if not prompt.strip():
        raise ValueError("empty")
    return unicodedata.normalize("NFC", prompt.strip().replace("\xa0", " "))


def _name_or_none(name: str | None) -> str | None:
    return None if (name or "").strip().lower() in ("", "~", "null", "none") else str(name).strip()


_Prompt = Annotated[StrictStr, AfterValidator(_tidy)]
_Name = Annotated[StrictStr | None, AfterValidator(_name_or_none)]


class Case(BaseModel, frozen=True):
    prompt: str
    skill: str | None
    """The name of what should open. A subagent's has `SUBAGENT` before it."""
    place: str
    """Where it was written, for messages."""
    forbidden: str | None = None
    """If set, the case says only that this skill must not open. Any other may."""


class _OwnFormat(BaseModel, extra="forbid"):
    prompt: _Prompt
    skill: _Name = None
    subagent: _Name = None

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if len(self.model_fields_set & {"skill", "subagent"}) != 1:
            raise ValueError("no target, or two")
        return self


class _SkillCreatorFormat(BaseModel):
    """All the cases of such a file are about one skill, which the file does not name."""

    query: _Prompt
    should_trigger: bool


def read_cases(source: Cases, skill: str | None = None) -> list[Case]:
    """The cases in a file or a mapping. `skill` is the subject of skill-creator's cases."""
    if isinstance(source, Mapping):
        records = [
            ({"prompt": prompt, "skill": name}, f"Case {number}")
            for number, (prompt, name) in enumerate(source.items(), 1)
        ]
        cases = [_case(*record, skill) for record in records]
    elif isinstance(source, str | os.PathLike):
        cases = [_case(*record, skill) for record in read_records(Path(source).expanduser())]
    else:
        raise TripDeskError("Give the cases as a file's path, or as {prompt: skill or None}.")
    if not cases:
        raise TripDeskError("There are no cases to test. Each is a prompt and a skill, or none.")
    seen: dict[str, Case] = {}
    for case in cases:
        if (first := seen.setdefault(case.prompt, case)).skill != case.skill:
            raise TripDeskError(
                f"{case.place}: the same prompt expects another skill at {first.place}. Keep one."
            )
    return cases


def _case(fields: Mapping[str, object], place: str, skill: str | None) -> Case:
    try:
        if "query" not in fields and "should_trigger" not in fields:
            own = _OwnFormat.model_validate(fields)
            expected = SUBAGENT + own.subagent if own.subagent else own.skill
            return Case(prompt=own.prompt, skill=expected, place=place)
        theirs = _SkillCreatorFormat.model_validate(fields)
    except ValidationError as error:
        last = error.errors()[-1]
        field = str(next(iter(last["loc"]), ""))
        problem = _PROBLEMS.get(field, f"{field!r} is not a field. {SHAPE}")
        raise TripDeskError(f"{place}: {problem}") from None
    if skill is None:
        raise TripDeskError(
            f"{place}: this is skill-creator's format, which does not say which skill it tests. "
            'Name the skill with `--skill NAME`, or in Python with `skill="NAME"`.'
        )
    if theirs.should_trigger:
        return Case(prompt=theirs.query, skill=skill, place=place)
    return Case(prompt=theirs.query, skill=None, place=place, forbidden=skill)
