"""A trigger test on the agent that a `build` function makes, with its own prompt and tools."""

from pathlib import PurePosixPath
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import HumanMessage
from langchain_core.utils.function_calling import convert_to_openai_tool

from tripdesk import compat
from tripdesk.inspection.audit.examine import MAIN, started
from tripdesk.inspection.audit.knowledge import find_sources
from tripdesk.inspection.audit.replica import TASK, Replica
from tripdesk.inspection.doctor.disk import SKILL_FILE
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.triggers.subjects import Ask, Subject


def from_build(build: Any, **inputs: Any) -> Subject:
    """Record the agent's first request as the audit does. Each prompt is then sent in that."""
    with guarded_skills(skip=True) as refused, started(build, **inputs) as agents:
        main = agents[MAIN]
        assert isinstance(main, Replica)
        tools = [convert_to_openai_tool(tool) for tool in main.request.tools]
        unlisted = _unlisted(main)
    messages = [m for m in (main.request.system_message, *main.request.messages) if m]

    def asking(model: BaseChatModel) -> Ask:
        bound = model.bind_tools(tools) if tools else model
        return lambda prompt: bound.invoke(
            [HumanMessage(prompt) if m.type == "human" and m.text == TASK else m for m in messages]
        )

    task: dict[str, Any] = next(
        (t["function"] for t in tools if t.get("function", {}).get("name") == "task"), {}
    )
    return Subject(
        skills=compat.loaded_skills(main.call.state),
        request_tokens=sum(main.call.tokens.values()),
        asking=asking,
        unlisted=unlisted,
        subagents=compat.listed_subagents(task.get("description", "")),
        notes=[
            *(f"`{path}`: {found.message}" for path, found in refused.items()),
            *(f"{hook}, so the test skipped it." for hook in main.skipped),
        ],
    )


def _unlisted(agent: Replica) -> list[str]:
    """The folders in the agent's sources that have a SKILL.md, and are not in its index."""
    listed = {PurePosixPath(s["path"]).parent.name for s in compat.loaded_skills(agent.call.state)}
    folders = {
        path.parent.name
        for source in find_sources([agent])
        for path in map(PurePosixPath, source.files)
        if path.name == SKILL_FILE and path.parent.parent == PurePosixPath(source.place)
    }
    return sorted(folders - listed)
