"""Removing secrets from what a user hands on: an export, or a saved run. See docs/formats.md.

The Kingfisher scanner finds them, offline. It is never asked to check a key with its provider.
"""

import html
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from kingfisher_sdk import Rules, Scanner

REMOVED = "KEY-REMOVED"
MOST_REMEMBERED = 200
"""So many secrets are also looked for where nothing marks them as secrets."""

# PARTITION_KEY and page_token often name no secret. The second kind of name nearly always does.
_MAYBE_SECRET = re.compile(r"(?i)(key|token|pwd|credential)$")
_SURELY_SECRET = re.compile(
    r"(?i:secret|passw(or)?d|passphrase|_pass|(api|access|auth|private|secret)[_-]?(key|token))$"
    r"|_TOKEN$"
)
_WORD = re.compile(r"([a-z]{,14}([A-Z][a-z]{2,14}){,6}|[A-Z]{,14})\d{,4}")
_PLACEHOLDER = re.compile(r"[$%]?[{<(\[].*|\$[A-Z_]+|.*\{\w+\}.*|[*.x]+|.*\.\.\.|[A-Z]+(_[A-Z]+)+")
_CODE = re.compile(r"[\w.]+[(\[].*|[A-Za-z_]+(\.[A-Za-z_]\w*)*|[a-z]+(_[a-z]+\d?)+")
_LOOSE_RULES = {"tripdesk.provider", "tripdesk.authorization"}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def redact(value: Any, folder: Path | None = None) -> Any:
    """A string, or JSON data, with its secrets removed. `folder` is where to look for .env."""
    redactor = Redactor(env_files_above(folder or Path.cwd()))
    redactor.learn(value)
    return redactor.clean(value)


def env_files_above(folder: Path) -> list[Path]:
    place = folder.resolve()
    return [each / ".env" for each in (place, *place.parents)]


class Redactor:
    """Call `learn` on everything first, so that a secret found in one place is removed in all.

    A value that stands in the `public` text is no secret, unless it looks random.
    """

    def __init__(self, env_files: Iterable[Path] = (), public: str = "") -> None:
        self._is_public = cache(lambda value: not _looks_random(value) and value in public)
        self._known: set[str] = set()
        settings: list[tuple[str, str | None]] = list(os.environ.items())
        for path in env_files:
            if os.access(path, os.R_OK) and path.is_file():
                with path.open(encoding="utf-8-sig", errors="replace") as stream:
                    settings += dotenv_values(stream=stream, interpolate=False).items()
        for name, setting in settings:
            value = (setting or "").strip()
            if _is_named_secret(name, value):
                self._remember(value)
            if "://" in value:
                self.learn(value)

    def learn(self, value: Any) -> None:
        for text in _strings(value):
            # In a saved output, colour codes or HTML may stand between a name and its value.
            for form in {text, html.unescape(_COLOUR_CODE.sub("", text))}:
                for _, _, secret in self._scan(_encoded(form)):
                    if len(self._known) < MOST_REMEMBERED:
                        self._remember(secret)

    def clean(self, value: Any) -> Any:
        """`value`, a string or JSON data, with each secret replaced."""
        match value:
            case str():
                return self.clean_text(value)[0]
            case list() | tuple():
                return [self.clean(item) for item in value]
            case dict():
                return {
                    self.clean(key): REMOVED if self._is_entry(key, item) else self.clean(item)
                    for key, item in value.items()
                }
        return value

    def clean_text(self, text: str) -> tuple[str, list[int]]:
        """`text` with each secret replaced, and the numbers of the lines on which they stood."""
        content = _encoded(text)
        spans = [(start, end) for start, end, _ in self._scan(content)]
        for secret in self._known:
            if secret in text:
                spans += [each.span() for each in re.finditer(re.escape(_encoded(secret)), content)]
        parts, lines, line, at = [], set(), 1, 0
        for start, end in sorted(spans):
            if start >= at:
                parts += [content[at:start], REMOVED.encode()]
                line += content.count(b"\n", at, start)
                lines.add(line)
            line += content.count(b"\n", max(start, at), end)
            at = max(at, end)
        return b"".join([*parts, content[at:]]).decode("utf-8", "surrogatepass"), sorted(lines)

    def _scan(self, content: bytes) -> Iterator[tuple[int, int, str]]:
        """The start, end and text of each secret that the scanner finds."""
        for finding in _scanner().scan(content):
            found, secret = finding.captures, finding.secret
            if not finding.visible or secret == REMOVED or _PLACEHOLDER.fullmatch(secret):
                continue
            if "name" in found and not _is_assigned_secret(found, secret):
                continue
            if finding.rule_id in _LOOSE_RULES and not _looks_random(secret):
                continue
            if not self._is_public(secret):
                yield finding.location["start_offset"], finding.location["end_offset"], secret

    def _remember(self, secret: str) -> None:
        # Removing a short value or a plain word everywhere would damage ordinary text.
        plain = len(secret) < 8 or (secret.isalpha() and _WORD.fullmatch(secret))
        if not plain and not self._is_public(secret):
            self._known.add(secret)

    def _is_entry(self, name: object, value: object) -> bool:
        if not (isinstance(name, str) and isinstance(value, str)):
            return False
        return _is_named_secret(name, value) and not self._is_public(value)


@cache
def _scanner() -> Scanner:
    rules = Rules([Path(__file__).with_name("secret_rules.yaml")], confidence="low")
    return Scanner(rules, min_entropy=0)


def _is_named_secret(name: str, value: str) -> bool:
    if len(value) < 4 or _PLACEHOLDER.fullmatch(value):
        return False
    if _SURELY_SECRET.search(name):
        return " " not in value or "pass" in name.lower()
    return bool(_MAYBE_SECRET.search(name)) and _looks_random(value)


def _is_assigned_secret(found: dict[str, str], value: str) -> bool:
    """Judge a match of our rules, which may also be code or two items of a list."""
    name = found["name"]
    if "quote" not in found and _CODE.fullmatch(value) and not _is_one_random_word(value):
        return False
    if "argument" in found and not name.isupper() and not _looks_random(value):
        return False
    return _is_named_secret(name, value)


def _is_one_random_word(value: str) -> bool:
    return value.isalnum() and _looks_random(value)


def _looks_random(value: str) -> bool:
    """Long, and not made of words and numbers as a name, a path or a date is."""
    if len(value) < 16 or " " in value:
        return False
    return not all(map(_WORD.fullmatch, re.split(r"[\W_]", value)))


def _strings(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list() | tuple():
            for item in value:
                yield from _strings(item)
        case dict():
            for name, item in value.items():
                yield from _strings(f'{name}: "{item}"' if isinstance(item, str) else item)


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
