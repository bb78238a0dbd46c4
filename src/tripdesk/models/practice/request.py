"""One request, taken apart. The practice model knows nothing that is not in here."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from deepagents import FsToolName
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from tripdesk import compat
from tripdesk.compat.internals import DEFAULT_PROMPTS
from tripdesk.models import lean
from tripdesk.models.offline import ToolUse
from tripdesk.models.practice.reading import without_report

T = TypeVar("T")
Steps = Generator[ToolUse, str, T]
"""A behaviour: it yields tool calls, is sent their results, and returns what came of them."""

_TEMPLATES = [*DEFAULT_PROMPTS, lean.MEMORY_TEMPLATE, lean.SAVING, lean.SKILLS_TEMPLATE]
_BOILERPLATE = [
    piece.strip() for text in _TEMPLATES for piece in re.split(r"\{\w+\}", text) if len(piece) > 20
]
_MARKERS = re.compile(
    rf"(?m)^(</?\w+>|/\S+|\S+\.md|{re.escape(compat.NO_MEMORY)}|{re.escape(compat.NO_SKILLS)}.*)$"
)


@dataclass(frozen=True)
class Request:
    system: str
    task: str
    """The user's last message."""
    tools: dict[str, dict[str, Any]]
    """The JSON schema of each tool's parameters, by name."""
    subagents: dict[str, str]
    """Descriptions by name."""
    pinned: dict[str, str]
    """The bodies of pinned skills, by path."""
    history: list[tuple[ToolUse, str]]
    """Each tool call made since the user spoke, with its result."""
    last_reply: str

    @property
    def instructions(self) -> str:
        """What people wrote in the system message, memory included, without the library's text."""
        start, end = compat.index_span(self.system) or (0, 0)
        text = compat.SKILL_SOURCE.sub("", self.system[:start] + self.system[end:])
        text = compat.SKILL_ADVICE.sub("", text)
        for piece in _BOILERPLATE:
            text = text.replace(piece, "\n\n")
        return _MARKERS.sub("", text)

    @property
    def own_tools(self) -> list[str]:
        return [name for name in self.tools if name not in (*get_args(FsToolName), "task")]


def read_request(messages: list[BaseMessage], tools: list[dict[str, Any]]) -> Request:
    system, task, last_reply = "", "", ""
    pinned: dict[str, str] = {}
    calls: dict[str | None, ToolUse] = {}
    history: list[tuple[ToolUse, str]] = []
    spoken: list[str] = []
    for message in messages:
        if isinstance(message, SystemMessage):
            system += message.text
        elif isinstance(message, HumanMessage):
            if skill := compat.PINNED.fullmatch(message.text):
                pinned[skill[2]] = skill[3]
            else:
                spoken.append(task)
                task, history = message.text, []
        elif isinstance(message, AIMessage):
            calls |= {call["id"]: (call["name"], call["args"]) for call in message.tool_calls}
            # Its own remarks quote rules, and must not be taken for part of a plan.
            last_reply = without_report(message.text) or last_reply
        elif isinstance(message, ToolMessage) and message.tool_call_id in calls:
            history.append((calls[message.tool_call_id], message.text))
    functions = {tool["function"]["name"]: tool["function"] for tool in tools}
    offered = {name: function.get("parameters", {}) for name, function in functions.items()}
    subagents = compat.listed_subagents(functions.get("task", {}).get("description", ""))
    # A fork is told not to delegate, in a preamble that is no part of its task.
    if preamble := compat.FORK_PREAMBLE.match(task):
        told, task = _briefing(task[preamble.end() :], "\n".join(spoken))
        system, subagents = f"{system}\n\n{told}", {}
    return Request(system, task.strip(), offered, subagents, pinned, history, last_reply)


def _briefing(text: str, earlier: str) -> tuple[str, str]:
    """A fork's own instructions and its task, which may arrive with only a blank line between.

    The task is the last paragraph, or begins at one that repeats the `earlier` conversation.
    """
    paragraphs = re.split(r"(?<![:\n])\n\n+", text.strip())
    start = next((n for n, words in enumerate(paragraphs) if words in earlier), -1)
    return "\n\n".join(paragraphs[:start]), "\n\n".join(paragraphs[start:])


def failed(result: str) -> bool:
    return result.startswith(compat.ERROR)
