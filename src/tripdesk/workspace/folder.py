"""A learner's course folder: making it, finding it, and renewing a lesson without losing work."""

import os
from dataclasses import dataclass
from pathlib import Path

from tripdesk.course.outline import Lesson, lessons
from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED, STATE, enclosing_course, is_course, on_binder, visible_files
from tripdesk.workspace.files import keep_copy, put
from tripdesk.workspace.origins import Origins, digest

DEFAULT = Path("my-course")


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
    known, copied = Origins(course), {}
    for name in originals():
        path, original = course / name, (SHIPPED / name).read_bytes()
        if not os.path.lexists(path):
            put(path, original)
            update.added.append(name)
        outdated = known.digests.get(name, digest(original)) != digest(original)
        if outdated and path.is_file() and path.read_bytes() != original:
            update.changed.append(name)
        else:
            copied[name] = original
    known.note(copied)
    return update


def reset(course: Path, lesson: Lesson) -> Path | None:
    """Put a fresh copy of `lesson` in place. Return where the old one went, if it differed."""
    name = f"notebooks/{lesson.id}.ipynb"
    path, fresh = course / name, original_of(course, name)
    known = Origins(course)  # Refuses a newer format before anything is moved.
    if fresh is None:
        raise TripDeskError(f"This installation has no {name}. Install Trip Desk again.")
    kept = keep_copy(path, "before-reset") if path.exists() and path.read_bytes() != fresh else None
    put(path, fresh)
    known.note({name: fresh})
    return kept


def original_of(course: Path, name: str) -> bytes | None:
    if course.resolve() != SHIPPED:
        return (SHIPPED / name).read_bytes() if (SHIPPED / name).is_file() else None
    # In the checkout the learner edits the original itself, but a lesson can be made again.
    from tripdesk.course.notebooks import as_saved, for_learner, read_notebook

    for lesson in lessons():
        if name == f"notebooks/{lesson.id}.ipynb":
            worked = read_notebook(SHIPPED / "solutions" / f"{lesson.id}.ipynb")
            return as_saved(for_learner(lesson, worked))
    return None
