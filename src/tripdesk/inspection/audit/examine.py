"""From a `build` function to the report on all of its agents."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from tripdesk.errors import TripDeskError
from tripdesk.inspection.audit import guard, replica
from tripdesk.inspection.audit.held_writes import holding_writes
from tripdesk.inspection.audit.knowledge import doctor_findings, find_sources
from tripdesk.inspection.audit.loading import load_build, own_line
from tripdesk.inspection.audit.notes import all_notes
from tripdesk.inspection.audit.replica import NoRequestError, Replica
from tripdesk.inspection.audit.report import AgentRow, AuditReport
from tripdesk.inspection.audit.rows import agent_row
from tripdesk.inspection.audit.seeding import call, namespace_of, starting_files
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.silence import quietly

MAIN = "main"
KEYS = ("ANTHROPIC_API_KEY", "GOOGLE_API_KEY", "GROQ_API_KEY", "OPENAI_API_KEY")
"""Some model classes refuse to be made without their key, so a missing one gets a placeholder."""
Build = Callable[[Any], Any] | str | os.PathLike[str]
Agents = dict[str, Replica | NoRequestError]

_IN_BUILD = (
    "Your code {} before the agent is ready, so the audit stopped it. "
    'If that line runs the agent, put it under `if __name__ == "__main__":`.'
)
_IN_BACKEND = "A backend {} when it is only asked to read, so the audit stopped it."


@contextmanager
def started(
    build: Build,
    *,
    files: object = None,
    context: Any = None,
    config: Any = None,
    subagents: bool = True,
) -> Iterator[Agents]:
    """Each agent at its first request, by name. The guard stays on until the block ends."""
    with ExitStack() as stack:
        missing = [key for key in KEYS if not os.environ.get(key)]
        stack.enter_context(patch.dict(os.environ, dict.fromkeys(missing, "not-a-key")))
        stack.enter_context(quietly())
        stack.enter_context(holding_writes())
        stack.enter_context(guarded_skills(skip=True))  # The doctor's findings name such a file.
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", ".* is in beta")
        with replica.noting_recipes(namespace_of(build)) as recipes, _refusing(_IN_BUILD):
            if isinstance(build, str | os.PathLike):
                build = stack.enter_context(load_build(os.fspath(build)))
            with guard.guarded(guard.WHILE_BUILDING):  # Again, for the classes just imported.
                agent = call(build, replica.StandIn())
            inputs = {"messages": [("user", replica.TASK)], "files": starting_files(build, files)}
        if replica.find_recipe(agent, recipes)[0] is None:
            raise TripDeskError(
                f"`build` returned a {type(agent).__name__}. It must call `create_deep_agent` "
                "itself, each time that it is called, and return the result."
                if agent is not None
                else "`build` returned None. End it with `return create_deep_agent(model, ...)`."
            )
        stack.enter_context(guard.guarded(guard.WHILE_RUNNING))
        try:
            main = replica.first_request(MAIN, agent, recipes, inputs, config, context=context)
        except NoRequestError as error:
            needs = "\nIf it needs a `context` or a `config`, give the audit one."
            raise TripDeskError(
                f"The agent could not be audited. {error}{needs if context is None else ''}"
            ) from error
        with _refusing(_IN_BACKEND):
            yield {MAIN: main} | dict(_descendants(main) if subagents else ())


def report_on(agents: Agents) -> AuditReport:
    """Call this inside the block of `started`."""
    seen = [agent for agent in agents.values() if isinstance(agent, Replica)]
    sources = find_sources(seen)
    findings = sorted(
        set(doctor_findings(sources)), key=lambda f: (f.path, f.line or 0, f.code, f.message)
    )
    rows = [
        agent_row(agent, sources)
        if isinstance(agent, Replica)
        else AgentRow(name, examined=False, unknown=[str(agent)])
        for name, agent in agents.items()
    ]
    return AuditReport(rows, list(all_notes(seen)), findings)


def _descendants(parent: Replica) -> Iterator[tuple[str, Replica | NoRequestError]]:
    """A subagent's own subagents are named after it, as in `research/general-purpose`."""
    for name, agent in sorted(replica.subagents(parent).items()):
        name = name if parent.name == MAIN and name != MAIN else f"{parent.name}/{name}"
        yield name, agent
        if isinstance(agent, Replica):
            agent.name = name
            yield from _descendants(agent)


@contextmanager
def _refusing(message: str) -> Iterator[None]:
    try:
        yield
    except guard.Blocked as blocked:
        raise TripDeskError(message.format(blocked.action + own_line(blocked))) from None
