"""The errors of a server that the learner runs: each becomes one message that names the cause."""

import re

from langchain_core.messages import AIMessage

from tripdesk.errors import TripDeskError
from tripdesk.models.hosted.failures import Failure, FinalRefusal, Overflow
from tripdesk.models.hosted.recovery import GO_ON, MALFORMED, Recovery
from tripdesk.models.hosted.settings import SERVER_KEY, TIMEOUT
from tripdesk.models.hosted.waiting import Pause

_NO_TOOLS = re.compile(
    r"not support(ed)? .{0,20}(tool|function)|tools? .{0,30}(not supported|unsupported|requires)",
    re.IGNORECASE,
)
_UNREADABLE_CALL = re.compile(r"failed to parse (input|tool call)|error parsing tool call", re.I)
_LONGER_CONTEXT = (
    "Give the model a longer context: `-c 16384` for llama-server, Context Length in LM Studio, "
    "or OLLAMA_CONTEXT_LENGTH in the course's .env for Ollama."
)
_SHORTEST_CONTEXT = 1_000
"""Tokens. A server that reports fewer has not cut the request to fit; it counts in another way."""


class ServerRecovery(Recovery):
    def check_reply(self, reply: AIMessage) -> None:
        """Some servers cut a long request without a word. Only their token count shows it."""
        read = reply.usage_metadata["input_tokens"] if reply.usage_metadata else 0
        if read >= _SHORTEST_CONTEXT and read < (sent := self._tokens()) * 2 / 3:
            raise FinalRefusal(
                f"The server at {self.to.address} read {read:,} tokens of a request of about "
                f"{sent:,}, so it seems to have dropped the rest. {_LONGER_CONTEXT}"
            )

    def overflow(self, failure: Failure) -> TripDeskError:
        # deepagents can summarise only the conversation. If that is small, it would try in vain.
        worth_summarising = self._tokens("conversation") > self._tokens() / 4
        kind = Overflow if worth_summarising and len(self.asked) > 2 else FinalRefusal
        return kind(
            f"This request does not fit the context of {self.to.name} ({failure.message}). "
            f"{_LONGER_CONTEXT} Or shorten the request. {self.how_to_shorten()}"
        )

    def after(self, failure: Failure) -> Pause:
        status, server = failure.status, f"The server at {self.to.address}"
        way_out = "" if self.to.trial else f" {GO_ON}"
        if failure.code == MALFORMED or _UNREADABLE_CALL.search(failure.message):
            return self.after_malformed_call(failure)
        if _NO_TOOLS.search(failure.message):
            raise FinalRefusal(
                f"{self.to.name} cannot call tools on this server ({failure.message}), and an "
                "agent needs them. Choose a model that supports tools. Start llama-server with "
                "`--jinja`."
            )
        if status is None and self.stopwatch.seconds >= self.to.timeout:
            raise FinalRefusal(
                f"{server} did not answer in {self.to.timeout:g} seconds. Look at its log, or "
                f"choose a smaller model. To wait longer, set {TIMEOUT} in the course's .env."
            )
        if status is None:
            raise FinalRefusal(
                f"{server} gave no answer ({failure.message}). Check that it is running, and "
                f"that this is its address.{way_out}"
            )
        if status == 401:
            variable = "OPENAI_API_KEY" if self.to.name.startswith("openai:") else SERVER_KEY
            raise FinalRefusal(
                f"{server} wants a key, or does not accept this one. Set {variable} in the same "
                "place as the address: both in the course's .env, or both in the environment."
            )
        if status == 404:
            raise FinalRefusal(
                f"{server} has no model {self.to.name.partition(':')[2]}, or no chat API at this "
                f"address ({failure.message}). go_live() lists the models that a server has."
            )
        if status in (429, 502, 503):
            return self.retry(f"{server} is busy, or is still loading the model", failure)
        raise self.refusal(server, failure)

    def _tokens(self, part: str | None = None) -> int:
        return sum(piece.tokens for piece in self.pieces if part in (None, piece.part))
