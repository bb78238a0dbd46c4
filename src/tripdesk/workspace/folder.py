"""A learner's course folder: making it, finding it, and renewing a lesson without losing work."""

import contextlib
import os
from dataclasses import dataclass, field
from pathlib import Path

from tripdesk.course.outline import Lesson, lessons
from tripdesk.errors import TripDeskError
from tripdesk.files import keep_copy, put
from tripdesk.paths import SHIPPED, STATE, enclosing_course, is_course, on_binder, visible_files
from tripdesk.workspace import checkout
from tripdesk.workspace.origins import Origins, digest

DEFAULT = Path("my-course")


@dataclass(frozen=True)
class Update:
    """What `init` did."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    """Edited files whose originals have changed since. They were left alone."""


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
    """Copy whatever `course` lacks, and update the files that the learner never edited."""
    update, place = Update(), course.resolve()
    if place == SHIPPED:
        return update
    if course.is_file():
        raise TripDeskError(f"{course} is a file. Name a folder for the course.")
    if any(place.is_relative_to(SHIPPED / part) for part in ("notebooks", "solutions", "data")):
        raise TripDeskError(f"{course} is among the original lessons. Name a folder outside them.")
    known, copied = Origins(course), {}
    if place.is_relative_to(SHIPPED) and not course.exists():
        put(course / ".gitignore", b"*\n")  # A learner's work is no part of the checkout.
        copied[".gitignore"] = digest(b"*\n")
    for name in originals():
        path, original = course / name, (SHIPPED / name).read_bytes()
        if not os.path.lexists(path):
            put(path, original)
            update.added.append(name)
        current = digest(original)
        if known.is_edited(name, original):
            if known.digests.get(name, current) != current:
                update.outdated.append(name)
                continue
        elif path.is_file() and digest(path.read_bytes()) != current:
            put(path, original)
            update.updated.append(name)
        copied[name] = current
    known.note(copied)
    return update


def describe_outdated(names: list[str]) -> list[str]:
    if not names:
        return []
    return [
        "You edited these in another version of Trip Desk. They are as you left them:",
        *(f"  {name}" for name in names),
        "For this version of a lesson, run tripdesk reset LESSON, which keeps your copy beside it.",
        "For another file, rename yours and run tripdesk init.",
    ]


def reset(course: Path, lesson: Lesson) -> Path | None:
    """Put a fresh copy of `lesson` in place. Return where the old one went, if it differed."""
    name = f"notebooks/{lesson.id}.ipynb"
    path, fresh = course / name, originals_of(course).get(name)
    known = Origins(course)  # Refuses a newer format before anything is moved.
    if fresh is None:
        raise TripDeskError(f"This installation has no {name}. Install Trip Desk again.")
    kept = keep_copy(path, "before-reset") if path.exists() and path.read_bytes() != fresh else None
    put(path, fresh)
    known.note({name: digest(fresh)})
    return kept


def originals_of(course: Path) -> dict[str, bytes]:
    """The files of `course` as they were before the learner's work, as far as that is known."""
    if committed := checkout.committed_files(course):
        return committed
    if course.resolve() != SHIPPED:
        return {name: (SHIPPED / name).read_bytes() for name in originals()}
    # Here the learner edits the originals themselves, but a lesson can be made again.
    from tripdesk.course.notebooks import as_saved, for_learner, read_notebook

    made = {}
    for lesson in lessons():
        with contextlib.suppress(TripDeskError, OSError):  # Its solution was edited or removed.
            worked = read_notebook(lesson.worked_file)
            made[f"notebooks/{lesson.id}.ipynb"] = as_saved(for_learner(lesson, worked))
    return made
