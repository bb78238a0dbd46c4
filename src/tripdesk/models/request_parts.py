"""Cutting a request into pieces, each of which belongs to one part of the X-ray's bar."""

import base64
import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from tripdesk import compat
from tripdesk.compat.internals import shown_memory
from tripdesk.models.tokens import estimate, estimate_prose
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
_TEXT_TYPE = re.compile(r"^text/|json|xml|yaml")


@dataclass(frozen=True)
class Piece:
    part: str
    label: str
    text: str
    uncounted: int = 0
    """Attachments that are not text. What they cost depends on the provider."""

    @cached_property
    def tokens(self) -> int:
        # Providers rewrite a tool's schema without most of its JSON.
        return (estimate_prose if self.part == "tool schemas" else estimate)(self.text)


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
        appended = number and block.startswith("\n\n")
        added = spans or empty or appended or compat.WRAPPER_START.match(block)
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
        # `/AGENTS.md` is also the end of `/shop/AGENTS.md`, so a match that starts a line is best.
        start = block.find(f"\n{shown}") + 1 or block.find(shown)
        if shown != compat.NO_MEMORY and start >= 0:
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
    message: BaseMessage, asked: Mapping[str, Any] | None, skill_paths: Iterable[str]
) -> Piece:
    """One message of the conversation. For a tool result, `asked` is the call that it answers."""
    text, uncounted = _content(message)
    part, label = "conversation", "the user's message"
    if isinstance(message, AIMessage):
        calls = [f"{call['name']}({_json(call['args'])})" for call in message.tool_calls]
        label, text = "the model's turn", "\n".join(filter(None, [text, *calls]))
    elif isinstance(message, ToolMessage):
        name = asked["name"] if asked else message.name or "a tool"
        path = str(asked["args"].get("file_path")) if asked and name == "read_file" else ""
        folders = (f"{posixpath.dirname(skill)}/" for skill in skill_paths)
        if is_error(message, name):
            label = f"error from {name}"
        elif path and (path.endswith("/SKILL.md") or path.startswith(tuple(folders))):
            part, label = "skill bodies", path
        else:
            label = f"result of {name}"
    elif pinned := compat.PINNED.fullmatch(text):
        part, label = "skill bodies", f"{pinned[2]}, pinned"
    return Piece(part, label, text, uncounted)


def is_error(result: ToolMessage, tool: str) -> bool:
    return result.status == "error" or compat.reports_failure(tool, result.text)


def _content(message: BaseMessage) -> tuple[str, int]:
    """All the text in a message's content, and how many of its attachments are not text."""
    if isinstance(message.content, str):
        return message.content, 0
    texts, uncounted = [], 0
    for block in message.content_blocks:
        if (text := _block_text(block)) is None:
            text = f"[{block.get('mime_type') or block['type']}, not counted]"
            uncounted += 1
        texts.append(text)
    return "\n".join(filter(None, texts)), uncounted


def _block_text(block: Any) -> str | None:
    """The text of one of LangChain's standard content blocks. None for an image or the like."""
    match block:
        case {"text": str(text)} | {"reasoning": str(text)} | {"thinking": str(text)}:
            return text
        case {"type": "non_standard", "value": value}:
            return _block_text(value)
        case {"base64": str(data), "mime_type": str(kind)} if _TEXT_TYPE.search(kind):
            try:
                return base64.b64decode(data).decode(errors="replace")
            except ValueError:
                return None
        case {"type": "image" | "audio" | "video" | "file" | "text-plain"}:
            return None
        case {"type": "tool_call" | "tool_use" | "reasoning" | "redacted_thinking"}:
            return ""  # Tool calls are counted from `tool_calls`, and this reasoning is hidden.
    return _json(block)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
