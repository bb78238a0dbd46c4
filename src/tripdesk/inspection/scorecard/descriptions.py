"""Whether each skill's description is about the right tasks. An embedding model judges this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tripdesk.errors import TripDeskError
from tripdesk.inspection.scorecard.original import Original, Section
from tripdesk.inspection.scorecard.placement import Placement
from tripdesk.inspection.scorecard.tracing import Traced
from tripdesk.inspection.triggers.cases import Cases, read_cases
from tripdesk.inspection.triggers.judge import Claim, choose, claims, rank


@dataclass(frozen=True)
class Routing:
    right: int
    tasks: int
    unmatched: list[str]
    """Skills or tasks that were not matched with each other."""
    greedy: list[str]
    """Descriptions that claim tasks which need no skill."""


def route_desk_tasks(original: Original, placement: Placement, traced: Sequence[Traced]) -> Routing:
    """The judge misses some tasks of a good description, so one match is enough for a runbook.

    The runbook's title counts too. A description that matches neither is vague, or is about
    something else.
    """
    descriptions = {skill.name: skill.description for skill in placement.index()}
    own: dict[str, list[Section]] = defaultdict(list)
    right, tasks, unmatched = 0, 0, []
    for item in (item for item in traced if item.section.tasks):
        if not (skills := [place.name for place in item.holders if place.home == "skill"]):
            continue
        for name in skills:
            own[name].append(item.section)
        matches = sum(choose(task, descriptions) in skills for task in item.section.tasks)
        right, tasks = right + matches, tasks + len(item.section.tasks)
        if not matches and not any(_is_about(descriptions[name], item.section) for name in skills):
            unmatched.append(
                f'None of {len(item.section.tasks)} tasks for "{item.section.name}" matched '
                f'`{skills[0]}`. One was: "{item.section.tasks[0]}" '
                "Try naming the situation in the words that a traveller would use."
            )
    greedy = [
        f'In the description of `{name}`, "{claim.sentence}" is closer to "{claim.task}" than to '
        "the skill's own tasks. An ordinary task should open no skill."
        for name in own
        for claim in _claims(descriptions[name], own[name], original.ordinary)
    ]
    return Routing(right, tasks, unmatched, greedy)


def _is_about(text: str, section: Section) -> bool:
    return rank(section.name, {"": text})[0].fires


def _claims(description: str, own: list[Section], ordinary: Sequence[str]) -> list[Claim]:
    # A runbook's tasks go in as one text, so that one which mentions a trip excuses no claim.
    tasks = [" ".join([f"{section.name}.", *section.tasks]) for section in own]
    found = claims(description, tasks, ordinary)
    return [each for each in found if not any(_is_about(each.sentence, s) for s in own)]


def route_cases(placement: Placement, cases: Cases) -> Routing:
    descriptions = {skill.name: skill.description for skill in placement.index()}
    wrong, listed = [], read_cases(cases)
    for case in listed:
        if case.skill is not None and case.skill not in descriptions:
            raise TripDeskError(
                f"{case.place}: no listed skill is named {case.skill!r}. "
                f"The skills are: {', '.join(descriptions)}."
            )
        if (chosen := choose(case.prompt, descriptions)) != case.skill:
            got, wanted = (f"`{name}`" if name else "no skill" for name in (chosen, case.skill))
            wrong.append(f'"{case.prompt}" matched {got}, and you expected {wanted}.')
    return Routing(len(listed) - len(wrong), len(listed), wrong, [])
