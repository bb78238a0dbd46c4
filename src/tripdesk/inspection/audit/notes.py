"""The audit's notes: the X-ray's on each first request, and mistakes that a run may not reach."""

from collections.abc import Iterator
from dataclasses import replace

from deepagents import FilesystemMiddleware
from langchain.agents.middleware import HumanInTheLoopMiddleware

from tripdesk import compat
from tripdesk.inspection.audit.file_probes import read_files
from tripdesk.inspection.audit.replica import Replica
from tripdesk.inspection.audit.report import AgentNote
from tripdesk.inspection.audit.rows import skill_tools
from tripdesk.inspection.xray.evidence import Evidence, Note
from tripdesk.inspection.xray.instruction_notes import cannot_follow
from tripdesk.inspection.xray.notes import find_notes
from tripdesk.inspection.xray.run import Run
from tripdesk.text import counted


def all_notes(agents: list[Replica]) -> Iterator[AgentNote]:
    """The first of `agents` is the main one."""
    tools = {name for agent in agents for name in (*agent.tools, *agent.call.tools)}
    tools |= {name for agent in agents for names in skill_tools(agent).values() for name in names}
    # A permission that asks for approval makes a rule for each file tool, offered or not.
    tools |= {tool.name for tool in FilesystemMiddleware().tools}
    of_main: list[Note] = []
    for agent in agents:
        notes = agent.context.run(find_notes, Run([agent.call]), agent.graph, agent.inputs)
        more = [*_on_skills(agent), *_unused_approvals(agent, tools)]
        if agent is agents[0]:
            of_main = more
        else:  # A subagent inherits approval rules, and often has the same skills.
            more = [note for note in more if note not in of_main]
        for note in dict.fromkeys([*notes, *more]):
            yield AgentNote(agent.name, note.code, note.title, note.advice)


def _on_skills(agent: Replica) -> Iterator[Note]:
    paths = [skill.path for skill in compat.listed_skills(agent.call.part("skill index"))]
    texts = read_files(agent, paths)
    if unread := sorted(set(paths) - texts.keys()):
        yield Note(
            "read_failed",
            f"`read_file` did not return {counted(len(unread), 'listed skill')}, "
            f"such as `{unread[0]}`.",
            "Check that no permission denies the read, and that the skills and the file tools "
            "have the same `backend`.",
        )
    if agent.name.endswith("general-purpose"):
        return  # Its skills are its parent's, and were written for the parent.
    call = replace(agent.call, agent="main")  # So that a title does not repeat the agent's name.
    evidence = Evidence(Run([call]), [call], agent.graph, agent.inputs, None)
    # A hidden tool, or one that a skill brings, may be offered once the skill has been read.
    hidden = agent.tools.keys() - {"execute"}
    plain = sorted(texts.keys() - skill_tools(agent).keys())
    yield from cannot_follow(evidence, {f"`{path}`": texts[path] for path in plain}, hidden)


def _unused_approvals(agent: Replica, tools: set[str]) -> Iterator[Note]:
    for each in agent.all_of(HumanInTheLoopMiddleware):
        for name in sorted(each.interrupt_on.keys() - tools):
            yield Note(
                "unused_approval",
                f"`interrupt_on` names `{name}`, but no agent starts with a tool of that name.",
                "Check the spelling. A rule that matches no tool is ignored, so the tool that you "
                "meant runs without approval.",
            )
