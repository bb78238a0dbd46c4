"""Groq's limits and errors: when to wait, when to change the request, and when to stop."""

import math
import re
from datetime import datetime, timedelta
from typing import Any

from langchain_core.messages import BaseMessage

from tripdesk.errors import TripDeskError
from tripdesk.models.hosted import settings
from tripdesk.models.hosted.failures import DayLimit, Failure, FinalRefusal, Overflow
from tripdesk.models.hosted.recovery import GO_ON, MALFORMED, Endpoint, Recovery
from tripdesk.models.hosted.settings import KEY, MODEL
from tripdesk.models.hosted.waiting import Pause

REPLY_TOKENS = 1_500
"""The cap on a reply, reasoning included. Groq counts it against the minute's 8,000 in advance."""
SHORTEST_REPLY, LONGEST_REPLY = 300, 6_000
MOST_WAITS = 10
LONGEST_WAIT = 120
"""Seconds. A longer wait is not the minute's limit."""

_PASSING = (408, 409, 422, 498)
_SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}


class GroqRecovery(Recovery):
    def __init__(
        self,
        to: Endpoint,
        saved_key: settings.SavedKey | None,
        messages: list[BaseMessage],
        options: dict[str, Any],
    ) -> None:
        super().__init__(to, messages, options)
        self.saved_key = saved_key
        # The caller's own cap is never raised.
        given = self.options.pop("max_tokens", None) or options.get("max_completion_tokens")
        self.cap, self.highest_cap = given or REPLY_TOKENS, given or LONGEST_REPLY
        self.cut_off_at = self.waits = 0
        self.lowered = False
        if options.get("tools") and not options.get("tool_choice"):
            # A call to an invented tool then reaches the agent, which answers with the real ones.
            self.options["disable_tool_validation"] = True

    def before_attempt(self) -> None:
        if self.saved_key and self.saved_key.is_gone():
            raise FinalRefusal(
                "This model was made with a Groq key that has since been forgotten or replaced, "
                "so nothing was sent. Run again from where get_model() is called."
            )
        self.options["max_completion_tokens"] = self.cap

    def can_lengthen(self) -> bool:
        return self.cap < self.highest_cap and not self.released and not self.to.trial

    def after_cut_off(self) -> Pause:
        if not self.can_lengthen():
            return super().after_cut_off()
        self.cut_off_at, self.cap = self.cap, min(2 * self.cap, self.highest_cap)
        return Pause(0, f"The reply was cut off at {self.cut_off_at:,} tokens")

    def overflow(self, failure: Failure) -> TripDeskError:
        problem = f"This request does not fit the context of {self.to.name}"
        return Overflow(f"{problem}. {self.how_to_shorten()}")

    def after(self, failure: Failure) -> Pause:
        status = failure.status
        if status == 401:
            raise FinalRefusal(
                f"Groq does not accept {KEY}. Make a new key at console.groq.com/keys."
            )
        if failure.code in ("model_not_found", "model_decommissioned"):
            problem = "does not offer you" if failure.code == "model_not_found" else "has retired"
            raise FinalRefusal(
                f"Groq {problem} the model {self.to.name.removeprefix('groq:')}. "
                f"Set {MODEL} to groq: and a name from console.groq.com/docs/models."
            )
        if status == 413 or failure.message.startswith("Request too large"):
            return self._too_large(failure)
        if status == 429:
            return self._wait(failure)
        if failure.code in (MALFORMED, "output_parse_failed"):
            return self.after_malformed_call(failure)
        if status is None and self.stopwatch.seconds >= self.to.timeout:
            return self.retry(f"Groq did not answer in {self.to.timeout:g} seconds", failure)
        if status is None:
            return self.retry("The connection to Groq failed", failure)
        if status >= 500 or status in _PASSING:
            return self.retry(f"Groq failed with error {status}", failure)
        raise self.refusal("Groq", failure)

    def _too_large(self, failure: Failure) -> Pause:
        """Lower the cap once, if that makes the request fit."""
        figures = re.search(r"Limit (\d+), (?:Used \d+, )?Requested (\d+)", failure.message)
        limit, requested = map(int, figures.groups()) if figures else (0, 0)
        of_output, of_both = "(OTPM)" in failure.message, "(TPM)" in failure.message
        room = limit if of_output else limit - (requested - self.cap) if of_both else 0
        if max(SHORTEST_REPLY, self.cut_off_at) < room < self.cap and not self.lowered:
            self.cap, self.highest_cap, self.lowered = room, room, True
            return Pause(0, f"Groq's limit for the minute leaves {room:,} tokens for the reply")
        if self.cut_off_at:
            return super().after_cut_off()
        if of_output:
            raise FinalRefusal(
                f"Groq's limit on output tokens for {self.to.name} is too low for this reply "
                f"({failure.message}). The size of the request is not the cause. "
                f"Ask for a shorter answer, or set {MODEL} to another model."
            )
        kept = f", with {self.cap:,} kept for the reply" if of_both else ""
        size = f" ({requested:,} tokens{kept}; the limit is {limit:,})" if figures else ""
        raise FinalRefusal(
            f"This request is too large for Groq{size}, so waiting cannot help. "
            f"{self.how_to_shorten()}"
        )

    def _wait(self, failure: Failure) -> Pause:
        told = _told_to_wait(failure)
        if re.search(r"per day|\([TR]PD\)", failure.message) or (told or 0) > LONGEST_WAIT:
            raise DayLimit(f"You have reached Groq's limit for the day. {_reset(told)} {GO_ON}")
        if told is None or self.to.trial:
            return self.retry("Groq is limiting requests", failure)
        self.waits += 1
        if self.waits > MOST_WAITS:
            raise TripDeskError(
                f"Groq's limit for the minute was still full after {MOST_WAITS} waits. "
                f"Something else may be using this account's allowance. {GO_ON}"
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
