"""One request through its attempts: what counts as an answer, and what to do when there is none.

This is what holds for every server. `groq_recovery` and `server_recovery` add the rest.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from pydantic import SecretStr

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.models.hosted import meter
from tripdesk.models.hosted.failures import BadReply, Failure, FinalRefusal
from tripdesk.models.hosted.settings import MODEL
from tripdesk.models.hosted.waiting import Pause, Stopwatch, say
from tripdesk.models.request_parts import Piece, message_piece, system_pieces, tool_name, tool_piece

RETRIES = 3
MALFORMED, CUT_OFF = "tool_use_failed", "length"
"""Codes of a failure. The first is Groq's own."""
GO_ON = (
    "To go on with the practice model, choose it in go_live(), or put "
    f"{MODEL}=practice in the course's .env. Then run again from where get_model() is called."
)

_OVERFLOW = re.compile(r"reduce the length|context[ _](length|size|window)", re.IGNORECASE)


@dataclass(frozen=True)
class Endpoint:
    """Where requests go, and how long to wait for them."""

    name: str
    """As `provider:model`."""
    key: SecretStr
    timeout: float
    errors: tuple[type[Exception], ...]
    """What the provider's library raises when a request fails."""
    address: str = ""
    trial: bool = False
    """For the first request, from `go_live()`: nothing is retried or waited for."""


