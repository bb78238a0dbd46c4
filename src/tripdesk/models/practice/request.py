"""One request, taken apart. The practice model knows nothing that is not in here."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage

from tripdesk import compat
from tripdesk.compat.internals import DEFAULT_PROMPTS
from tripdesk.models import lean
from tripdesk.models.offline import ToolUse
from tripdesk.models.practice.words import sentences

T = TypeVar("T")
Steps = Generator[ToolUse, str, T]
"""A behaviour: it yields tool calls, is sent their results, and returns what came of them."""

_TEMPLATES = [*DEFAULT_PROMPTS, lean.MEMORY_TEMPLATE, lean.SAVING, lean.SKILLS_TEMPLATE]
_BOILERPLATE = [
    piece.strip() for text in _TEMPLATES for piece in re.split(r"\{\w+\}", text) if len(piece) > 40
]


@dataclass(frozen=True)
class Request:
    system: str
    task: str
    """The user's last message."""
    tools: frozenset[str]
    subagents: dict[str, str]
    """Descriptions by name."""
    pinned: dict[str, str]
    """The bodies of pinned skills, by path."""
    history: list[tuple[ToolUse, str]]
    """Each tool call made since the user spoke, with its result."""
    last_reply: str

    @property
    def instructions(self) -> tuple[str, ...]:
        """The sentences that people wrote in the system message, memory included."""
        return _instructions(self.system)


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
            last_reply = message.text or last_reply
        elif isinstance(message, ToolMessage) and message.tool_call_id in calls:
            history.append((calls[message.tool_call_id], message.text))
    described = {
        tool["function"]["name"]: tool["function"].get("description", "") for tool in tools
    }
    # A fork is told not to delegate, in a preamble that is no part of its task.
    listing = "" if compat.FORK_PREAMBLE.match(task) else described.get("task", "")
    subagents = compat.listed_subagents(listing)
    if preamble := compat.FORK_PREAMBLE.match(task):
        told, task = _briefing(task[preamble.end() :], "\n".join(spoken))
        system += f"\n\n{told}"
    task = task.strip()
    return Request(system, task, frozenset(described), subagents, pinned, history, last_reply)


def _briefing(text: str, earlier: str) -> tuple[str, str]:
    """A fork's own instructions and its task, which may arrive with only a blank line between.

    The task is the last paragraph, or begins at one that repeats the `earlier` conversation.
    """
    paragraphs = re.split(r"(?<![:\n])\n\n+", text.strip())
    start = next((n for n, words in enumerate(paragraphs) if words in earlier), -1)
    return "\n\n".join(paragraphs[:start]), "\n\n".join(paragraphs[start:])


def failed(result: str) -> bool:
    return result.startswith(compat.ERROR)


@lru_cache(maxsize=32)
def _instructions(system: str) -> tuple[str, ...]:
    if span := compat.index_span(system):
        system = system[: span[0]] + system[span[1] :]
    for piece in _BOILERPLATE:
        system = system.replace(piece, "\n\n")
    return tuple(
        sentences(re.sub(r"(?m)^(</?\w+>|/\S+)$", "", compat.SKILL_SOURCE.sub("", system)))
    )
