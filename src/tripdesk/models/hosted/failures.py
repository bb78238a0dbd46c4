"""How a request to a model's server can fail."""

from dataclasses import dataclass

from langchain_core.exceptions import ContextOverflowError
from pydantic import SecretStr

from tripdesk.errors import TripDeskError


class FinalRefusal(TripDeskError):
    """Asking again now cannot help, so a batch of requests should stop too."""


class DayLimit(FinalRefusal):
    """The key is good, but its allowance is spent for now."""


class Overflow(TripDeskError, ContextOverflowError):
    """The request does not fit the model's context. deepagents catches this, and summarises."""


class BadReply(Exception):
    """A reply with a good HTTP status that is not a whole answer."""

    def __init__(self, message: str, code: str = "") -> None:
        self.body = {"message": message, "code": code}


@dataclass(frozen=True)
class Failure:
    """The facts of an error. The error itself is not kept: it holds the request, with the key."""

    status: int | None
    """None if the connection failed, or if the reply began well."""
    message: str
    code: str = ""
    retry_after: str = ""

    @classmethod
    def of(cls, error: Exception, key: SecretStr) -> "Failure":
        body = getattr(error, "body", None)
        body = body.get("error", body) if isinstance(body, dict) else None
        body = body if isinstance(body, dict) else {}
        text = str(body.get("message") or getattr(error, "error", error))
        if key:
            text = text.replace(key.get_secret_value(), "[key]")
        status = getattr(error, "status_code", None) or body.get("status_code") or 0
        headers = getattr(getattr(error, "response", None), "headers", {})
        return cls(
            status if status > 0 else None,
            " ".join(text.split())[:400].rstrip("."),
            str(body.get("code") or ""),
            headers.get("retry-after", ""),
        )
