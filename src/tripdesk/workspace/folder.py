"""A learner's course folder: making it, finding it, and renewing a lesson without losing work."""

import hashlib
import itertools
import os
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from tripdesk import journal
from tripdesk.course.outline import Lesson, lessons
from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED, STATE, enclosing_course, is_course, on_binder, visible_files

DEFAULT = Path("my-course")
ORIGINS = f"{STATE}/origins.jsonl"
"""The digest of each original as it was when it was copied, to tell an upgrade from an edit."""


@dataclass(frozen=True)
class Update:
    """The files that `init` copied, and those that it left alone though their original changed."""

    added: list[str]
    changed: list[str]


def default_course() -> Path:
    """The course around the working directory, or else ./my-course, which may not exist yet."""
    around = enclosing_course()
    # The checkout holds the originals. It is also the course on Binder, or if it was worked in.
    worked_in = on_binder() or (SHIPPED / "notebooks" / STATE).is_dir()
    if around is None or (around == SHIPPED and (is_course(DEFAULT) or not worked_in)):
        return DEFAULT
    return around


def find_course(given: Path | None) -> Path:
    """The existing course that a command means."""
    wanted = given or default_course()
    if is_course(wanted):
        return wanted
    if given is None and (around := enclosing_course()):
        return around
    raise TripDeskError(
        f"{wanted} is not a course folder: one holds notebooks/ and data/. "
        "Name yours, or make one with tripdesk init."
    )


def originals() -> list[str]:
    """The shipped files. Those named my-* are what running a lesson leaves behind."""
    return [
        f"{part}/{path.as_posix()}"
        for part in ("notebooks", "solutions", "data")
        for path in visible_files(SHIPPED / part)
        if not path.parts[0].startswith("my-")
    ]


def init(course: Path) -> Update:
    """Copy whatever `course` lacks. No file that is there is touched."""
    update, place = Update([], []), course.resolve()
    if place == SHIPPED:
        return update
    if course.is_file():
        raise TripDeskError(f"{course} is a file. Name a folder for the course.")
    if any(place.is_relative_to(SHIPPED / part) for part in ("notebooks", "solutions", "data")):
        raise TripDeskError(f"{course} is among the original lessons. Name a folder outside them.")
    if place.is_relative_to(SHIPPED) and not course.exists():
        put(course / ".gitignore", b"*\n")  # A learner's work is no part of the checkout.
    known, copied = origins(course), {}
    for name in originals():
        path, original = course / name, (SHIPPED / name).read_bytes()
        if not os.path.lexists(path):
            put(path, original)
            update.added.append(name)
        if known.get(name) == digest(original):
            continue
        if name in known and path.is_file() and path.read_bytes() != original:
            update.changed.append(name)
        else:
            copied[name] = digest(original)
    _note_origins(course, copied)
    return update


def reset(course: Path, lesson: Lesson) -> Path | None:
    """Put a fresh copy of `lesson` in place. Return where the old one went, if it differed."""
    name = f"notebooks/{lesson.id}.ipynb"
    path, fresh = course / name, _original(course, name)
    origins(course)  # Refuses a newer format before anything is moved.
    if fresh is None:
        raise TripDeskError(f"This installation has no {name}. Install Trip Desk again.")
    kept = keep_copy(path, "before-reset") if path.exists() and path.read_bytes() != fresh else None
    put(path, fresh)
    _note_origins(course, {name: digest(fresh)})
    return kept


def is_untouched(course: Path, name: str, known: dict[str, str]) -> bool:
    """Whether a file is just as it was shipped, now or when the `known` origins were noted."""
    content = (course / name).read_bytes()
    return digest(content) == known.get(name) or content == _original(course, name)


def _original(course: Path, name: str) -> bytes | None:
    if course.resolve() != SHIPPED:
        return (SHIPPED / name).read_bytes() if (SHIPPED / name).is_file() else None
    # In the checkout the learner edits the original itself, but a lesson can be made again.
    from tripdesk.course.notebooks import as_saved, for_learner, read_notebook

    for lesson in lessons():
        if name == f"notebooks/{lesson.id}.ipynb":
            worked = read_notebook(SHIPPED / "solutions" / f"{lesson.id}.ipynb")
            return as_saved(for_learner(lesson, worked))
    return None


def keep_copy(path: Path, label: str, taken: Container[Path] = ()) -> Path:
    """Copy `path` to a free name beside it, such as 02_memory.before-reset.ipynb."""
    labels = itertools.chain([label], (f"{label}-{n}" for n in itertools.count(2)))
    names = (path.with_name(f"{path.stem}.{each}{path.suffix}") for each in labels)
    copy = next(name for name in names if name not in taken and not os.path.lexists(name))
    put(copy, path.read_bytes())
    return copy


def put(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".tripdesk-{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def origins(course: Path) -> dict[str, str]:
    path = course / ORIGINS
    records = journal.decode(path.read_bytes(), str(path)) if path.is_file() else []
    return {str(record.get("file")): str(record.get("sha256")) for record in records}


def _note_origins(course: Path, digests: dict[str, str]) -> None:
    records = [{"version": journal.VERSION, "file": n, "sha256": d} for n, d in digests.items()]
    if records and os.access(course, os.W_OK):
        journal.write(course / ORIGINS, records)
