"""A real `ChatGroq` that waits, retries and explains."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import groq
import httpx
from groq.types.chat import ChatCompletionChunk
from langchain_core.messages import BaseMessage
from langchain_groq import ChatGroq
from pydantic import SecretStr

from tripdesk.models.hosted import settings
from tripdesk.models.hosted.failures import BadReply
from tripdesk.models.hosted.groq_recovery import GroqRecovery
from tripdesk.models.hosted.meter import guards
from tripdesk.models.hosted.recovery import Endpoint
from tripdesk.models.hosted.retrying import Retrying

TIMEOUT, TRIAL_TIMEOUT = 60, 15
"""Seconds. ChatGroq's default switches off the SDK's own limit, and would wait for ever."""


class GroqModel(Retrying, ChatGroq):
    def _create_message_dicts(
        self, messages: list[BaseMessage], stop: list[str] | None
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """Send gpt-oss its reasoning since its last answer, as its makers advise."""
        dicts, params = super()._create_message_dicts(messages, stop)
        for message, sent in zip(reversed(messages), reversed(dicts), strict=True):
            if "gpt-oss" not in self.model or (message.type == "ai" and "tool_calls" not in sent):
                break
            if reasoning := message.additional_kwargs.get("reasoning_content"):
                sent["reasoning"] = reasoning
        return dicts, params


def groq_model(model: str, key: SecretStr, *, trial: bool = False) -> GroqModel:
    settings.require_well_formed(key)
    # The SDK lets httpx's errors through once a stream has begun.
    errors = (groq.APIError, httpx.TransportError)
    timeout = TRIAL_TIMEOUT if trial else settings.timeout(TIMEOUT)
    to = Endpoint(f"groq:{model}", key, timeout, errors, trial=trial)
    chat = GroqModel(
        model=model,
        api_key=key,
        base_url=settings.setting("GROQ_API_BASE", "GROQ_BASE_URL") or None,
        temperature=0,
        # More reasoning would soon use up the free tier's minute.
        reasoning_effort="low" if "gpt-oss" in model else None,
        max_retries=0,
        timeout=timeout,
        callbacks=guards(to.name),
        recovery=partial(GroqRecovery, to, None if trial else settings.SavedKey.holding(key)),
    )
    chat.client, chat.async_client = _Client(chat.client), _AsyncClient(chat.async_client)
    return chat


def _checked(chunk: ChatCompletionChunk) -> ChatCompletionChunk:
    """ChatGroq ignores this error, so a stream that Groq stopped early could look whole."""
    if chunk.x_groq and chunk.x_groq.error:
        raise BadReply(chunk.x_groq.error)
    return chunk


@dataclass(frozen=True)
class _Client:
    sdk: Any

    def create(self, **request: Any) -> Any:
        reply = self.sdk.create(**request)
        return map(_checked, reply) if request.get("stream") else reply


@dataclass(frozen=True)
class _AsyncClient:
    sdk: Any

    async def create(self, **request: Any) -> AsyncIterator[ChatCompletionChunk] | Any:
        reply = await self.sdk.create(**request)
        return (_checked(chunk) async for chunk in reply) if request.get("stream") else reply
