"""One agent's row of the audit."""

import posixpath
import sys
from collections.abc import Iterator
from contextlib import suppress

from deepagents import FilesystemMiddleware
from deepagents.backends.utils import validate_path
from langchain.agents.middleware import HumanInTheLoopMiddleware

from tripdesk import compat
from tripdesk.inspection.audit.file_probes import Access, write_access
from tripdesk.inspection.audit.hooks import find_hook
from tripdesk.inspection.audit.knowledge import Source
from tripdesk.inspection.audit.replica import Replica, StandIn
from tripdesk.inspection.audit.report import AgentRow
from tripdesk.text import counted

_LIBRARIES = ("deepagents.", "langchain.")


def agent_row(agent: Replica, sources: list[Source]) -> AgentRow:
    files: dict[str, Access] = {}
    folders: dict[str, Access] = {}
    for source in sources:
        if not agent.context.run(_within_reach, agent, source):
            continue
        new = posixpath.join(source.place, "a-new-skill/SKILL.md")
        found = write_access(
            agent, [*source.files, new] if source.kind == "skills" else source.files
        )
        if new in found:
            folders[source.path] = found.pop(new)
        files |= found
    offered = set(agent.call.tools)
    # The shell tool is always there, and is offered only if the backend can run commands.
    hidden = agent.tools.keys() - offered - {"execute"}
    rules = [rule for rule in approval_rules(agent) if rule[0] in offered | hidden]
    always = {name for name, conditional in rules if not conditional}
    return AgentRow(
        name=agent.name,
        model=_model(agent),
        memory=sorted(agent.call.memory),
        skills=sorted(agent.call.skills),
        tools=sorted(offered),
        hidden_tools=sorted(hidden),
        needs_approval=sorted(always),
        may_need_approval=sorted({name for name, _ in rules} - always),
        can_rewrite=_with(files, "open"),
        can_rewrite_with_approval=_with(files, "approval"),
        may_rewrite=_with(files, "unknown"),
        can_add_skills=_with(folders, "open"),
        always_on_tokens=sum(piece.tokens for piece in agent.call.standing),
        unknown=list(dict.fromkeys(_unknown(agent, sources, files | folders))),
    )


def approval_rules(agent: Replica) -> list[tuple[str, bool]]:
    """Each rule's tool, and whether the rule has a condition."""
    return [
        (name, "when" in rule)
        for each in agent.all_of(HumanInTheLoopMiddleware)
        for name, rule in each.interrupt_on.items()
    ]


def skill_tools(agent: Replica) -> dict[str, list[str]]:
    """What each skill lists under `include_tools`, by the skill's path."""
    return {
        skill["path"]: names
        for skill in compat.loaded_skills(agent.call.state)
        if (names := str(skill["metadata"].get("include_tools", "")).split())
    }


def _within_reach(agent: Replica, source: Source) -> bool:
    """Whether the agent's file tools see the same files as the source's own backend."""
    sample = next((path for path, content in source.files.items() if content), None)
    for tools in agent.all_of(FilesystemMiddleware):
        if sample is None or tools.backend is source.backend:
            return True
        with suppress(ValueError):
            return (
                tools.backend.download_files([validate_path(sample)])[0].content
                == source.files[sample]
            )
    return False


def _unknown(agent: Replica, sources: list[Source], access: dict[str, Access]) -> Iterator[str]:
    for hook in agent.skipped:
        yield f"{hook}, so the audit skipped it. What it would add or remove is not shown."
    for source in sources:
        if source.problem and source.owner is agent:
            yield f"Some files under `{source.path}` were not examined. {source.problem}"
    if paths := _with(access, "unknown"):
        yield (
            f"It may be able to write to {counted(len(paths), 'path')}, such as `{paths[0]}`. No "
            "permission forbids it, and the rest depends on a backend, tool or middleware of your "
            "own that the audit could not run safely."
        )
    for path, names in sorted(skill_tools(agent).items()):
        if later := ", ".join(f"`{name}`" for name in names if name not in agent.call.tools):
            yield f"`{path}` asks for tools once it is read, and those were not examined: {later}."
    if "execute" in agent.call.tools and sources:
        yield "It has a shell (`execute`). A command may change files that its file tools cannot."
    for each in agent.middleware:
        # A decorator makes its class inside LangChain, but not under that class's name.
        kind = type(each)
        module = (
            sys.modules.get(kind.__module__) if kind.__module__.startswith(_LIBRARIES) else None
        )
        if find_hook(each, "after_model") and getattr(module, kind.__name__, None) is not kind:
            yield f"`{each.name}.after_model` was not run. It may stop or change a tool call."


def _model(agent: Replica) -> str | None:
    model = agent.request.model
    if isinstance(model, StandIn):
        return model.name
    named = (getattr(model, key, None) for key in ("model_name", "model", "model_id"))
    return next((name for name in named if isinstance(name, str)), type(model).__name__)


def _with(found: dict[str, Access], access: Access) -> list[str]:
    return sorted(path for path in found if found[path] == access)
