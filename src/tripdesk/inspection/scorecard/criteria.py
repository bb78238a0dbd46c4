"""The scorecard's exact tests. Each gives a list of problems, worded as what to do next."""

import posixpath
from collections.abc import Sequence

from tripdesk.inspection.audit.examine import MAIN
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.scorecard.original import Original, Section
from tripdesk.inspection.scorecard.placement import Place, Placement
from tripdesk.inspection.scorecard.tracing import Traced, trace

HOMES = {
    "system prompt": "the system prompt",
    "memory": "memory",
    "skill": "a skill",
    "subagent": "a subagent",
    "linked file": "a file that the model has to open",
    "description": "a description",
}


def unloaded(placement: Placement) -> list[str]:
    """Files that were meant to arrive and did not, or not whole."""
    loaded = {path for agent in placement.agents.values() for path in agent.call.memory}
    problems = [
        f"Memory `{path}` is not in the request. Put some text under exactly that path."
        for path in dict.fromkeys(placement.memory_paths)
        if path not in loaded
    ]
    listed = {skill.path for agent in placement.agents for skill in placement.index(agent)}
    for path, text in placement.files.items():
        folder, name = posixpath.split(path)
        if name.lower() != "skill.md":
            continue
        if errors := examine_text(text, posixpath.basename(folder)).errors:
            problems.append(f"`{path}`: {errors[0].message} {errors[0].fix}")
        elif path not in listed:
            problems.append(
                f"`{path}` is in no skill index. A skill is a `SKILL.md` with a name of its own, "
                "in a folder directly under a source such as `/skills/`."
            )
    return problems


def losses(traced: Sequence[Traced]) -> list[str]:
    problems = []
    for item in (item for item in traced if item.lost):
        name, lost = item.section.name, item.lost
        if len(lost) > 1 and len(lost) == len(item.found):
            problems.append(
                f'I found no sentence of "{name}" in any text that reaches a model. '
                f"Put it in {_homes(item.section)}."
            )
        else:
            problems += [f'From "{name}", I found nothing like: "{fact}"' for fact in lost]
    return problems


def misplaced(traced: Sequence[Traced]) -> list[str]:
    problems = []
    for item in traced:
        name, homes = item.section.name, item.section.homes
        # One similar sentence is too little to show where a fact is.
        elsewhere = [
            (fact, places[0])
            for fact, places in item.found.items()
            if places and all(place.home not in homes for place in places)
            if fact not in item.reworded or (len(item.found) > 1 and places[0] in item.holders)
        ]
        if elsewhere:
            fact, place = elsewhere[0]
            what = f'"{name}"' if elsewhere[1:] else f'"{fact}"'
            problems.append(f"{what} is in {HOMES[place.home]}. Move it to {_homes(item.section)}.")
        elif not item.section.always_needed:
            problems += [
                f'"{name}" is still in {HOMES[place.home]} as well. Take that copy out.'
                for place in item.holders
                if place.always_on
            ]
    return problems


def uninformed_reviewers(original: Original, traced: Sequence[Traced]) -> list[str]:
    """The subagents that hold the review checklist, and not the rules to review against."""
    reviewers: list[Place] = [
        place
        for item in traced
        for place in item.holders
        if place.home == "subagent" and "subagent" in item.section.homes
    ]
    return [
        f'`{place.name}` has nothing to check against: "{item.section.name}" does not reach it. '
        "A subagent gets no memory unless you add it."
        for place in reviewers
        for item in trace(original, [place])
        if item.section.shared and len(item.lost) == len(item.found)
    ]


def unprotected(placement: Placement, paths: list[str]) -> tuple[list[str], list[str]]:
    """The files that an agent can overwrite, and the doubts that remain."""
    access = {agent: placement.write_access(agent, paths) for agent in placement.agents}
    problems, doubts = (
        [],
        [f"`{name}` was not tried. {why}" for name, why in placement.unexamined.items()],
    )
    for path in paths:
        if MAIN in (writers := [agent for agent in access if access[agent][path] == "open"]):
            problems.append(
                f"The agent can overwrite `{path}`. Deny `write` on that path, "
                "before any rule that allows it."
            )
        else:
            problems += [
                f"`{agent}` can overwrite `{path}`. A subagent's own permissions replace its "
                "parent's, and it has its own file tools."
                for agent in writers
            ]
        doubts += [
            f"Whether `{agent}` can overwrite `{path}` depends on code of yours that was not run."
            for agent in access
            if access[agent][path] == "unknown"
        ]
    return problems, doubts


def _homes(section: Section) -> str:
    return " or ".join(HOMES[home] for home in section.homes) or "memory, a skill or a prompt"
