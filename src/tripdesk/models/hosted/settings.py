"""The learner's key and choice of model: from the environment, or the course folder's `.env`.

The key is never copied into the environment, so no subprocess inherits it from here.
"""

import os
import re
from pathlib import Path

from dotenv import set_key, unset_key
from dotenv.parser import parse_stream
from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.paths import enclosing_course

KEY = "GROQ_API_KEY"
MODEL = "TRIPDESK_MODEL"

_MEANT = re.compile(rf"\b({KEY}|{MODEL})\b|\bgsk_", re.IGNORECASE)


def env_file() -> Path:
    return (enclosing_course() or Path.cwd()) / ".env"


def saved() -> dict[str, str]:
    if not (path := env_file()).is_file():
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
    others = (line for line in lines if line.key not in (KEY, MODEL))
    if any(_MEANT.search(n.original.string if n.error else n.key or "") for n in others):
        raise TripDeskError(
            "A key or a model in the course's .env is not written as a setting. Give each a line "
            f"of its own, exactly as {KEY}=your-key or {MODEL}=provider:model."
        )
    values = {line.key: line.value for line in lines}
    return {name: value.strip() for name, value in values.items() if name and value}


def exported(name: str) -> str:
    return os.environ.get(name, "").strip()


def setting(name: str) -> str:
    return exported(name) or saved().get(name, "")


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
