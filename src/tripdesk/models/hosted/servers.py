"""A server that the learner runs: its address, its models, and the class that speaks to it."""

import ipaddress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import httpx
from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.models.hosted import settings
from tripdesk.models.hosted.recovery import Endpoint

OLLAMA_PORT = 11434
USUAL_ADDRESSES = {
    "Ollama": f"http://127.0.0.1:{OLLAMA_PORT}",
    "LM Studio": "http://127.0.0.1:1234",
    "llama.cpp": "http://127.0.0.1:8080",
}
TIMEOUT, TRIAL_TIMEOUT = 600, 120
"""Seconds. A laptop can need minutes for a long request, and has to load the model first."""
CONNECT_TIMEOUT = 5
REPLY_TOKENS = 4_096
"""The cap on a reply. A small model can repeat itself without end."""


@dataclass(frozen=True)
class Server:
    url: str
    """The base of its OpenAI-style API, which usually ends in /v1."""
    key: SecretStr = field(default_factory=lambda: SecretStr(""))

    @property
    def root(self) -> str:
        return self.url.removesuffix("/v1")

    @property
    def on_this_computer(self) -> bool:
        """If so, requests go to it directly, and not through a proxy that the environment names."""
        host = urlsplit(self.url).hostname or ""
        try:
            return ipaddress.ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    def is_ollama(self) -> bool:
        try:
            return self._get(self.root, timeout=2).text == "Ollama is running"
        except httpx.HTTPError:
            return False

    def models(self) -> list[str]:
        server = f"The server at {self.url}"
        try:
            reply = self._get(f"{self.url}/models", timeout=CONNECT_TIMEOUT)
            if reply.status_code == 401:
                raise TripDeskError(
                    f"{server} wants a key. Put it in the course's .env as {settings.SERVER_KEY}."
                )
            names = [str(model["id"]) for model in reply.raise_for_status().json()["data"] or []]
        except httpx.TransportError:
            raise TripDeskError(
                f"{server} did not answer. Check that it is running, and that this is its address."
            ) from None
        except httpx.HTTPStatusError as error:
            status = error.response.status_code
            raise TripDeskError(f"{server} did not list its models (error {status}).") from None
        except (ValueError, KeyError, TypeError):
            raise TripDeskError(f"{server} answered, but not with a list of models.") from None
        if not names:
            raise TripDeskError(f"{server} has no models. Download or load one there first.")
        return sorted(names)

    def _get(self, url: str, timeout: float) -> httpx.Response:
        return httpx.get(
            url, headers=self.headers(), timeout=timeout, trust_env=not self.on_this_computer
        )

    def headers(self) -> dict[str, str]:
        return {"authorization": f"Bearer {self.key.get_secret_value()}"} if self.key else {}

    def endpoint(self, name: str, errors: tuple[type[Exception], ...], trial: bool) -> Endpoint:
        timeout = settings.timeout(TRIAL_TIMEOUT if trial else TIMEOUT)
        return Endpoint(name, self.key, timeout, errors, self.root, trial)


def server_at(address: str, source: str = "The address", *, port: int | None = None) -> Server:
    """The server at an address as people write it. `port` is for one with no scheme and no port."""
    address = address.strip()
    try:
        url = httpx.URL(address if "://" in address else f"http://{address}")
        if "://" not in address and urlsplit(f"//{address}").port is None:
            url = url.copy_with(port=port)
    except (httpx.InvalidURL, ValueError):
        url = httpx.URL()
    if url.host in ("0.0.0.0", "::") or (not url.host and url.port):  # Where a server listens.
        url = url.copy_with(host="127.0.0.1", scheme=url.scheme or "http")
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or " " in address:
        # Not quoted back: it may hold a password.
        raise TripDeskError(
            f"{source} must be like http://127.0.0.1:8080/v1, with no user name or password."
        )
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return Server(str(url.copy_with(path=path or "/v1")))


def of_provider(provider: str) -> Server | None:
    """The server that the settings give for this provider. None for a provider's own service."""
    if provider == settings.LOCAL:
        if not (address := settings.setting(settings.SERVER)):
            raise TripDeskError(
                f"A `{provider}:` model needs its server's address in {settings.SERVER}. "
                "Choose the model in go_live(), in lesson 00."
            )
        return typed_server(address)
    if provider == "ollama":
        return ollama_server()
    return _openai_server() if provider == "openai" else None


def typed_server(address: str) -> Server:
    """The server at an address from `go_live()`. It is never sent another provider's key."""
    return _with_key(server_at(address), settings.setting(settings.SERVER_KEY))


def ollama_server() -> Server:
    address = settings.setting("OLLAMA_HOST") or USUAL_ADDRESSES["Ollama"]
    server = server_at(address, "OLLAMA_HOST", port=OLLAMA_PORT)
    return _with_key(server, settings.setting("OLLAMA_API_KEY"))


def _openai_server() -> Server | None:
    """None if no address is set, which means OpenAI itself."""
    variables = ("OPENAI_API_BASE", "OPENAI_BASE_URL")
    if not (address := settings.setting(*variables)):
        return None
    # A key in the environment is not meant for an address that only `.env` gives.
    exported = any(map(settings.exported, variables))
    key = settings.setting("OPENAI_API_KEY") if exported else settings.saved().get("OPENAI_API_KEY")
    return _with_key(server_at(address, "OPENAI_BASE_URL"), key or "")


def _with_key(server: Server, key: str) -> Server:
    if not (key.isascii() and key.isprintable()):  # An HTTP library would quote it in its error.
        raise TripDeskError("The server's key holds a character that no key has. Copy it again.")
    return Server(server.url, SecretStr(key))


def server_model(name: str, server: Server, *, trial: bool = False) -> BaseChatModel:
    """The model called `provider:model` on this server."""
    # Ollama's OpenAI-style API cuts a long request without a word, so its own API is used.
    if name.startswith("ollama:") or (server.url.startswith("http:") and server.is_ollama()):
        from tripdesk.models.hosted.ollama import ollama_model

        return ollama_model(name, server, trial)
    from tripdesk.models.hosted.openai import openai_model

    return openai_model(name, server, trial)
