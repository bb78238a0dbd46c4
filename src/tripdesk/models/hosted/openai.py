"""A real `ChatOpenAI`, on any server that speaks OpenAI's chat API."""

from functools import partial
from typing import Any

import httpx2
import openai
from langchain_core.language_models import LangSmithParams
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from tripdesk.models.hosted.meter import guards
from tripdesk.models.hosted.retrying import Retrying
from tripdesk.models.hosted.server_recovery import ServerRecovery
from tripdesk.models.hosted.servers import CONNECT_TIMEOUT, REPLY_TOKENS, Server
from tripdesk.models.hosted.settings import LOCAL


class OpenAIStyleModel(Retrying, ChatOpenAI):
    provider: str

    def _get_ls_params(self, stop: list[str] | None = None, **kwargs: Any) -> LangSmithParams:
        """The X-ray takes a model's name from here."""
        return {**super()._get_ls_params(stop, **kwargs), "ls_provider": self.provider}


def openai_model(name: str, server: Server, trial: bool) -> OpenAIStyleModel:
    provider, _, model = name.partition(":")
    to = server.endpoint(name, (openai.APIError, httpx2.TransportError), trial)
    direct: dict[str, Any] = {}
    if server.on_this_computer:
        direct = {
            "http_client": httpx2.Client(trust_env=False),
            "http_async_client": httpx2.AsyncClient(trust_env=False),
            "openai_proxy": None,
            "max_completion_tokens": REPLY_TOKENS,
        }
    chat = OpenAIStyleModel(
        provider=provider,
        model=model,
        base_url=server.url,
        api_key=server.key or SecretStr("none"),  # Given no key, it would send OPENAI_API_KEY.
        use_responses_api=False,
        stream_usage=True,
        stream_chunk_timeout=None,
        max_retries=0,
        timeout=(CONNECT_TIMEOUT, to.timeout, to.timeout, to.timeout),
        callbacks=guards(name),
        recovery=partial(ServerRecovery, to),
        **direct,
    )
    # A model with no profile may be a provider's newest, and many of those reject a temperature.
    if (chat.profile or {}).get("temperature", server.on_this_computer or provider == LOCAL):
        chat.temperature = 0
    return chat
