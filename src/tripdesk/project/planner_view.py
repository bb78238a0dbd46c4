"""`my_planner` and `fetch_planner`: what a Build step's cell shows."""

import shlex
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from tripdesk.course.outline import Lesson, find_lesson
from tripdesk.project import planner
from tripdesk.ui import view
from tripdesk.ui.view import View, notebook_folder, render


@dataclass(frozen=True, repr=False)
class Planner(View):
    """A planner's folder. It can be used wherever a path can."""

    folder: Path
    title: str
    message: str
    to_open: list[str] = field(default_factory=list)
    listings: dict[str, str] = field(default_factory=dict)
    temporary: tempfile.TemporaryDirectory[str] | None = None
    """The worked planner's folder is deleted when nothing refers to this any more."""

    def __fspath__(self) -> str:
        return str(self.folder)

    @property
    def commands(self) -> str:
        """How to run the planner in a terminal."""
        return f'cd {shlex.quote(str(self.folder))}\npython agent.py "Plan two days in Paris"'

    def html(self) -> str:
        return render(
            "planner", view=self, folder=planner.FOLDER, python=shlex.quote(sys.executable)
        )

    def text(self) -> str:
        lines = [f"{self.title} {self.message}", *(f"{planner.FOLDER}/{n}" for n in self.to_open)]
        return "\n".join([*lines, as_listing(self.listings)]).strip()


def as_listing(files: dict[str, str]) -> str:
    return "\n".join(f"----- {planner.FOLDER}/{name} -----\n{text}" for name, text in files.items())


def my_planner(lesson: str, *, worked: bool = False, show: bool = True) -> Planner:
    """Link to the files of this lesson's Build step, in `my-planner/` beside the notebook.

    A missing file is created empty. A file that exists is never changed. With `worked=True` you
    get the finished planner in a temporary folder instead, and its new files are shown.
    `show=False` shows nothing.
    """
    found = find_lesson(lesson)
    result = _worked(found) if worked else _own(found)
    return view.show(result) if show else result


def _own(found: Lesson) -> Planner:
    folder = notebook_folder() / planner.FOLDER
    earlier = [step for step in planner.steps_until(found) if step != found]
    names = list(planner.step_files(found))
    if folder.parent.name == "solutions":  # The worked lessons run side by side, and share nothing.
        message = f"In your copy of this lesson, you get links to these files: {', '.join(names)}."
        return Planner(folder, "Your planner.", message)
    planner.make_empty(folder, names)
    message = "Click a name to edit that file. Save it (Ctrl+S or Cmd+S) before you check it."
    if earlier and planner.is_blank(folder / "agent.py"):
        message += (
            f" This step continues from lesson {int(earlier[-1].id[:2])}, and you have not written "
            f'`agent.py` yet. To start from our version, run `fetch_planner("{earlier[-1].topic}")`'
            " in a new cell."
        )
    return Planner(folder, "Your planner.", message, names)


def fetch_planner(lesson: str) -> Planner:
    """Put the planner, as it is at the end of `lesson`, in `my-planner/` beside the notebook.

    A file that you wrote or edited is kept, and our version of it is shown for you to copy from.
    """
    found, folder = find_lesson(lesson), notebook_folder() / planner.FOLDER
    written, kept = planner.fetch(folder, found)
    files = planner.finished_files(found)
    message = f"Written: {', '.join(written) or 'nothing'}."
    if kept:
        message += (
            f" Kept, because yours are different: {', '.join(kept)}. Our versions are below, and "
            f"you can copy from them. To get all of ours, rename the folder `{planner.FOLDER}` "
            "and fetch again."
        )
    title = f"The planner at the end of lesson {int(found.id[:2])}."
    return view.show(
        Planner(folder, title, message, list(files), {name: files[name] for name in kept})
    )


def _worked(lesson: Lesson) -> Planner:
    temporary = tempfile.TemporaryDirectory(prefix="tripdesk-", ignore_cleanup_errors=True)
    folder = Path(temporary.name) / planner.FOLDER
    planner.write_files(folder, planner.finished_files(lesson))
    message = "This copy is in a temporary folder, so your own files are not changed."
    return Planner(folder, "One solution.", message, [], planner.step_files(lesson), temporary)
