"""The X-ray's notes: mistakes that raise no clear error, each with evidence from the run."""

from collections.abc import Mapping
from typing import Any

from langchain_core.runnables.config import var_child_runnable_config
from langgraph.types import Command

from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray import instruction_notes, loading_notes, tool_notes
from tripdesk.inspection.xray.evidence import Evidence, Note, gather
from tripdesk.inspection.xray.run import Run

__all__ = ["Note", "find_notes"]

_ON_LOADING = (
    loading_notes.memory,
    loading_notes.skills,
    loading_notes.pins,
    loading_notes.shared_namespaces,
    instruction_notes.sent_twice,
    instruction_notes.not_inherited,
)
_ON_WORKING = (
    tool_notes.unknown_tools,
    tool_notes.failed_reads,
    tool_notes.unfinished_reads,
    tool_notes.failed_commands,
    tool_notes.outside_allowed_tools,
    instruction_notes.missing_tools,
    instruction_notes.unfilled_placeholders,
)


def find_notes(run: Run, agent: Any, inputs: Any) -> list[Note]:
    """The notes on `run`, which `agent.invoke(inputs)` made. This only reads from its backends."""
    resumed = inputs is None or (isinstance(inputs, Command) and inputs.resume is not None)
    given = inputs if isinstance(inputs, Mapping) else {}
    notes = list(loading_notes.bare_strings(given))
    if not run.turns:
        notes += loading_notes.refused_paths(agent)
    for evidence in gather(run, agent, given) if not notes else ():
        # The run that began the turn has the notes on what the agent loaded.
        reported = resumed and agent is not None and evidence.parent is None
        notes += _check(evidence, _ON_WORKING if reported else _ON_LOADING + _ON_WORKING)
    return list(dict.fromkeys(notes))


def _check(evidence: Evidence, checks: tuple[Any, ...]) -> list[Note]:
    # A backend finds its store, its namespace or the thread's files in the current config.
    token, notes = var_child_runnable_config.set(evidence.first.config), []
    try:
        for check in checks:
            try:
                with quietly():
                    notes += check(evidence)
            except Exception as error:  # A backend may raise anything, and the run is still good.
                advice = f"Looking into the backend raised `{type(error).__name__}`."
                notes.append(Note("not_checked", "Some checks could not be made.", advice))
    finally:
        var_child_runnable_config.reset(token)
    return notes
