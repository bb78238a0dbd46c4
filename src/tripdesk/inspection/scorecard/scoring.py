"""The scorecard: a split, measured against the prompt that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from deepagents import FsToolName
from deepagents.backends import StateBackend

from tripdesk.errors import DownloadFailed, TripDeskError
from tripdesk.inspection.audit.examine import MAIN, Build, started
from tripdesk.inspection.audit.replica import Replica
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.descriptions import route_cases, route_desk_tasks
from tripdesk.inspection.scorecard.original import Original, desk_prompt, own_prompt
from tripdesk.inspection.scorecard.placement import Placement, find_placement
from tripdesk.inspection.scorecard.split import Split
from tripdesk.inspection.scorecard.tracing import Traced, added, trace
from tripdesk.inspection.triggers.cases import Cases
from tripdesk.inspection.triggers.judge import ACCURACY
from tripdesk.inspection.xray.run import Call
from tripdesk.models.lean import lean
from tripdesk.text import counted

LEAN_TOOLS: tuple[FsToolName, ...] = ("read_file", "write_file", "edit_file")


@dataclass(frozen=True)
class CriterionResult:
    title: str
    summary: str
    problems: Sequence[str] = ()
    doubts: Sequence[str] = ()
    """What only a person can decide."""
    scored: bool = True

    @property
    def passed(self) -> bool:
        return self.scored and not self.problems and not self.doubts


@dataclass(frozen=True)
class Score:
    criteria: dict[str, CriterionResult]
    """By key: `kept`, `homes`, `skills`, `tokens` and `protected`."""
    requests: dict[str, Call]
    """The first request, `Before` and `After`. A split with no middleware has them lean too."""
    traced: Sequence[Traced]
    added: Sequence[str]

    @property
    def passed(self) -> bool:
        return all(each.passed for each in self.criteria.values() if each.scored)


def score(
    split: Split | Build, prompt: str | None = None, cases: Cases | None = None, **options: Any
) -> Score:
    """Score a split of the desk's prompt, or else of `prompt`, whose trigger tests are `cases`."""
    if prompt is None and cases is not None:
        raise TripDeskError("`cases` goes with a prompt of your own. Pass that as `original`.")
    original = desk_prompt() if prompt is None else own_prompt(prompt)
    found = find_placement(split, **options)
    traced = trace(original, found.places)
    if prompt is None and not any(item.holders for item in traced):
        raise TripDeskError(
            "No section of the desk's prompt is in this split. "
            "To score a prompt of your own, pass its text as `original`."
        )
    before = Split(original.text, found.agents[MAIN].own_tools)
    requests = {"Before": _request(before), "After": found.agents[MAIN].call}
    if isinstance(split, Split) and not split.middleware:
        requests |= {"Before, lean": _request(_lean(before)), "After, lean": _request(_lean(split))}
    results = {
        "kept": _kept(found, traced, whole=prompt is not None),
        "homes": _homes(original, traced),
        "skills": _skills(found, original, traced, cases),
        "tokens": _tokens(requests),
        "protected": _protected(found, traced),
    }
    return Score(results, requests, traced, added(original, found.places, traced))


def _lean(split: Split) -> Split:
    paths = {"memory": split.memory or None, "skills": split.skills or None}
    return replace(split, middleware=lean(StateBackend(), tools=LEAN_TOOLS, **paths))


def _request(split: Split) -> Call:
    with started(split.build, files=split.files, subagents=False) as agents:
        return cast(Replica, agents[MAIN]).call


def _kept(found: Placement, traced: Sequence[Traced], *, whole: bool) -> CriterionResult:
    total = sum(len(item.found) for item in traced)
    reworded = sum(len(item.reworded) for item in traced)
    missing = sum(len(item.lost) for item in traced)
    problems = criteria.unloaded(found) + criteria.losses(traced)
    what = counted(total, "sentence") if whole else f"{total} sentences of rules and steps"
    if reworded or missing:
        kept = total - reworded - missing
        summary = (
            f"Of {what}: {kept:,} kept word for word, {reworded:,} reworded, {missing:,} missing."
        )
    else:
        summary = f"{what} kept word for word." + ("" if problems else " Nothing lost.")
    doubts = [
        f"`{name}` was not examined. {why}" for name, why in found.unexamined.items() if missing
    ]
    if reworded:
        doubts.append("Read each reworded pair. Only you can say whether it means the same.")
    return CriterionResult("The prompt's sentences are kept", summary, problems, doubts)


def _homes(original: Original, traced: Sequence[Traced]) -> CriterionResult:
    title = "Each section is in its right home"
    if not any(item.section.homes for item in traced):
        return CriterionResult(
            title, "Only you know how often each section is needed.", scored=False
        )
    problems = criteria.misplaced(traced) + criteria.uninformed_reviewers(original, traced)
    return CriterionResult(title, "" if problems else "This holds for all that I found.", problems)


def _skills(
    found: Placement, original: Original, traced: Sequence[Traced], cases: Cases | None
) -> CriterionResult:
    title = "Each description matches its tasks"
    if not found.skills:
        return CriterionResult(title, "The skill index is empty.", scored=False)
    if not original.ordinary and cases is None:
        return CriterionResult(
            title, "To test this, pass `cases={task: skill or None}`.", scored=False
        )
    try:
        routing = (
            route_desk_tasks(original, found, traced)
            if cases is None
            else route_cases(found, cases)
        )
    except DownloadFailed as error:
        return CriterionResult(title, str(error), scored=False)
    if not routing.tasks:
        return CriterionResult(title, "No skill holds a runbook yet.", scored=False)
    summary = f"An embedding model matched {routing.right} of {routing.tasks} tasks. {ACCURACY}"
    return CriterionResult(title, summary, doubts=routing.unmatched + routing.greedy)


def _tokens(requests: dict[str, Call]) -> CriterionResult:
    sizes = {label: call.total for label, call in requests.items()}
    summary = f"From {sizes['Before']:,} to {sizes['After']:,} in each request, as you wrote it."
    problems = []
    if sizes["After"] >= sizes["Before"]:
        problems.append(
            "Move more out of the system prompt and memory, and shorten the descriptions. "
            "If little is left to move, the prompt is too short for a split to save tokens."
        )
        if sizes.get("After, lean", 0) < sizes.get("Before, lean", 0):
            problems.append("With the short wrappers of `lean` on both sides, it would save some.")
    return CriterionResult("There are fewer always-on tokens", summary, problems)


def _protected(found: Placement, traced: Sequence[Traced]) -> CriterionResult:
    """Only memory that holds part of the original: a file of preferences may stay writable."""
    places = (place for item in traced for places in item.found.values() for place in places)
    paths = list(dict.fromkeys(place.name for place in places if place.home == "memory"))
    title = "Memory is protected"
    if not paths:
        return CriterionResult(title, "None of the prompt is in memory.", scored=False)
    problems, doubts = criteria.unprotected(found, paths)
    summary = "" if problems or doubts else "No agent's file tools can change it without approval."
    return CriterionResult(title, summary, problems, doubts)
