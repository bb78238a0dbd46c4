"""The export format: its limits, and opening one safely. See docs/formats.md."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from pydantic import BaseModel, ValidationError

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.files import is_safe
from tripdesk.paths import STATE
from tripdesk.workspace import origins, progress
from tripdesk.workspace.learner import LONGEST_NAME, Learner

VERSION = 2
MANIFEST = "tripdesk-export.json"
PROGRESS = f"notebooks/{progress.FILE}"
MOST_BYTES = 100_000_000
MOST_PROGRESS_BYTES = 10_000_000
MOST_FILES = 5_000
_CLUTTER = {
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__"),
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
}
# Other hidden files may hold credentials, or settings that make a program run code.
_HIDDEN_WORK = {
    *(".gitignore", ".gitattributes", ".github", ".ci", ".env.example", ".python-version"),
    *(".agents", ".deepagents", STATE, origins.OLD_PROJECT_FILE),
}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Manifest(BaseModel):
    version: int
    name: str = ""
    ids: list[str] = []
    origins: dict[str, str] = {}
    """For each of the course's own files, the digest of the original that it started as."""

    @property
    def learner(self) -> Learner:
        return Learner(" ".join(self.name.split())[:LONGEST_NAME], frozenset(self.ids))


@dataclass(frozen=True)
class Export:
    learner: Learner
    records: list[journal.Record]
    damaged: list[int]
    """The lines of the progress file that could not be read."""
    files: dict[str, bytes]
    origins: dict[str, str]


@lru_cache(maxsize=MOST_FILES)  # The exports of a class hold the same names.
def is_clutter(name: str) -> bool:
    """Whether a program left this behind. It is neither packed nor restored, and not mentioned."""
    parts = name.split("/")
    if any(p in _CLUTTER or p.startswith("._") or re.fullmatch(r"\..+_cache", p) for p in parts):
        return True
    return STATE in parts[:-1] and not f"/{name}".endswith((f"/{PROGRESS}", f"/{origins.FILE}"))


@lru_cache(maxsize=MOST_FILES)
def may_travel(name: str) -> bool:
    """Whether an export may hold this file or folder. A course's own records stay at home."""
    parts = name.split("/")
    return parts[0] != STATE and is_safe("/".join("_" if p in _HIDDEN_WORK else p for p in parts))


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise TripDeskError(f"{what} is {size:,} bytes, and the limit is {limit // 10**6} MB.")


def read_export(source: Path | BinaryIO, label: str, *, files: bool = True) -> Export:
    """Read and check an export, which messages call `label`. A report does without its `files`."""
    # macOS zips names as UTF-8 without saying so. A report needs none, and cp437 cannot fail.
    with _opened(source, label, "utf-8" if files else "cp437") as archive:
        entries = _entries(archive, label)
        manifest = read_manifest(_read(archive, entries.pop(MANIFEST)), label)
        for name in entries:
            if not may_travel(name):
                raise TripDeskError(
                    f"{label} holds {name!r}, which is hidden or points outside the folder."
                )
        if PROGRESS not in entries and not files:
            raise no_progress(label)
        saved = _read(archive, entries.pop(PROGRESS)) if PROGRESS in entries else b""
        contents = {name: _read(archive, entry) for name, entry in entries.items()} if files else {}
    return Export(
        manifest.learner,
        *journal.decode_with_damage(saved, f"The progress in {label}"),
        contents,
        origins.released() if manifest.version == 1 else manifest.origins,
    )


def no_progress(label: str) -> TripDeskError:
    return TripDeskError(f"{label} has lost {PROGRESS}, a hidden file. Ask for the original zip.")


def read_manifest(content: bytes, label: str) -> Manifest:
    try:
        manifest = Manifest.model_validate_json(content.decode("utf-8-sig", "replace"))
    except ValidationError:
        raise TripDeskError(f"{label} is damaged: its {MANIFEST} cannot be read.") from None
    if manifest.version > VERSION:
        raise journal.newer_version(label, manifest.version, VERSION)
    return manifest


@contextmanager
def _opened(source: Path | BinaryIO, label: str, encoding: str) -> Iterator[zipfile.ZipFile]:
    if isinstance(source, Path):
        if source.is_dir():
            raise TripDeskError(f"{label} is a folder. If it is an unpacked export, zip it again.")
        if not source.is_file():
            raise TripDeskError(f"There is no file {label}.")
    size = source.stat().st_size if isinstance(source, Path) else source.seek(0, os.SEEK_END)
    check_size(label, size, MOST_BYTES)
    try:
        with zipfile.ZipFile(source, metadata_encoding=encoding) as archive:
            yield archive
    except PermissionError:
        raise
    except UnicodeDecodeError:
        raise TripDeskError(
            f"{label} is damaged, or was zipped again with names that are not UTF-8. "
            "Use the original zip."
        ) from None
    except (*_DAMAGE, OSError) as error:
        raise TripDeskError(f"{label} is damaged, or is not a zip file ({error}).") from None


def _entries(archive: zipfile.ZipFile, label: str) -> dict[str, zipfile.ZipInfo]:
    """The files by their paths in the course, also in an export that was zipped a second time."""
    entries = {}
    for entry in archive.infolist():
        name = "/".join(part for part in re.split(r"[/\\]", entry.filename) if part != ".")
        if is_clutter(name):
            archive.open(entry).close()  # Fails if it only looks like clutter through damage.
        elif name and not name.endswith("/"):
            entries[name] = entry
    if len(entries) > MOST_FILES:
        raise TripDeskError(
            f"{label} holds {len(entries):,} files, and the limit is {MOST_FILES:,}."
        )
    check_size(f"Unpacked, {label}", sum(entry.file_size for entry in entries.values()), MOST_BYTES)
    found = (name for name in entries if f"/{name}".endswith(f"/{MANIFEST}") and is_safe(name))
    if not (manifest := min(found, key=len, default="")):
        raise TripDeskError(
            f"{label} is damaged, or is not an export: it has no {MANIFEST}. "
            "If it holds exports or a course folder, unzip it and name those."
        )
    if top := manifest.removesuffix(MANIFEST):
        if beside := [name for name in entries if not name.startswith(top)]:
            raise TripDeskError(f"{label} holds {beside[0]!r} beside the export {top}. Unzip it.")
        entries = {name.removeprefix(top): entry for name, entry in entries.items()}
    for name in entries.keys() & {MANIFEST, PROGRESS}:
        check_size(f"{name} in {label}", entries[name].file_size, MOST_PROGRESS_BYTES)
    return entries


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpack no more than the entry declares. Only these two methods can be held to that."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(f"{entry.filename!r} is not stored or deflated")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
