"""What to do when a request to Groq fails: wait, try again, or stop and say why."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from langchain_core.messages import AIMessage, SystemMessage, convert_to_messages

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.models.hosted.failures import DayLimit, FinalRefusal
from tripdesk.models.hosted.settings import KEY, MODEL
from tripdesk.models.request_parts import message_piece, system_pieces, tool_piece

RETRIES = 3
MOST_WAITS = 10
LONGEST_WAIT = 120
"""Seconds. A longer wait is no minute's limit."""

_MALFORMED = ("tool_use_failed", "output_parse_failed")
_PASSING = (408, 409, 422, 498)
_SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
_GO_ON = (
    f"To go on with the practice model, run `%env {MODEL}=practice` in a cell (in a terminal, "
    "set that variable), then run again from where get_model() is called."
)


@dataclass(frozen=True)
class Failure:
    """What came back in place of an answer."""

    status: int | None
    """None if the connection failed, or a stream broke off with no status."""
    message: str
    code: str = ""
    retry_after: str = ""


@dataclass(frozen=True)
class Pause:
    seconds: int
    reason: str


class Recovery:
    """Follows one request through its attempts."""

    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.retries = self.waits = 0

    def after(self, failure: Failure) -> Pause:
        """The pause before the next attempt. Raises if there is to be none."""
        model, status = self.request["model"], failure.status
        if status == 401:
            raise FinalRefusal(
                f"Groq does not accept {KEY}. Make a new key at console.groq.com/keys."
            )
        if failure.code in ("model_not_found", "model_decommissioned"):
            problem = "does not offer you" if failure.code == "model_not_found" else "has retired"
            raise FinalRefusal(
                f"Groq {problem} the model {model}. "
                f"Set {MODEL} to groq: and a name from console.groq.com/docs/models."
            )
        if status == 413 or failure.message.startswith("Request too large"):
            raise FinalRefusal(_too_large(failure, self.request))
        if status == 429:
            return self._wait(failure)
        if failure.code in _MALFORMED:
            # At temperature 0 the same request would get the same broken call.
            self.request["temperature"] = max(self.request.get("temperature") or 0, 0.5)
            return self._retry("The model wrote a malformed tool call", failure, seconds=0)
        if status is None:
            return self._retry("The connection to Groq failed", failure, 2**self.retries)
        if status >= 500 or status in _PASSING:
            return self._retry(f"Groq failed with error {status}", failure, 2**self.retries)
        kind = FinalRefusal if status in (403, 404) else TripDeskError
        raise kind(f"Groq refused the request for {model} (error {status}): {failure.message}")

    def _retry(self, problem: str, failure: Failure, seconds: int) -> Pause:
        self.retries += 1
        if self.retries > RETRIES:
            raise TripDeskError(
                f"{problem}, and {RETRIES} more tries did not help ({failure.message}). "
                f"Try again in a while. {_GO_ON}"
            )
        return Pause(seconds, problem)

    def _wait(self, failure: Failure) -> Pause:
        told = _told_to_wait(failure)
        if re.search(r"per day|\([TR]PD\)", failure.message) or (told or 0) > LONGEST_WAIT:
            raise DayLimit(f"You have reached Groq's limit for the day. {_reset(told)} {_GO_ON}")
        if told is None:
            return self._retry("Groq is limiting requests", failure, 2**self.retries)
        self.waits += 1
        if self.waits > MOST_WAITS:
            raise TripDeskError(
                f"Groq's limit for the minute was still full after {MOST_WAITS} waits. "
                f"Something else is using this account's allowance. {_GO_ON}"
            )
        return Pause(told, "Groq's limit for the minute is full")


def _told_to_wait(failure: Failure) -> int | None:
    """Whole seconds, from the header or from words such as "try again in 9m38.016s"."""
    if re.fullmatch(r"\d+(\.\d+)?", failure.retry_after):
        return max(1, math.ceil(float(failure.retry_after)))
    words = failure.message.partition("try again in ")[2].partition(" ")[0]
    parts = re.findall(r"(\d+(?:\.\d+)?)(ms|h|m|s)", words)
    return math.ceil(sum(float(n) * _SECONDS[unit] for n, unit in parts)) if parts else None


def _reset(seconds: int | None) -> str:
    if seconds is None:
        return "It resets within 24 hours."
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    then = datetime.now() + timedelta(hours=hours, minutes=minutes)
    span = f"{hours} h {minutes} min" if hours else f"{minutes} min"
    return f"It resets enough for this request in {span}, at about {then:%H:%M}."


def _too_large(failure: Failure, request: dict[str, Any]) -> str:
    sizes = _sizes(request)
    largest = [(part, size / sizes.total()) for part, size in sizes.most_common(3)]
    shares = ", ".join(f"{part} ({share:.0%})" for part, share in largest if share >= 0.01)
    figures = re.search(r"Limit (\d+), Requested (\d+)", failure.message)
    size = f" ({int(figures[2]):,} tokens; the limit is {int(figures[1]):,})" if figures else ""
    return (
        f"This request is too large for Groq{size}, so waiting cannot help. Most of it is: "
        f"{shares}. Shorten the largest part. lean() cuts the library's own prompts and tool "
        "schemas, and a new thread drops the conversation."
    )


def _sizes(request: dict[str, Any]) -> Counter[str]:
    """The tokens in each part of a request, as the X-ray counts them."""
    pieces = [tool_piece(schema) for schema in request.get("tools", [])]
    asked: dict[str | None, Any] = {}
    for message in convert_to_messages(request["messages"]):
        if isinstance(message, SystemMessage):
            pieces += system_pieces(message, compat.memory_files(message.text))
        else:
            pieces.append(
                message_piece(message, asked.get(getattr(message, "tool_call_id", "")), [])
            )
        if isinstance(message, AIMessage):
            asked |= {call["id"]: call for call in message.tool_calls}
    sizes = Counter[str]()
    for piece in pieces:
        sizes[piece.label if piece.part == "conversation" else piece.part] += piece.tokens
    return sizes
