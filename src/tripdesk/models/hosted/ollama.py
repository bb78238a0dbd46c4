"""A real `ChatOllama`, with a context that a deep agent fits in, and that is never cut to fit."""

import json
from functools import partial
from typing import Any

import httpx
import ollama
from langchain_ollama import ChatOllama

from tripdesk.models.hosted import settings
from tripdesk.models.hosted.meter import guards
from tripdesk.models.hosted.retrying import Retrying
from tripdesk.models.hosted.server_recovery import ServerRecovery
from tripdesk.models.hosted.servers import CONNECT_TIMEOUT, REPLY_TOKENS, Server

CONTEXT_TOKENS = 16_384
"""Ollama's own default is 4,096 on most laptops."""


class OllamaModel(Retrying, ChatOllama):
    def _chat_params(self, *request: Any, **options: Any) -> dict[str, Any]:
        """Keep any reasoning, but do not demand it: Ollama refuses that for most models."""
        return super()._chat_params(*request, **options) | {"think": options.get("reasoning")}


def ollama_model(name: str, server: Server, trial: bool) -> OllamaModel:
    to = server.endpoint(name, (ollama.ResponseError, httpx.TransportError, ConnectionError), trial)
    return OllamaModel(
        model=name.partition(":")[2],
        base_url=server.root,
        temperature=0,
        reasoning=True,
        num_ctx=int(settings.number("OLLAMA_CONTEXT_LENGTH", CONTEXT_TOKENS)),
        num_predict=REPLY_TOKENS,
        client_kwargs={
            "auth": partial(_uncut, server),
            "timeout": httpx.Timeout(to.timeout, connect=CONNECT_TIMEOUT),
            "trust_env": not server.on_this_computer,
        },
        callbacks=guards(name),
        recovery=partial(ServerRecovery, to),
    )


def _uncut(server: Server, request: httpx.Request) -> httpx.Request:
    """Have Ollama refuse a request that is too long. Its Python client has no option for this.

    httpx lets an `auth` function replace each request, so the key is added here too.
    """
    body = json.loads(request.content) | {"truncate": False, "shift": False}
    return httpx.Request(
        "POST", request.url, json=body, headers=server.headers(), extensions=request.extensions
    )
