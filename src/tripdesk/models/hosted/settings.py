"""Keys, addresses and the choice of model: from the environment, or the course folder's `.env`.

The key is never copied into the environment, so no subprocess inherits it from here.
"""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dotenv import set_key, unset_key
from dotenv.parser import parse_stream
from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.paths import enclosing_course

KEY = "GROQ_API_KEY"
MODEL = "TRIPDESK_MODEL"
LOCAL = "local"
"""The provider of a model on the server at `TRIPDESK_SERVER`. `go_live()` writes both."""
SERVER = "TRIPDESK_SERVER"
SERVER_KEY = "TRIPDESK_SERVER_API_KEY"
TIMEOUT = "TRIPDESK_TIMEOUT"

_ADDRESS = r"(?:OPENAI|ANTHROPIC|GROQ)_(?:BASE_URL|API_BASE|API_URL)|OLLAMA_HOST"
_DECIDING = rf"{KEY}|{MODEL}|{SERVER}|{_ADDRESS}"
"""The settings that decide where a request goes. A mistake in one must not pass unnoticed."""
_MEANT = re.compile(rf"\b({_DECIDING})\b|\bgsk_", re.IGNORECASE)


def env_file() -> Path:
    return (enclosing_course() or Path.cwd()) / ".env"


def saved(path: Path | None = None) -> dict[str, str]:
    if not (path := path or env_file()).is_file():
        return {}
    try:
        with path.open(encoding="utf-8-sig") as stream:
            lines = list(parse_stream(stream))
    except UnicodeDecodeError:
        lines = None  # The error holds the file's bytes, so it must not become a context.
    except OSError as error:
        raise TripDeskError(f"The course's .env cannot be read: {error.strerror}.") from None
    if lines is None:
        raise TripDeskError("The course's .env is not UTF-8. Save it again as UTF-8, or delete it.")
    for line in lines:
        readable = line.value is not None and re.fullmatch(_DECIDING, line.key or "")
        if not readable and _MEANT.search(line.original.string if line.error else line.key or ""):
            raise TripDeskError(
                "A key, a model or an address in the course's .env is not written as a setting. "
                f"Give each a line of its own, exactly as NAME=value, such as {KEY}=your-key."
            )
    values = {line.key: line.value for line in lines}
    return {name: value.strip() for name, value in values.items() if name and value}


def exported(name: str) -> str:
    return os.environ.get(name, "").strip()


def setting(*names: str) -> str:
    """The first of these variables that is set. The environment comes before `.env`."""
    return next(filter(None, map(exported, names)), "") or next(
        filter(None, map(saved().get, names)), ""
    )


def number(name: str, default: float) -> float:
    try:
        value = float(setting(name) or default)
    except ValueError:
        value = 0
    if not 0 < value < math.inf:
        raise TripDeskError(f"{name} must be a number above 0.")
    return value


def timeout(default: float) -> float:
    return number(TIMEOUT, default)


@contextmanager
def in_environment() -> Iterator[None]:
    """Let a provider's library read `.env` during this block, but not its Groq key or tracing."""
    withheld = (KEY, "LANGSMITH_", "LANGCHAIN_")
    added = {n: v for n, v in saved().items() if not n.startswith(withheld) and not exported(n)}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


@dataclass(frozen=True)
class SavedKey:
    """A Groq key that came from `.env`, where any notebook can later remove it."""

    key: SecretStr
    path: Path

    @classmethod
    def holding(cls, key: SecretStr) -> "SavedKey | None":
        return None if exported(KEY) else cls(key, env_file())

    def is_gone(self) -> bool:
        return SecretStr(saved(self.path).get(KEY, "")) != self.key


def groq_key() -> SecretStr:
    return SecretStr(setting(KEY))


def require_well_formed(key: SecretStr) -> None:
    """An HTTP library would refuse such a key too, but would quote it in doing so."""
    if not key:
        raise TripDeskError(f"A Groq model needs {KEY}. Give your key to go_live() in lesson 00.")
    if not re.fullmatch(r"[\w.-]{1,500}", key.get_secret_value(), re.ASCII):
        raise TripDeskError(
            f"{KEY} holds a space or a character that no key has. Copy the key alone, afresh."
        )


def save(name: str, value: SecretStr | None) -> None:
    """Set or remove one line of `.env`, which git ignores and only its owner can read."""
    path, present = env_file(), name in saved()
    if value is None and not present:
        return
    try:
        _ignore_in_git(path)
        path.touch(mode=0o600)
        path.chmod(0o600)
        if value is None:
            unset_key(path, name, encoding="utf-8")
        else:
            set_key(path, name, value.get_secret_value(), encoding="utf-8")
    except OSError as error:
        raise TripDeskError(f"The course's .env cannot be written: {error.strerror}.") from None


def _ignore_in_git(path: Path) -> None:
    with path.with_name(".gitignore").open("a+b") as file:
        file.seek(0)
        if b".env" not in (rules := file.read()).splitlines():
            file.write(b"\n.env\n" if rules else b".env\n")
