"""Finding API keys in a learner's files, so that none leaves in an export."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from dotenv import dotenv_values

REMOVED = b"KEY-REMOVED"
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)
# In a notebook's JSON, a key at the start of a line follows the letter n of "\n".
_START = rb"(?:(?<![\w+/-])|(?<=\\[nt]))"
_SHAPES = re.compile(
    rb"(?:gsk_|lsv2_|github_pat_)\w{20,}"
    rb"|" + _START + rb"(?:sk-[\w-]{20,}|(?:hf|gh[pousr])_[A-Za-z0-9]{30,}|AIza[\w-]{35}(?![\w+/]))"
    rb"|-----BEGIN [A-Z ]*PRIVATE KEY-----(?s:.{0,8000}?)-----END [A-Z ]*PRIVATE KEY-----"
)
# Any provider's key, known by the name that it is given: SOME_API_KEY = "...".
_ASSIGNED = re.compile(
    rb"""((?:api[_-]?key|_token|_secret)[\\"'\] ]{0,5}[=:][\\"' ]{0,5})"""
    rb"(?=[\w-]{0,200}\d)[\w-]{20,}+(?![.(\[])",
    re.IGNORECASE,
)


def known_keys(env_files: Iterable[Path]) -> list[bytes]:
    """The secrets in the environment and in these .env files, whatever their shape."""
    settings: list[tuple[str, str | None]] = list(os.environ.items())
    for path in filter(Path.is_file, env_files):
        with path.open(encoding="utf-8-sig", errors="replace") as stream:
            settings += dotenv_values(stream=stream, interpolate=False).items()
    values = {(value or "").strip() for name, value in settings if _SECRET_NAME.search(name)}
    # A short value or a plain word is a setting, and removing it would damage ordinary text.
    secrets = (
        value for value in values if len(value) >= 8 and not re.fullmatch(r"[a-z]{,15}", value)
    )
    return sorted(map(os.fsencode, secrets), key=len, reverse=True)


def without_keys(content: bytes, known: list[bytes]) -> bytes:
    for key in known:
        content = content.replace(key, REMOVED)
    return _ASSIGNED.sub(rb"\1" + REMOVED, _SHAPES.sub(REMOVED, content))


def holds_key(content: bytes, known: list[bytes]) -> bool:
    """Also true of a key in UTF-16, as PowerShell writes it, which `without_keys` misses."""
    plain = content.replace(b"\0", b"")
    return without_keys(plain, known) != plain
