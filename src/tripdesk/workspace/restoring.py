"""Restoring an export into a course folder, without losing work that is already there."""

import os
from pathlib import Path
from typing import BinaryIO

from tripdesk import files, journal
from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED, is_course
from tripdesk.text import counted
from tripdesk.workspace import export_format, folder, learner, progress
from tripdesk.workspace.origins import Origins, digest, has_outputs


def restore(source: Path | BinaryIO, label: str, course: Path) -> list[str]:
    """Put an export's files into `course`, made if need be, merge its progress, and say so.

    Everything is read and checked before anything is written.
    """
    export = export_format.read_export(source, label)
    if clash := files.first_clash(export.files):
        raise _shared_name(label, clash)
    for name in export.files:
        _check_place(course, name, label)
    new_records = progress.missing(course / "notebooks", export.records)
    if not is_course(course):
        folder.init(course)
    known, originals = Origins(course), folder.originals_of(course)
    taken = {course / name for name in export.files}
    restored, notes, outdated = 0, [], []
    for name, content in export.files.items():
        path, origin = course / name, export.origins.get(name)
        current = digest(originals[name]) if name in originals else None
        if not _is_wanted(content, path, unedited={origin, current}):
            continue
        if known.is_edited(name, originals.get(name)) and not _same_cells(content, path):
            notes += [f"Kept your {name} as {files.keep_copy(path, 'before-import', taken).name}."]
        files.put(path, content)
        restored += 1
        if origin and current:
            known.note({name: origin})
            if origin != current and digest(content) != current:
                outdated.append(name)
    if new_records:
        journal.write(course / export_format.PROGRESS, new_records)
    learner.remember(course, export.learner, imported=True)
    if export.damaged:
        notes += [progress.describe_damage(export.damaged, f"the progress in {label}")]
    return [
        f"Restored {counted(restored, 'file')} of {export.learner.name}, "
        f"and added {counted(len(new_records), 'record')} of progress.",
        *notes,
        *folder.describe_outdated(outdated),
    ]


def _is_wanted(content: bytes, path: Path, unedited: set[str | None]) -> bool:
    """A file that was never edited replaces nothing. At most, it brings its outputs."""
    if _same_cells(content, path):
        return has_outputs(content) and not has_outputs(path.read_bytes())
    return digest(content) not in unedited


def _same_cells(content: bytes, path: Path) -> bool:
    return path.is_file() and digest(path.read_bytes()) == digest(content)


def _check_place(course: Path, name: str, label: str) -> None:
    try:
        os.fsencode(path := course / name)
    except UnicodeEncodeError:
        raise TripDeskError(
            f"{label} holds {name!r}, which this locale cannot spell. Set PYTHONUTF8=1."
        ) from None
    if not files.stays_inside(course, name):
        raise TripDeskError(f"{label} holds {name!r}, which a link leads outside {course}.")
    for root in [course] if is_course(course) else [course, SHIPPED]:  # A new one is filled first.
        if (root / name).is_dir() or any((root / each).is_file() for each in Path(name).parents):
            raise _shared_name(label, name)
    nearest = next(parent for parent in path.absolute().parents if parent.exists())
    if not os.access(nearest, os.W_OK):
        raise TripDeskError(f"{nearest} cannot be written to. Import into another folder.")


def _shared_name(label: str, name: str) -> TripDeskError:
    return TripDeskError(f"{label} holds {name!r}, and a file and a folder would share a name.")
