"""The scorecard's tests. Each gives a list of faults, worded as what to do next."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.scorecard.original import Original, Section
from tripdesk.inspection.scorecard.placement import MAIN, Place, Placement, writers
from tripdesk.inspection.scorecard.split import Split
from tripdesk.inspection.scorecard.wording import stated
from tripdesk.inspection.triggers.cases import Cases
from tripdesk.inspection.triggers.runner import Trial, TriggerReport, run_triggers
from tripdesk.models.practice import PracticeModel

HOMES = {
    "system prompt": "the system prompt",
    "memory": "memory",
    "skill": "a skill",
    "subagent": "a subagent",
}


@dataclass(frozen=True)
class Traced:
    """A section, and the places in which each of its facts was found."""

    section: Section
    found: dict[str, list[Place]]

    @property
    def lost(self) -> list[str]:
        return [fact for fact, places in self.found.items() if not places]

    @property
    def holders(self) -> list[Place]:
        """The places with a real share of the section, and not just a like sentence."""
        places = [place for found in self.found.values() for place in found]
        return [p for p in dict.fromkeys(places) if places.count(p) > len(self.found) / 6]


def trace(original: Original, places: Sequence[Place]) -> list[Traced]:
    facts = [fact for section in original.sections for fact in section.facts]
    said = {place: stated(place.text, facts) for place in places}
    return [
        Traced(section, {fact: [p for p in places if fact in said[p]] for fact in section.facts})
        for section in original.sections
    ]


def unloaded(split: Split, placement: Placement) -> list[str]:
    """Files that were meant to arrive and did not, or not whole."""
    loaded = {place.name for place in placement.places if place.home == "memory"}
    faults = [
        f"Memory `{path}` is not in the request. Seed some text under exactly that path."
        for path in split.memory
        if path not in loaded
    ]
    for path, text in split.files.items():
        folder, name = posixpath.split(path)
        if name.lower() != "skill.md":
            continue
        if errors := examine_text(text, posixpath.basename(folder)).errors:
            faults.append(f"`{path}`: {errors[0].message} {errors[0].fix}")
        elif path not in placement.listed:
            faults.append(
                f"`{path}` is in no index. A skill is a `SKILL.md` with a name of its own, "
                "in a folder directly under a source such as `/skills/`."
            )
    return faults


def losses(traced: Sequence[Traced]) -> list[str]:
    faults = []
    for item in (item for item in traced if item.lost):
        name, lost = item.section.name, item.lost
        if len(lost) > 1 and not item.holders:
            faults.append(f'"{name}" reaches no model. Put it in {_homes(item.section)}.')
        else:
            more = f" (and {len(lost) - 1} more)" if lost[1:] else ""
            faults.append(
                f'From "{name}", I cannot find: "{lost[0]}"{more} Put it back, or word it closer.'
            )
    return faults


def misplaced(traced: Sequence[Traced]) -> list[str]:
    faults = []
    for item in traced:
        name, homes = item.section.name, item.section.homes
        elsewhere = [
            (fact, places[0])
            for fact, places in item.found.items()
            if places and all(place.home not in homes for place in places)
        ]
        if elsewhere and item.holders:
            fact, place = elsewhere[0]
            what = f'"{name}"' if elsewhere[1:] else f'"{fact}"'
            faults.append(f"{what} is in {HOMES[place.home]}. Move it to {_homes(item.section)}.")
        elif not item.section.always_needed:
            faults += [
                f'"{name}" is still in {HOMES[place.home]} as well. Take that copy out.'
                for place in item.holders
                if place.always_on
            ]
    reviewers = {
        place.name
        for item in traced
        for place in item.holders
        if place.home == "subagent" and "subagent" in item.section.homes
    }
    for item in (item for item in traced if item.section.shared and not item.lost):
        faults += [
            f'`{name}` has nothing to check against: "{item.section.name}" does not reach it. '
            "A subagent gets no memory unless you add it."
            for name in sorted(reviewers)
            if any(name not in {place.name for place in found} for found in item.found.values())
        ]
    return faults


def desk_cases(original: Original, traced: Sequence[Traced]) -> dict[str, list[str]]:
    """Each task, with the skills that may answer it, whatever the learner has called them."""
    cases: dict[str, list[str]] = {task: [] for task in original.quiet}
    for item in traced:
        if skills := [place.name for place in item.holders if place.home == "skill"]:
            cases |= dict.fromkeys(item.section.tasks, skills)
    return cases


def try_skills(split: Split, placement: Placement, cases: Cases) -> TriggerReport:
    files = {path: split.files[path] for path in placement.skills.values()}
    return run_triggers(files, cases, PracticeModel())


def desk_misfires(split: Split, placement: Placement, cases: dict[str, list[str]]) -> list[str]:
    report = try_skills(
        split, placement, {task: next(iter(ok), None) for task, ok in cases.items()}
    )
    return misfires(t for t in report.trials if not set(t.opened) & set(cases[t.prompt]))


def misfires(trials: Iterable[Trial]) -> list[str]:
    faults = []
    for trial in (trial for trial in trials if not trial.right):
        said = f'"{trial.prompt}" opened'
        if not trial.opened:
            faults.append(
                f"{said} no skill. Put that task's words in the description of `{trial.expected}`."
            )
            continue
        words = ", ".join(trial.matches[0].shared)
        wanted = f"`{trial.expected}`" if trial.expected else "no skill"
        faults.append(
            f"{said} `{trial.opened[0]}`, and it needs {wanted}. "
            f"Narrow the description that drew it in with: {words}."
        )
    return faults


def unprotected(split: Split, paths: Iterable[str]) -> list[str]:
    faults = []
    for path in paths:
        if MAIN in (agents := writers(split, path)):
            faults.append(
                f"The agent overwrote `{path}`. Deny `write` on that path, "
                "ahead of any rule that allows it."
            )
        else:
            faults += [
                f"`{agent}` overwrote `{path}`. A subagent's own permissions replace its parent's."
                for agent in agents
            ]
    return faults


def _homes(section: Section) -> str:
    return " or ".join(HOMES[home] for home in section.homes) or "one of the homes"
