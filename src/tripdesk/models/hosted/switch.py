"""Going live, on Groq or on the learner's own server, and going back."""

from pydantic import SecretStr

from tripdesk.desk.travel import SYSTEM_PROMPT, search_travel
from tripdesk.errors import TripDeskError
from tripdesk.models.choose import DEFAULT_HOSTED, PRACTICE
from tripdesk.models.hosted import settings
from tripdesk.models.hosted.failures import DayLimit
from tripdesk.models.hosted.servers import server_model, typed_server
from tripdesk.models.hosted.settings import KEY, LOCAL, MODEL, SERVER


def use_key(key: SecretStr) -> str:
    """Try a key with one short request, and keep it if it works. Returns any caveat."""
    from tripdesk.models.hosted.groq import groq_model

    _require_not_overruled(KEY, key)
    on_groq = settings.setting(MODEL).startswith("groq:")
    name, caveat = settings.setting(MODEL) if on_groq else DEFAULT_HOSTED, ""
    try:
        groq_model(name.removeprefix("groq:"), key, trial=True).invoke("Say OK.")
    except DayLimit as limit:
        caveat = str(limit)
    settings.save(KEY, key)
    if not on_groq:
        use_groq()
    return caveat


def use_server(address: str, model: str) -> None:
    """Choose a model on a server, if one short request shows that it can call a tool."""
    server, name = typed_server(address), f"{LOCAL}:{model}"
    if settings.exported(SERVER) and typed_server(settings.exported(SERVER)) != server:
        _require_not_overruled(SERVER, SecretStr(server.url))
    chat = server_model(name, server, trial=True).bind_tools([search_travel])
    reply = chat.invoke([("system", SYSTEM_PROMPT), ("user", "Plan two days in Paris.")])
    if not reply.tool_calls:
        raise TripDeskError(
            f"{model} was offered a search tool and asked for a plan, and did not call the tool. "
            "An agent needs tool calls. Choose a model that supports them, and start "
            "llama-server with `--jinja`."
        )
    settings.save(SERVER, SecretStr(server.url))
    settings.save(MODEL, SecretStr(name))


def _require_not_overruled(variable: str, value: SecretStr) -> None:
    if settings.exported(variable) not in ("", value.get_secret_value()):
        raise TripDeskError(
            f"Another {variable} is set in the environment, and would be used instead. "
            "Remove it there and start JupyterLab again."
        )


def use_groq() -> None:
    settings.save(MODEL, None)


def use_practice() -> None:
    """The key and the server's address stay, for another day."""
    settings.save(MODEL, SecretStr(PRACTICE))


def forget_key() -> None:
    settings.save(KEY, None)
    if settings.saved().get(MODEL, "").startswith("groq:") and not settings.groq_key():
        settings.save(MODEL, None)
