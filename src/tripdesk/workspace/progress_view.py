"""`progress`: the course map, or one lesson, with what has been passed."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tripdesk.course.outline import Lesson, find_lesson, lessons
from tripdesk.ui.view import View, notebook_folder, render, show
from tripdesk.workspace.completion import LessonProgress, lesson_progress, next_lesson
from tripdesk.workspace.progress import load


@dataclass(frozen=True, repr=False)
class ProgressView(View):
    """The progress earned in `folder`, read afresh each time that it is drawn."""

    folder: Path
    lesson: Lesson | None = None

    def rows(self) -> tuple[list[LessonProgress], Lesson | None]:
        """A row for each lesson shown, and the lesson to go on with."""
        earned = load(self.folder, strict=True)
        shown = [self.lesson] if self.lesson else lessons()
        return [lesson_progress(lesson, earned) for lesson in shown], next_lesson(earned)

    def html(self, *, live: bool = False) -> str:
        """Unless it is `live`, it shows no passes: a notebook saves it, and it would go stale."""
        rows, upcoming = self.rows()
        template = "progress_lesson" if self.lesson else "progress_map"
        return render(template, rows=rows, upcoming=upcoming, tally=tally, live=live)

    def text(self) -> str:
        rows, upcoming = self.rows()
        lines = [f"  {'Lesson':<20}{'Minutes':>7}{'Exercises':>11}{'Questions':>11}"]
        for row in rows:
            lesson = row.lesson
            state = "finished" if row.finished else "next" if lesson == upcoming else ""
            lines += [
                f"{'*' if lesson.core else ' '} {lesson.id:<20}{lesson.minutes:>7}"
                f"{tally(row.exercises):>11}{tally(row.questions):>11}"
                f"  {'' if self.lesson else state}".rstrip()
            ]
        return "\n".join(lines if self.lesson else [*lines, "* is the core path."])

    def widget(self) -> Any:
        live = _widget(self)
        live.refresh()
        return live.box

    def as_json(self) -> dict[str, Any]:
        def listed(passed: dict[str, bool]) -> list[dict[str, Any]]:
            return [{"id": id, "passed": done} for id, done in passed.items()]

        return {
            "lessons": [
                {
                    "id": r.lesson.id,
                    "exercises": listed(r.exercises),
                    "questions": listed(r.questions),
                }
                for r in self.rows()[0]
            ]
        }


@cache
def _widget(view: ProgressView) -> Any:
    """Each view has one widget, however often it is shown."""
    from tripdesk.workspace.progress_widget import ProgressWidget

    return ProgressWidget(view.folder, lambda: view.html(live=True))


def tally(passed: dict[str, bool]) -> str:
    return f"{sum(passed.values())} of {len(passed)}"


def progress(lesson: str | int | None = None) -> ProgressView:
    """Show the course map with what you have passed, or one lesson: `progress("memory")`."""
    folder = notebook_folder()
    load(folder, strict=True)  # Raised while drawing, a refusal would come with a traceback.
    return show(ProgressView(folder, None if lesson is None else find_lesson(str(lesson))))