class Recovery:
    def __init__(self, to: Endpoint, messages: list[BaseMessage], options: dict[str, Any]) -> None:
        self.to, self.options = to, dict(options)
        self.messages = self.asked = list(map(_as_plain_text, messages))
        self.retries = 0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A failure in this block is noted for `pause`, and not raised."""
        self.before_attempt()
        self.chunks: list[ChatGenerationChunk] = []
        self.released = 0
        self.stopwatch = Stopwatch(self.to.name)
        errors: tuple[type[Exception], ...] = (BadReply, json.JSONDecodeError, *self.to.errors)
        try:
            yield
        except errors as error:
            self.failure = Failure.of(error, self.to.key)
        finally:
            self.stopwatch.stop()

    def accept(self, result: ChatResult) -> ChatResult:
        self._check(result.generations[0])
        return result

    def release(self, chunk: ChatGenerationChunk) -> list[ChatGenerationChunk]:
        """Hold a stream back until its first words. Until then, a failure can be retried unseen."""
        self.chunks.append(chunk)
        if not chunk.text and not self.released:
            return []
        self.stopwatch.stop()
        start, self.released = self.released, len(self.chunks)
        return self.chunks[start:]

    def release_rest(self) -> list[ChatGenerationChunk]:
        if not any(map(_finish_reason, self.chunks)):
            raise BadReply("the stream ended early")
        self._check(self.chunks[0] + self.chunks[1:])
        return self.chunks[self.released :]

    def _check(self, answer: ChatGeneration) -> None:
        self.stopwatch.stop()
        reply, cut_off = answer.message, _finish_reason(answer) == CUT_OFF
        assert isinstance(reply, AIMessage)
        try:
            self.check_reply(reply)
            if cut_off and (not reply.text.strip() or _malformed(reply) or self.can_lengthen()):
                raise BadReply("the reply reached its length limit", CUT_OFF)
            if _malformed(reply):
                raise BadReply("the arguments were not valid JSON", MALFORMED)
        except (BadReply, TripDeskError):
            meter.record(self.to.name, reply)  # Nothing else will see this reply.
            raise
        if cut_off:
            say(f"The reply of {self.to.name} reached its length limit, so its end is missing.")

    def pause(self) -> Pause:
        """The pause before the next attempt. Raises if there is to be none."""
        failure = self.failure
        if self.released:
            raise TripDeskError(
                f"The reply broke off part of the way ({failure.message}). Run it again."
            )
        if failure.code == CUT_OFF:
            return self.after_cut_off()
        if failure.status != 429 and _OVERFLOW.search(f"{failure.code} {failure.message}"):
            raise self.overflow(failure)
        return self.after(failure)

    def before_attempt(self) -> None:
        pass

    def check_reply(self, reply: AIMessage) -> None:
        pass

    def can_lengthen(self) -> bool:
        return False

    def after(self, failure: Failure) -> Pause:
        raise NotImplementedError

    def overflow(self, failure: Failure) -> TripDeskError:
        raise NotImplementedError

    def after_cut_off(self) -> Pause:
        raise TripDeskError(
            f"The reply of {self.to.name} reached its length limit before it held an answer or a "
            "whole tool call. Reasoning counts towards that limit. Ask for less at once, or "
            "shorten the request to leave more room."
        )

    def after_malformed_call(self, failure: Failure) -> Pause:
        """Tell the model what was wrong. Only this request carries the note."""
        tools = ", ".join(map(tool_name, self.options.get("tools") or []))
        advice = f"The only tools are: {tools}." if tools else "There are no tools."
        note = (
            f"Your last tool call was rejected, and did not run: {failure.message}. {advice} "
            "Correct the call, or answer without one."
        )
        self.messages = [*self.asked, HumanMessage(note)]
        return self.retry("The model wrote a malformed tool call", failure, seconds=0)

    def retry(self, problem: str, failure: Failure, seconds: int | None = None) -> Pause:
        if self.to.trial:
            raise TripDeskError(f"{problem} ({failure.message}). Try again in a while.")
        if self.retries == RETRIES:
            raise TripDeskError(
                f"{problem}, and {RETRIES} more tries did not help ({failure.message}). "
                f"Try again in a while. {GO_ON}"
            )
        self.retries += 1
        return Pause(2 ** (self.retries - 1) if seconds is None else seconds, problem)

    def refusal(self, who: str, failure: Failure) -> TripDeskError:
        kind = FinalRefusal if failure.status in (403, 404) else TripDeskError
        problem = f"{who} refused the request for {self.to.name} (error {failure.status})"
        return kind(f"{problem}: {failure.message}.")

    @cached_property
    def pieces(self) -> list[Piece]:
        """The request, divided as the X-ray divides it."""
        pieces = [tool_piece(schema) for schema in self.options.get("tools") or []]
        calls: dict[str | None, Any] = {}
        for message in self.asked:
            if isinstance(message, SystemMessage):
                pieces += system_pieces(message, compat.memory_files(message.text))
                continue
            pieces.append(
                message_piece(message, calls.get(getattr(message, "tool_call_id", "")), [])
            )
            if isinstance(message, AIMessage):
                calls |= {call["id"]: call for call in message.tool_calls}
        return pieces

    def how_to_shorten(self) -> str:
        sizes = Counter[str]()
        for piece in self.pieces:
            sizes[piece.label if piece.part == "conversation" else piece.part] += piece.tokens
        largest = [(part, size / (sizes.total() or 1)) for part, size in sizes.most_common(3)]
        shares = ", ".join(f"{part} ({share:.0%})" for part, share in largest if share >= 0.01)
        return (
            f"Most of it is: {shares}. Shorten the largest part. lean() cuts the library's own "
            "prompts and tool schemas, and a new thread drops the conversation."
        )


def _as_plain_text(message: BaseMessage) -> BaseMessage:
    """deepagents writes text as a list of blocks, which some servers refuse."""
    blocks = message.content
    if isinstance(blocks, list) and all(isinstance(b, dict) and "text" in b for b in blocks):
        return message.model_copy(update={"content": str(message.text)})
    return message


def _finish_reason(answer: ChatGeneration) -> str | None:
    facts = answer.generation_info or {}
    return facts.get("finish_reason") or facts.get("done_reason")  # The second is Ollama's.


def _malformed(reply: AIMessage) -> bool:
    try:  # In a stream, LangChain would complete arguments that stop half way.
        for call in getattr(reply, "tool_call_chunks", []):
            json.loads(call["args"] or "{}")
    except ValueError:
        return True
    return bool(reply.invalid_tool_calls)
