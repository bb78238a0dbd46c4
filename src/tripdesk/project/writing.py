"""Writing a project to disk, again and again, without losing an edit."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tripdesk.errors import TripDeskError
from tripdesk.files import put, stays_inside
from tripdesk.workspace import origins


@dataclass(frozen=True)
class Written:
    files: list[str]
    kept: list[str]
    """Files that the learner has edited or made, and that were left as they are."""


def write_project(folder: Path, files: Mapping[str, str]) -> Written:
    """Write `files`, and remove those of an earlier export that are no longer wanted."""
    try:
        return _write(folder, {name: text.encode() for name, text in files.items()})
    except (OSError, UnicodeError) as error:
        raise TripDeskError(f"I could not write the project to {folder}: {error}") from None


def _write(folder: Path, files: dict[str, bytes]) -> Written:
    record = origins.Origins(folder)
    # Old files go first, in case a new name differs from one only by case.
    names = [*sorted(record.digests.keys() - files.keys()), *sorted(files)]
    for name in [*names, origins.FILE]:
        if not stays_inside(folder, name):
            raise TripDeskError(f"{name} leads outside the project's folder. Nothing was written.")
    kept = []
    for name in names:
        if record.is_edited(name, files.get(name)):
            kept.append(name)
        elif name in files:
            put(folder / name, files[name])
            record.note({name: origins.digest(files[name])})
        elif (folder / name).is_file():
            (folder / name).unlink()
            for parent in Path(name).parents[:-1]:
                if not any((folder / parent).iterdir()):
                    (folder / parent).rmdir()
    return Written(sorted(files), kept)
