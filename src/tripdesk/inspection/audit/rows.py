"""One agent's row of the audit."""

import posixpath
import sys
from collections.abc import Iterator
from contextlib import suppress

from deepagents import FilesystemMiddleware
from deepagents.backends.utils import validate_path
from langchain.agents.middleware import HumanInTheLoopMiddleware

from tripdesk import compat
from tripdesk.inspection.audit.file_probes import Access, read_files, write_access
from tripdesk.inspection.audit.hooks import find_hook
from tripdesk.inspection.audit.knowledge import Source
from tripdesk.inspection.audit.replica import Replica, StandIn
from tripdesk.inspection.audit.report import AgentNote, AgentRow
from tripdesk.inspection.xray.notes import find_notes
from tripdesk.inspection.xray.run import Run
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
    rules = [
        (name, "when" in rule)
        for each in agent.all_of(HumanInTheLoopMiddleware)
        for name, rule in each.interrupt_on.items()
        if name in offered | hidden
    ]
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


def agent_notes(agent: Replica) -> Iterator[AgentNote]:
    for note in agent.context.run(find_notes, Run([agent.call]), agent.graph, agent.inputs):
        yield AgentNote(agent.name, note.code, note.title, note.advice)
    paths = [skill.path for skill in compat.listed_skills(agent.call.part("skill index"))]
    if unread := sorted(set(paths) - read_files(agent, paths).keys()):
        yield AgentNote(
            agent.name,
            "read_failed",
            f"`read_file` did not return {counted(len(unread), 'listed skill')}, "
            f"such as `{unread[0]}`.",
            "Check that no permission denies the read, and that the skills and the file tools "
            "have the same `backend`.",
        )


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
