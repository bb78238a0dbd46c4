"""An append-only file of records, one JSON object a line, that many processes can share.

Each line stands alone and carries its format's version, so damage costs only the lines it touches.
"""

import atexit
import codecs
import contextlib
import json
import os
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from tripdesk.errors import TripDeskError

VERSION = 1
RETRY_SECONDS = 2
Record = dict[str, Any]

_unsaved: defaultdict[Path, list[Record]] = defaultdict(list)
_made_while_off: defaultdict[Path, list[Record]] = defaultdict(list)
_lock = threading.RLock()


def switched_off() -> bool:
    return os.environ.get("TRIPDESK_PROGRESS") == "off"


def append(path: Path, record: Record) -> None:
    """Add `record`. If the file cannot be written, it is kept in memory and tried again."""
    with _lock:
        waiting = _made_while_off if switched_off() else _unsaved
        waiting[path.resolve()].append({"version": VERSION, **record})
        _save_unsaved()
        if _unsaved:
            _keep_trying()


def _save_unsaved() -> None:
    with _lock:
        for path in list(_unsaved):
            with contextlib.suppress(OSError):
                write(path, _unsaved[path])
                del _unsaved[path]


@cache
def _keep_trying() -> None:
    def retry() -> None:
        while True:
            time.sleep(RETRY_SECONDS)
            _save_unsaved()

    threading.Thread(target=retry, daemon=True).start()
    atexit.register(_save_unsaved)


def write(path: Path, records: list[Record]) -> None:
    """Add all of `records`, which carry their versions, or add none and raise OSError."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock", timeout=30):
        size = path.stat().st_size if path.exists() else 0
        try:
            with path.open("a+b") as file:
                file.seek(max(size - 1, 0))
                if file.read(1) not in (b"", b"\n"):  # A killed process left half a line.
                    file.write(b"\n")
                file.write(encode(records))
        except OSError:
            os.truncate(path, size)
            raise


def read(path: Path, *, strict: bool = True) -> list[Record]:
    """The records that can be read, oldest first. See `decode` for `strict`."""
    with _lock:
        _save_unsaved()
        saved = b""
        try:
            if not switched_off() and path.is_file():
                saved = path.read_bytes()
        except OSError:
            if strict:
                raise
        in_memory = unsaved(path) + _made_while_off.get(path.resolve(), [])
        return decode(saved, str(path), strict=strict) + in_memory


def unsaved(path: Path) -> list[Record]:
    """The records that could not be written to `path` yet."""
    return _unsaved.get(path.resolve(), [])


def encode(records: list[Record]) -> bytes:
    return "".join(f"{json.dumps(record)}\n" for record in records).encode("utf-8")


def decode(content: bytes, source: str, *, strict: bool = True) -> list[Record]:
    """Parse a journal, skipping damaged lines. A newer version is refused if `strict`."""
    return decode_with_damage(content, source, strict=strict)[0]


def decode_with_damage(
    content: bytes, source: str, *, strict: bool = True
) -> tuple[list[Record], list[int]]:
    """The records, and the numbers of the damaged lines."""
    parsed = list(_parsed(content))
    records = [record for _, record in parsed if record]
    if strict and (newest := max((each["version"] for each in records), default=0)) > VERSION:
        raise newer_version(source, newest, VERSION)
    damaged = [number for number, record in parsed if record is None]
    return [record for record in records if record["version"] == VERSION], damaged


def damaged_lines(content: bytes) -> list[int]:
    return decode_with_damage(content, "", strict=False)[1]


def _parsed(content: bytes) -> Iterator[tuple[int, Record | None]]:
    """The number of each line that is not blank, and its record if it has one."""
    for number, line in enumerate(content.splitlines(), 1):
        if text := line.removeprefix(codecs.BOM_UTF8).decode(errors="replace").strip():
            try:
                record = json.loads(text)
                usable = record["version"] >= VERSION
            except (ValueError, LookupError, TypeError, RecursionError):
                usable = False
            yield number, record if usable else None


def newer_version(source: str, found: int, known: int) -> TripDeskError:
    return TripDeskError(
        f"{source} is in format version {found}, and this Trip Desk reads version {known}. "
        "Upgrade Trip Desk to read it."
    )
