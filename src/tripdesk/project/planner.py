"""The planner that the Build steps grow: its folder, and the state that each lesson ends in.

`data/planner/<lesson>/` holds the files that a lesson's Build step adds or changes.
"""

from collections.abc import Mapping
from pathlib import Path

from tripdesk.course.outline import Lesson, lessons
from tripdesk.data import read_data
from tripdesk.errors import TripDeskError
from tripdesk.files import put, stays_inside
from tripdesk.paths import SHIPPED, visible_files

FOLDER = "my-planner"


def step_files(lesson: Lesson) -> dict[str, str]:
    """The finished text of each file that this lesson adds or changes."""
    names = (path.as_posix() for path in visible_files(SHIPPED / "data" / "planner" / lesson.id))
    return {name: read_data(f"planner/{lesson.id}/{name}", shipped=True) for name in names}


def steps_until(lesson: Lesson) -> list[Lesson]:
    """The lessons with a Build step, up to and including this one."""
    return [each for each in lessons() if each.id <= lesson.id and step_files(each)]


def finished_files(lesson: Lesson) -> dict[str, str]:
    """The whole planner, as it is at the end of this lesson."""
    return {name: text for step in steps_until(lesson) for name, text in step_files(step).items()}


def is_blank(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.read_bytes().strip())


def make_empty(folder: Path, names: list[str]) -> None:
    """Create each missing file, so that an editor can open it."""
    write_files(folder, {name: "" for name in names if not (folder / name).exists()})


def fetch(folder: Path, lesson: Lesson) -> tuple[list[str], list[str]]:
    """Bring `folder` to the end of `lesson`. Return the names that were written, and those kept.

    Only an empty file, or an unedited one from an earlier step, is replaced.
    """
    ours = [step_files(step) for step in steps_until(lesson)]
    wanted, kept = {}, []
    for name, text in finished_files(lesson).items():
        path = folder / name
        now = path.read_bytes() if path.is_file() else None
        if now == text.encode():
            continue
        if is_blank(path) or now in [step[name].encode() for step in ours if name in step]:
            wanted[name] = text
        else:
            kept.append(name)
    write_files(folder, wanted)
    return list(wanted), kept


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    if outside := [name for name in files if not stays_inside(folder, name)]:
        raise TripDeskError(f"{outside[0]} leads outside {folder.name}/. Nothing was written.")
    try:
        for name, text in files.items():
            put(folder / name, text.encode())
    except OSError as error:
        raise TripDeskError(f"I could not write in {folder.name}/: {error}") from None
