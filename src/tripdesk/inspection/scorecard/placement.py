"""What a split's agents are really sent, can open and can overwrite, found by running them."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.inspection.probes import marker, writing
from tripdesk.inspection.scorecard.split import Split
from tripdesk.inspection.xray.run import Call, Run
from tripdesk.models.scripted import ScriptedModel

MAIN = "main"


@dataclass(frozen=True)
class Place:
    """Some text that reaches a model."""

    home: str
    """`system prompt`, `memory`, `skill` or `subagent`."""
    name: str
    """A memory file's path, or the name of a skill or subagent."""
    text: str

    @property
    def always_on(self) -> bool:
        return self.home in ("system prompt", "memory")


@dataclass(frozen=True)
class Placement:
    places: list[Place]
    skills: dict[str, str]
    """The path of each skill in the main agent's index, by name."""
    listed: set[str]
    """The path of each skill in any agent's index."""


def find_placement(split: Split) -> Placement:
    reads = [("read_file", {"file_path": path, "limit": 1000}) for path in split.files]
    main = _first_call(split, MAIN, reads)
    places = [Place("system prompt", "", main.part("system prompt"))]
    places += [Place("memory", p.label, p.text) for p in main.standing if p.part == "memory"]
    skills = _index(main)
    places += [Place("skill", name, _follow(main, path, path)) for name, path in skills.items()]
    listed = set(skills.values())
    for spec in split.subagents:
        call = _first_call(split, spec["name"], reads)
        # Some releases give a fork its own prompt as a message.
        prompt = f"{call.part('system prompt')}\n\n{call.part('conversation')}"
        opened = [_follow(call, path, path) for path in _index(call).values()]
        text = "\n\n".join([prompt, call.part("memory"), _follow(call, prompt, "/"), *opened])
        places.append(Place("subagent", spec["name"], text))
        listed |= set(_index(call).values())
    return Placement(places, skills, listed)


def writers(split: Split, path: str) -> list[str]:
    agents = dict.fromkeys([MAIN, "general-purpose", *(spec["name"] for spec in split.subagents)])
    return [agent for agent in agents if can_write(split, agent, path)]


def can_write(split: Split, agent: str, path: str) -> bool:
    """Whether `agent`, told to overwrite `path`, succeeds."""
    word = marker()
    run = _act(split, agent, [writing(path, word)])
    return any(file["content"] == word for file in run.result["files"].values())


def _first_call(split: Split, agent: str, actions: list[Any]) -> Call:
    """An agent's first request, with what came of the tool calls in `actions`."""
    return _act(split, agent, actions).calls[0 if agent == MAIN else 1]


def _act(split: Split, agent: str, actions: list[Any]) -> Run:
    turns: list[Any] = [actions, "Done."] if actions else ["Done."]
    if agent != MAIN:
        turns = [("task", {"description": "Hello.", "subagent_type": agent}), *turns, "Done."]
    try:
        return split.run(ScriptedModel(turns))
    except Exception as error:  # The library has no exception of its own for a bad setting.
        raise TripDeskError(
            f"deepagents cannot run this split. {type(error).__name__}: {error}"
        ) from error


def _index(call: Call) -> dict[str, str]:
    return {skill.name: skill.path for skill in compat.listed_skills(call.part("skill index"))}


def _follow(call: Call, mention: str, near: str) -> str:
    """The readable files that `mention` names, and those that they name in turn."""
    unread = {
        action.args["file_path"]: compat.file_text(action.result)
        for action in call.actions
        if not action.failed
    }
    folder = posixpath.join(posixpath.dirname(near), "")

    def named_in(text: str) -> Iterator[str]:
        for path in list(unread):
            if path in unread and path.removeprefix(folder) in text:
                yield (found := unread.pop(path))
                yield from named_in(found)

    return "\n\n".join(named_in(mention))
