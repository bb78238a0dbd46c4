"""The retry loop, in the four forms that a LangChain chat model has. `recovery` decides."""

from asyncio import sleep as async_sleep
from collections.abc import AsyncIterator, Callable, Iterator
from time import sleep
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage
from langchain_core.outputs import ChatGenerationChunk, ChatResult
from pydantic import Field

from tripdesk.models.hosted.failures import BadReply
from tripdesk.models.hosted.recovery import Recovery

Messages = list[BaseMessage]


class Retrying(BaseChatModel):
    """Goes in front of a provider's class, as in `class Model(Retrying, ChatGroq)`."""

    recovery: Callable[[Messages, dict[str, Any]], Recovery] = Field(exclude=True, repr=False)

    @property
    def _provider(self) -> Any:
        return cast(Any, super())

    def _generate(
        self, messages: Messages, stop: Any = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        request = self.recovery(messages, options)
        while True:
            with request.attempt():
                result = self._provider._generate(request.messages, stop, **request.options)
                return request.accept(result)
            for _ in request.pause().countdown():
                sleep(1)

    async def _agenerate(
        self, messages: Messages, stop: Any = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        request = self.recovery(messages, options)
        while True:
            with request.attempt():
                result = await self._provider._agenerate(request.messages, stop, **request.options)
                return request.accept(result)
            for _ in request.pause().countdown():
                await async_sleep(1)

    def _stream(
        self, messages: Messages, stop: Any = None, run_manager: Any = None, **options: Any
    ) -> Iterator[ChatGenerationChunk]:
        request = self.recovery(messages, options)
        while True:
            with request.attempt():
                for chunk in self._provider._stream(request.messages, stop, **request.options):
                    yield from request.release(chunk)
                yield from request.release_rest()
                return
            for _ in request.pause().countdown():
                sleep(1)

    async def _astream(
        self, messages: Messages, stop: Any = None, run_manager: Any = None, **options: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        request = self.recovery(messages, options)
        while True:
            with request.attempt():
                async for new in self._provider._astream(request.messages, stop, **request.options):
                    for chunk in request.release(new):
                        yield chunk
                for chunk in request.release_rest():
                    yield chunk
                return
            for _ in request.pause().countdown():
                await async_sleep(1)

    def _create_chat_result(self, *reply: Any) -> ChatResult:
        try:
            result: ChatResult = self._provider._create_chat_result(*reply)
            if result.generations:
                return result
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        raise BadReply("the reply was not a model's answer; a proxy or another program sent it")
