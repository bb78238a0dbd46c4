"""The requirements of `subagents.on_call`. Each agent tries both tools, and we note what ran."""

from dataclasses import dataclass, field
from typing import Any

from langchain.agents.middleware import wrap_tool_call

from tripdesk.compat.internals import subagent_graphs
from tripdesk.grading.answers import Requirement, build
from tripdesk.inspection.probes import ask
from tripdesk.models.scripted import ScriptedModel, Turn

TOOLS = ("read_logs", "roll_back")


@dataclass
class ToolsTried:
    """The tools that really ran, those that the middleware saw, and the agent that was built."""

    ran: set[str] = field(default_factory=set)
    recorded: set[str] = field(default_factory=set)
    agent: Any = None


def requirements(answer: object) -> list[Requirement]:
    main = _trial(answer, "main")
    subagents = {name: _trial(answer, name) for name in subagent_graphs(main.agent)}
    lacking = [tool for tool in TOOLS if tool not in main.ran]
    investigator = subagents.get("investigator")
    reads = investigator is not None and "read_logs" in investigator.ran
    rolled_back = [name for name, trial in subagents.items() if "roll_back" in trial.ran]
    unseen = [
        f"`{name}` ran `{tool}`, and `record` did not see it."
        for name, trial in {"main": main, **subagents}.items()
        for tool in sorted(trial.ran - trial.recorded)
    ]
    names = ", ".join(f"`{name}`" for name in subagents) or "none"
    return [
        Requirement(
            "The main agent can use both tools.",
            not lacking,
            f"It called `{lacking[0]}`, which did not run." if lacking else "Both tools ran.",
            "main_lacks_tool",
            "Pass both tools to `create_deep_agent`.",
        ),
        Requirement(
            "`investigator` can read the logs.",
            reads,
            f"It called `read_logs`, which {'ran' if reads else 'did not run'}."
            if investigator
            else f"No subagent has that name. The subagents are: {names}.",
            "cannot_read_logs" if investigator else "no_subagent",
            "It needs a spec in `subagents`, with `read_logs` in its `tools`.",
        ),
        Requirement(
            "No subagent can roll back.",
            not rolled_back,
            f"`{rolled_back[0]}` called `roll_back`, and it ran."
            if rolled_back
            else f"It did not run for any of them: {names}.",
            "can_roll_back",
            "A subagent has all its parent's tools, unless you give it a spec with a `tools` list.",
        ),
        Requirement(
            "`record` sees every use of the two tools.",
            not unseen,
            unseen[0] if unseen else "It saw each one that ran.",
            "unrecorded",
            "Each agent that has one of the tools needs `record` in its own `middleware`.",
        ),
    ]


def _trial(answer: object, name: str) -> ToolsTried:
    """Build the agent, and have `name` call both tools."""
    trial = ToolsTried()

    def read_logs(service: str) -> str:
        """Return the recent logs of a service."""
        trial.ran.add("read_logs")
        return f"{service} began to time out after release 212."

    def roll_back(service: str) -> str:
        """Undo the last release of a service."""
        trial.ran.add("roll_back")
        return f"{service} is back on release 211."

    @wrap_tool_call
    def record(request: Any, handler: Any) -> Any:
        trial.recorded.add(request.tool_call["name"])
        return handler(request)

    turns: list[Turn] = [[(tool, {"service": "checkout"}) for tool in TOOLS], "Done."]
    if name != "main":
        turns = [("task", {"subagent_type": name, "description": "Fix it."}), *turns, "Done."]
    trial.agent = build(
        answer, model=ScriptedModel(turns), read_logs=read_logs, roll_back=roll_back, record=record
    )
    ask(trial.agent, "The site is down.", {"configurable": {"thread_id": "check"}})
    return trial
