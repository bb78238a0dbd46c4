"""Which model a lesson runs on."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from langchain_core.language_models import BaseChatModel

from tripdesk.errors import TripDeskError
from tripdesk.models.hosted import settings
from tripdesk.models.hosted.meter import guards
from tripdesk.models.practice import PracticeModel

PRACTICE = "practice"
DEFAULT_HOSTED = "groq:openai/gpt-oss-120b"

_practice_only = ContextVar("practice_only", default=False)


@contextmanager
def practice_only() -> Iterator[None]:
    """Inside this block, `get_model()` returns the practice model, whatever is set or asked."""
    token = _practice_only.set(True)
    try:
        yield
    finally:
        _practice_only.reset(token)


def chosen() -> str:
    """`TRIPDESK_MODEL` if it is set; else Groq if there is a key; else the practice model."""
    return settings.setting(settings.MODEL) or (DEFAULT_HOSTED if settings.groq_key() else PRACTICE)


def get_model(name: str | None = None) -> BaseChatModel:
    """The model called `name`, `"practice"` or `"provider:model"`. By default, the chosen one."""
    if not isinstance(name, str | None):
        raise TripDeskError(f'get_model() takes a name, such as "{DEFAULT_HOSTED}".')
    name = PRACTICE if _practice_only.get() else name or chosen()
    if name == PRACTICE:
        return PracticeModel()
    provider, _, model = name.partition(":")
    if not provider or not model:
        # Not quoted back: it may be a key that was pasted in the wrong place.
        raise TripDeskError(
            f"A model's name ({settings.MODEL}) is `practice`, or a provider and a model "
            f"with a colon between, such as {DEFAULT_HOSTED}."
        )
    return _language_model(provider.lower(), model)


def _language_model(provider: str, model: str) -> BaseChatModel:
    """Each provider's library is slow to import, so only the one that is needed is."""
    if provider == "groq":
        from tripdesk.models.hosted.groq import groq_model

        return groq_model(model, settings.groq_key())
    from tripdesk.models.hosted import servers

    if server := servers.of_provider(provider):
        return servers.server_model(f"{provider}:{model}", server)
    return _other(provider, model)


def _other(provider: str, model: str) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    name = f"{provider}:{model}"
    try:
        with settings.in_environment():
            chat = init_chat_model(model, model_provider=provider, callbacks=guards(name))
            # Many new models reject a temperature, and the newest have no profile yet.
            if (chat.profile or {}).get("temperature"):
                return init_chat_model(
                    model, model_provider=provider, callbacks=guards(name), temperature=0
                )
            return chat
    except ImportError as error:
        raise TripDeskError(
            f"{name} ({settings.MODEL}) needs a package that is not installed. {error}. "
            "Install it in the environment that runs the course."
        ) from None
    except Exception as error:  # Each provider has exceptions of its own.
        reason = " ".join(str(error).split())
        raise TripDeskError(f"{name} ({settings.MODEL}) cannot be set up: {reason}") from None
