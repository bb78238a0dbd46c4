"""Cutting a request into pieces, each of which belongs to one part of the X-ray's bar."""

import json
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from tripdesk import compat
from tripdesk.compat.internals import shown_memory
from tripdesk.models.tokens import estimate
from tripdesk.text import counted

PARTS = (
    "system prompt",
    "memory",
    "wrappers",
    "skill index",
    "skill bodies",
    "tool schemas",
    "conversation",
)


@dataclass(frozen=True)
class Piece:
    part: str
    label: str
    text: str

    @property
    def tokens(self) -> int:
        return estimate(self.text)


def system_pieces(message: BaseMessage, memory: Mapping[str, str]) -> list[Piece]:
    """A system message in order. `memory` holds the files that the agent loaded, by path."""
    blocks = [message.content] if isinstance(message.content, str) else message.content
    texts = tuple(block if isinstance(block, str) else block.get("text", "") for block in blocks)
    return list(_system_pieces(texts, tuple(memory.items())))


@lru_cache(maxsize=16)
def _system_pieces(
    blocks: tuple[str, ...], memory: tuple[tuple[str, str], ...]
) -> tuple[Piece, ...]:
    # Each middleware appends a block of its own, which begins with a blank line.
    if blocks and (joined := compat.WRAPPER_START.search(blocks[0])):
        blocks = (blocks[0][: joined.start()], blocks[0][joined.start() :], *blocks[1:])
    pieces = []
    for number, block in enumerate(blocks):
        spans = sorted(_spans(block, memory))
        empty = compat.NO_MEMORY in block or compat.NO_SKILLS in block
        added = spans or empty or (number and block.startswith("\n\n"))
        rest, done = "wrappers" if added else "system prompt", 0
        for start, end, part, label in spans:
            if start >= done:
                pieces += [Piece(rest, "", block[done:start]), Piece(part, label, block[start:end])]
                done = end
        pieces.append(Piece(rest, "", block[done:]))
    return tuple(piece for piece in pieces if piece.text)


def _spans(block: str, memory: Sequence[tuple[str, str]]) -> Iterator[tuple[int, int, str, str]]:
    for path, text in memory:
        shown = shown_memory(path, text)
        if shown != compat.NO_MEMORY and (start := block.find(shown)) >= 0:
            yield start, start + len(shown), "memory", path
    if index := compat.index_span(block):
        yield *index, "skill index", counted(len(compat.listed_skills(block)), "skill")


def tool_name(schema: Any) -> str:
    """The name in a tool schema, in OpenAI's layout or in Anthropic's."""
    fields = schema.get("function", schema) if isinstance(schema, dict) else {}
    return str(fields.get("name") or fields.get("type") or "tool")


def tool_piece(schema: Any) -> Piece:
    return Piece("tool schemas", tool_name(schema), _json(schema))


def message_piece(
    message: BaseMessage, asked: Mapping[str, Any] | None, skill_paths: Sequence[str]
) -> Piece:
    """One message of the conversation. For a tool result, `asked` is the call that it answers."""
    text = message.text
    if isinstance(message, AIMessage):
        calls = [f"{call['name']}({_json(call['args'])})" for call in message.tool_calls]
        return Piece("conversation", "the model's turn", "\n".join(filter(None, [text, *calls])))
    if isinstance(message, ToolMessage):
        name = asked["name"] if asked else message.name or "a tool"
        path = str(asked["args"].get("file_path")) if asked and name == "read_file" else ""
        folders = (f"{posixpath.dirname(skill)}/" for skill in skill_paths)
        of_skill = path and (path.endswith("/SKILL.md") or path.startswith(tuple(folders)))
        if of_skill and message.status != "error":
            return Piece("skill bodies", path, text)
        outcome = "error from" if message.status == "error" else "result of"
        return Piece("conversation", f"{outcome} {name}", text)
    if pinned := compat.PINNED.fullmatch(text):
        return Piece("skill bodies", f"{pinned[2]}, pinned", text)
    return Piece("conversation", "the user's message", text)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
