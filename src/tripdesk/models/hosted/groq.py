"""A real `ChatGroq`, whose SDK client is wrapped so that it waits, retries and explains."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from itertools import chain
from time import sleep
from typing import Any

import groq
import httpx
from groq.types.chat import ChatCompletion, ChatCompletionChunk
from langchain_core.callbacks import BaseCallbackHandler
from langchain_groq import ChatGroq
from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.models.hosted.recovery import Failure, Pause, Recovery
from tripdesk.models.hosted.settings import require_well_formed

TIMEOUT = 60
"""Seconds. ChatGroq's default switches off the SDK's own, and would wait for ever."""

async_sleep = asyncio.sleep


class _Broken(Exception):
    """A reply with a good status that is not a whole answer."""

    def __init__(self, message: str, code: str = "") -> None:
        self.body = {"message": message, "code": code}


# The SDK lets httpx's errors through once a stream has begun.
_FAILURES = (groq.APIError, httpx.TransportError, _Broken)


def groq_model(model: str, key: SecretStr, callbacks: list[BaseCallbackHandler]) -> ChatGroq:
    require_well_formed(key)
    chat = ChatGroq(
        model=model, api_key=key, temperature=0, max_retries=0, timeout=TIMEOUT, callbacks=callbacks
    )
    chat.client = _Client(chat.client, key)
    chat.async_client = _AsyncClient(chat.async_client, key)
    return chat


@dataclass(frozen=True)
class _Wrapper:
    sdk: Any
    key: SecretStr

    def failure(self, error: Exception) -> Failure:
        """The facts of an error, without the request that it holds, which holds the key."""
        body = getattr(error, "body", None)
        body = body.get("error", body) if isinstance(body, dict) else None
        body = body if isinstance(body, dict) else {}
        if body.get("code") == "context_length_exceeded":
            raise error  # ChatGroq turns this into deepagents' cue to summarise.
        text = str(body.get("message") or error).replace(self.key.get_secret_value(), "[key]")
        status, retry_after = body.get("status_code"), ""
        if isinstance(error, groq.APIStatusError):
            status, retry_after = error.status_code, error.response.headers.get("retry-after", "")
        message = " ".join(text.split())[:400].rstrip(".")
        return Failure(status, message, body.get("code") or "", retry_after)

    def cut_off(self, error: Exception) -> TripDeskError:
        reason = self.failure(error).message
        return TripDeskError(f"Groq's reply broke off part of the way ({reason}). Run it again.")


class _Client(_Wrapper):
    def create(self, **request: Any) -> Any:
        recovery = Recovery(_as_plain_text(request))
        while True:
            try:
                reply = self.sdk.create(**recovery.request)
                return self._begin(reply) if request.get("stream") else _whole(reply)
            except _FAILURES as error:
                failure = self.failure(error)
            for _ in _countdown(recovery.after(failure)):
                sleep(1)

    def _begin(self, stream: Any) -> Iterator[ChatCompletionChunk]:
        """Hold a stream back until its first words: till then, a failure can be retried unseen."""
        chunks, held = self._chunks(stream), []
        for chunk in chunks:
            held.append(chunk)
            if _speaks(chunk):
                break
        return chain(held, self._rest(chunks))

    def _chunks(self, stream: Any) -> Iterator[ChatCompletionChunk]:
        finished = False
        with stream:
            for chunk in stream:
                finished |= _finishes(chunk)
                yield chunk
        if not finished:
            raise _Broken("the stream ended early")

    def _rest(self, chunks: Iterator[ChatCompletionChunk]) -> Iterator[ChatCompletionChunk]:
        try:
            yield from chunks
        except _FAILURES as error:
            raise self.cut_off(error) from None


class _AsyncClient(_Wrapper):
    async def create(self, **request: Any) -> Any:
        recovery = Recovery(_as_plain_text(request))
        while True:
            try:
                reply = await self.sdk.create(**recovery.request)
                return await self._begin(reply) if request.get("stream") else _whole(reply)
            except _FAILURES as error:
                failure = self.failure(error)
            for _ in _countdown(recovery.after(failure)):
                await async_sleep(1)

    async def _begin(self, stream: Any) -> AsyncIterator[ChatCompletionChunk]:
        chunks, held = self._chunks(stream), []
        async for chunk in chunks:
            held.append(chunk)
            if _speaks(chunk):
                break
        return self._rest(held, chunks)

    async def _chunks(self, stream: Any) -> AsyncIterator[ChatCompletionChunk]:
        finished = False
        async with stream:
            async for chunk in stream:
                finished |= _finishes(chunk)
                yield chunk
        if not finished:
            raise _Broken("the stream ended early")

    async def _rest(
        self, held: list[ChatCompletionChunk], chunks: AsyncIterator[ChatCompletionChunk]
    ) -> AsyncIterator[ChatCompletionChunk]:
        for chunk in held:
            yield chunk
        try:
            async for chunk in chunks:
                yield chunk
        except _FAILURES as error:
            raise self.cut_off(error) from None


def _as_plain_text(request: dict[str, Any]) -> dict[str, Any]:
    """deepagents writes text as a list of blocks, which Groq has been known to refuse."""
    messages = []
    for message in request["messages"]:
        blocks = message.get("content")
        if isinstance(blocks, list) and all(isinstance(b, dict) and "text" in b for b in blocks):
            message = message | {"content": "".join(block["text"] for block in blocks)}
        messages.append(message)
    return request | {"messages": messages}


def _whole(reply: object) -> ChatCompletion:
    if not isinstance(reply, ChatCompletion) or not reply.choices:
        raise _Broken("the reply was not an answer from Groq; a proxy may be in the way")
    try:
        for call in reply.choices[0].message.tool_calls or []:
            json.loads(call.function.arguments or "{}")
    except ValueError:
        raise _Broken("its arguments are not JSON", "tool_use_failed") from None
    return reply


def _speaks(chunk: ChatCompletionChunk) -> bool:
    return any(choice.delta.content for choice in chunk.choices)


def _finishes(chunk: ChatCompletionChunk) -> bool:
    if chunk.x_groq and chunk.x_groq.error:  # ChatGroq would pass this off as a whole reply.
        raise _Broken(chunk.x_groq.error)
    return any(choice.finish_reason for choice in chunk.choices)


def _countdown(pause: Pause) -> Iterator[None]:
    """Yield once for each second to wait, rewriting one line to show how many are left."""
    for left in range(pause.seconds, 0, -1):
        print(f"\r{pause.reason}. Going on in {left} s. ", end="", file=sys.stderr, flush=True)
        yield
    outcome = f"Waited {pause.seconds} s." if pause.seconds else "Asking again."
    print(f"\r{pause.reason}. {outcome:<22}", file=sys.stderr, flush=True)
