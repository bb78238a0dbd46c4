"""Writing a project to disk, again and again, without losing an edit."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tripdesk.errors import TripDeskError
from tripdesk.paths import RECORD
from tripdesk.workspace.folder import digest


@dataclass(frozen=True)
class Written:
    files: list[str]
    kept: list[str]
    """Files that the learner has edited or made, and that were left as they are."""


def write_project(folder: Path, files: Mapping[str, str]) -> Written:
    """Write `files`, and remove those of an earlier export that are no longer wanted."""
    try:
        return _write(folder.resolve(), {name: text.encode() for name, text in files.items()})
    except (OSError, UnicodeError) as error:
        raise TripDeskError(f"I could not write the project to {folder}: {error}") from None


def _write(folder: Path, files: dict[str, bytes]) -> Written:
    record = _read_record(folder)
    # Old files go first, in case a new name differs from one only by case.
    names = [*sorted(record.keys() - files.keys()), *sorted(files)]
    for name in [*names, RECORD]:
        if not (folder / name).resolve().is_relative_to(folder):
            raise TripDeskError(f"{name} leads outside the project's folder. Nothing was written.")
    kept = []
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name in names:
            path, content = folder / name, files.get(name)
            there = _digest(path.read_bytes()) if path.exists() else None
            if there not in (None, record.get(name), None if content is None else _digest(content)):
                kept.append(name)
            elif content is None:
                path.unlink(missing_ok=True)
                del record[name]
                for parent in Path(name).parents[:-1]:
                    if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                        (folder / parent).rmdir()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                record[name] = _digest(content)
    finally:
        (folder / RECORD).write_text(json.dumps(record, indent=2), encoding="utf-8")
    return Written(sorted(files), kept)


def _read_record(folder: Path) -> dict[str, str]:
    """With no usable record, every file that is there counts as the learner's own."""
    try:
        return dict(json.loads((folder / RECORD).read_text(encoding="utf-8")).items())
    except (FileNotFoundError, ValueError, AttributeError):
        return {}


def _digest(content: bytes) -> str:
    return digest(content.replace(b"\r\n", b"\n"))
