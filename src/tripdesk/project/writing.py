"""Writing a project to disk, again and again, without losing anything."""

import itertools
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tripdesk.errors import TripDeskError
from tripdesk.files import is_safe, put, stays_inside
from tripdesk.paths import STATE
from tripdesk.workspace import origins


@dataclass
class Written:
    outcomes: dict[str, str] = field(default_factory=dict)
    """By file: `updated`, `removed`, `kept` if the learner edited or made it, or else nothing."""
    backup: str = ""
    """The folder with the earlier versions of the files that were updated or removed."""


def write_project(
    folder: Path, files: Mapping[str, bytes], *, spare: Container[str] | None = None
) -> Written:
    """Write `files`. With `spare`, also remove all other files that earlier exports wrote."""
    try:
        record = origins.Origins(folder)
        # An agent.py that the learner has edited may still need the old files.
        tidy = spare is not None and not record.is_edited("agent.py", files.get("agent.py"))
        unwanted = [name for name in record.digests if name not in files and is_safe(name)]
        old = [name for name in unwanted if tidy and spare is not None and name not in spare]
        # Old files go first, in case a new name differs from one only by case.
        return _write(folder, record, dict.fromkeys(sorted(old)) | dict(sorted(files.items())))
    except OSError as error:
        raise TripDeskError(f"I could not write the project to {folder}: {error}") from None


def _write(folder: Path, record: origins.Origins, files: dict[str, bytes | None]) -> Written:
    backups = (f"{STATE}/replaced/{number}" for number in itertools.count(1))
    backup = next(name for name in backups if not (folder / name).exists())
    for name in [*files, origins.FILE, backup]:
        if not stays_inside(folder, name):
            raise TripDeskError(f"{name} leads outside the project's folder. Nothing was written.")
    written, done = Written(), {}
    try:
        for name, content in files.items():
            there = (folder / name).read_bytes() if (folder / name).is_file() else None
            if record.is_edited(name, content):
                written.outcomes[name] = "kept"
                continue
            if there not in (None, content):
                put(folder / backup / name, there or b"")
                written.backup = backup
                written.outcomes[name] = "removed" if content is None else "updated"
            if content is not None:
                if there != content:
                    put(folder / name, content)
                done[name] = origins.digest(content)
                written.outcomes.setdefault(name, "")
            elif there is not None:
                _remove(folder, name)
    finally:
        record.note(done)
    return written


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if not any((folder / parent).iterdir()):
            (folder / parent).rmdir()
