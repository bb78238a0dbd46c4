"""What the notes are made from: one agent's calls on one task, and how that agent was built."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tripdesk import compat
from tripdesk.compat import internals
from tripdesk.inspection.xray.run import Action, Call, Run


@dataclass(frozen=True)
class Note:
    code: str
    title: str
    advice: str


@dataclass(frozen=True, eq=False)
class Evidence:
    run: Run
    calls: list[Call]
    graph: Any
    """The built agent, or None if it is out of reach, as one inside a tool is."""
    inputs: Mapping[str, Any]
    """The input of the run. Empty if the run was resumed."""
    parent: "Evidence | None"

    @property
    def first(self) -> Call:
        return self.calls[0]

    @property
    def name(self) -> str:
        return self.first.agent

    @property
    def whose(self) -> str:
        """For the end of a title."""
        return "" if self.name == "main" else f" for `{self.name}`"

    @property
    def seeded(self) -> list[str]:
        files = self.inputs.get("files")
        return list(files) if isinstance(files, Mapping) else []

    @cached_property
    def actions(self) -> list[Action]:
        return [action for call in self.calls for action in call.actions]

    @cached_property
    def tools(self) -> set[str]:
        return {tool for call in self.calls for tool in call.tools}

    @cached_property
    def skills(self) -> dict[str, Any]:
        """The frontmatter of each listed skill, by path."""
        return {skill["path"]: skill for skill in compat.loaded_skills(self.first.state)}

    @cached_property
    def opened(self) -> dict[str, str]:
        """What the model was sent of each `SKILL.md` that it read or that was pinned, by path."""
        texts: dict[str, dict[str, None]] = {}
        for piece in (piece for call in self.calls for piece in call.new):
            path = piece.label.removesuffix(", pinned")
            if piece.part == "skill bodies" and path.endswith("SKILL.md"):
                texts.setdefault(path, {})[piece.text] = None
        return {path: "\n".join(pieces) for path, pieces in texts.items()}

    @cached_property
    def memory_sources(self) -> internals.Sources | None:
        return internals.memory_sources(self.graph)

    @cached_property
    def skill_sources(self) -> internals.Sources | None:
        return internals.skill_sources(self.graph)

    @cached_property
    def file_backend(self) -> Any:
        return internals.file_backend(self.graph)


def gather(run: Run, agent: Any, inputs: Mapping[str, Any]) -> list[Evidence]:
    """The evidence on each agent that took a turn, in the order of their first turns."""
    found: list[Evidence] = []
    working: dict[tuple[str, Action | None], Evidence] = {}
    for call in run.turns:
        if call.first or (call.agent, call.parent) not in working:
            caller = call.parent.call if call.parent else None
            parent = working.get((caller.agent, caller.parent)) if caller else None
            graph = agent
            if call.agent != "main":
                graph = internals.subagent_graphs(parent.graph if parent else agent).get(call.agent)
            found.append(Evidence(run, [], graph, inputs, parent))
            working[call.agent, call.parent] = found[-1]
        working[call.agent, call.parent].calls.append(call)
    return found
