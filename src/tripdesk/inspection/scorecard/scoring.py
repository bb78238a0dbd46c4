"""The scorecard: a split, measured against the prompt that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tripdesk.errors import TripDeskError
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.criteria import Traced
from tripdesk.inspection.scorecard.original import Original, desk_prompt, own_prompt
from tripdesk.inspection.scorecard.placement import Placement, find_placement
from tripdesk.inspection.scorecard.split import Split
from tripdesk.inspection.triggers.cases import Cases
from tripdesk.inspection.xray.run import Call
from tripdesk.models.scripted import ScriptedModel


@dataclass(frozen=True)
class Criterion:
    title: str
    summary: str
    faults: Sequence[str] = ()
    scored: bool = True

    @property
    def passed(self) -> bool:
        return self.scored and not self.faults


@dataclass(frozen=True)
class Score:
    marks: dict[str, Criterion]
    """By key: `kept`, `homes`, `skills`, `tokens` and `protected`."""
    requests: dict[str, Call]
    """The first request before and after, with the default wrappers and with `lean`."""
    traced: Sequence[Traced]

    @property
    def passed(self) -> bool:
        return not any(mark.faults for mark in self.marks.values())


def score(split: Split, prompt: str | None = None, cases: Cases | None = None) -> Score:
    """Score a split of the desk's prompt, or else of `prompt`, whose trigger tests are `cases`."""
    if prompt is None and cases is not None:
        raise TripDeskError("`cases` goes with a prompt of your own. Pass that as `original`.")
    original = desk_prompt() if prompt is None else own_prompt(prompt)
    found = find_placement(split)
    traced = criteria.trace(original, found.places)
    if prompt is None and not any(item.holders for item in traced):
        raise TripDeskError(
            "No section of the desk's prompt is in this split. "
            "To score a prompt of your own, pass its text as `original`."
        )
    before = Split(original.text, split.tools)
    requests = {
        f"{when}{', lean' * short}": side.run(ScriptedModel(["Done."]), short=short).calls[0]
        for short in (False, True)
        for when, side in (("Before", before), ("After", split))
    }
    marks = {
        "kept": _kept(split, found, traced),
        "homes": _homes(traced),
        "skills": _skills(split, found, original, traced, cases),
        "tokens": _tokens(requests["Before, lean"].total, requests["After, lean"].total),
        "protected": _protected(split, traced),
    }
    return Score(marks, requests, traced)


def _kept(split: Split, found: Placement, traced: Sequence[Traced]) -> Criterion:
    facts = [places for item in traced for places in item.found.values()]
    summary = f"{sum(map(bool, facts))} of {len(facts)} statements can reach a model."
    return Criterion(
        "Nothing lost", summary, criteria.unloaded(split, found) + criteria.losses(traced)
    )


def _homes(traced: Sequence[Traced]) -> Criterion:
    title = "Each item in its right home"
    if not any(item.section.homes for item in traced):
        return Criterion(title, "Only you know how often each section is needed.", scored=False)
    faults = criteria.misplaced(traced)
    return Criterion(
        title, "" if faults else "Every section that was found is well placed.", faults
    )


def _skills(
    split: Split,
    found: Placement,
    original: Original,
    traced: Sequence[Traced],
    cases: Cases | None,
) -> Criterion:
    mark = Criterion("Each skill fires when it should", "The index lists no skills.", scored=False)
    if not found.skills:
        return mark
    if original.quiet:
        tasks = criteria.desk_cases(original, traced)
        count, faults = len(tasks), criteria.desk_misfires(split, found, tasks)
    elif cases is None:
        return replace(mark, summary="Pass `cases={task: skill name or None}` to test this.")
    else:
        trials = criteria.try_skills(split, found, cases).trials
        count, faults = len(trials), criteria.misfires(trials)
    summary = f"{count - len(faults)} of {count} tasks went right on the practice model."
    return Criterion(mark.title, summary, faults)


def _tokens(before: int, after: int) -> Criterion:
    advice = (
        "Move more out of the system prompt and memory, and shorten the descriptions. "
        "If little is left to move, the prompt is too short for a split to pay."
    )
    summary = f"From {before:,} to {after:,} a call, with `lean` on both sides."
    return Criterion("Always-on tokens down", summary, [] if after < before else [advice])


def _protected(split: Split, traced: Sequence[Traced]) -> Criterion:
    """Only memory that holds part of the original: a file of preferences may stay writable."""
    places = (place for item in traced for found in item.found.values() for place in found)
    paths = list(dict.fromkeys(place.name for place in places if place.home == "memory"))
    title = "Memory protected"
    if not paths:
        return Criterion(title, "None of the prompt is in memory.", scored=False)
    faults = criteria.unprotected(split, paths)
    return Criterion(
        title, "" if faults else "Each agent tried to overwrite it, and failed.", faults
    )
