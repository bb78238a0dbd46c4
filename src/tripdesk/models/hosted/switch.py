"""Going live on Groq, and going back."""

from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.models.choose import DEFAULT_HOSTED, PRACTICE
from tripdesk.models.hosted import settings
from tripdesk.models.hosted.failures import DayLimit
from tripdesk.models.hosted.meter import Meter
from tripdesk.models.hosted.settings import KEY, MODEL


def use_key(key: SecretStr) -> str:
    """Try a key with one short request, and keep it if it works. Returns any caveat."""
    from tripdesk.models.hosted.groq import groq_model

    if settings.exported(KEY) not in ("", key.get_secret_value()):
        raise TripDeskError(
            f"Another {KEY} is set in the environment, and would be used instead. "
            "Remove it there and start JupyterLab again."
        )
    on_groq = settings.setting(MODEL).startswith("groq:")
    name, caveat = settings.setting(MODEL) if on_groq else DEFAULT_HOSTED, ""
    try:
        groq_model(name.removeprefix("groq:"), key, [Meter(name)]).invoke("Say OK.")
    except DayLimit as limit:
        caveat = str(limit)
    settings.save(KEY, key)
    if not on_groq:
        use_groq()
    return caveat


def use_groq() -> None:
    settings.save(MODEL, None)


def use_practice() -> None:
    """The key stays, for another day."""
    settings.save(MODEL, SecretStr(PRACTICE))


def forget_key() -> None:
    settings.save(KEY, None)
