"""`hint`: an exercise's hints, one step at a time. Running a cell again never shows more."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tripdesk.course.outline import Exercise, find_exercise
from tripdesk.errors import TripDeskError
from tripdesk.project.planner import step_files
from tripdesk.project.planner_view import as_listing
from tripdesk.ui.view import View, notebook_folder, render, show
from tripdesk.workspace import progress


@dataclass(frozen=True, repr=False)
class Hints(View):
    """The first `steps` of an exercise's help. The step after the last hint is the solution."""

    exercise: Exercise
    steps: int

    @property
    def hints(self) -> tuple[str, ...]:
        return self.exercise.hints[: self.steps]

    @property
    def solution(self) -> str:
        if self.steps <= len(self.exercise.hints):
            return ""
        files = step_files(self.exercise.lesson) if self.exercise.is_build else {}
        return as_listing(files) or self.exercise.solution

    @property
    def next_step(self) -> str:
        """How to go on where there is no button."""
        what = "the next hint" if self.steps < len(self.exercise.hints) else "a solution"
        call = f'hint("{self.exercise.id}", {self.steps + 1})'
        return "" if self.solution else f"For {what}, run `{call}`."

    def html(self, *, live: bool = False) -> str:
        return render("hints", view=self, live=live)

    def text(self) -> str:
        lines = [f"Hint {number}. {text}" for number, text in enumerate(self.hints, 1)]
        return "\n".join([*lines, self.next_step or f"One solution.\n{self.solution}"])

    def widget(self) -> Any:
        from tripdesk.grading.hint_widget import HintWidget

        return HintWidget(self.exercise, notebook_folder(), steps=self.steps).box


def hints_read(exercise: Exercise, folder: Path) -> int:
    """How many hints the learner has opened. The solution is not one of them."""
    return min(progress.load(folder).hints(exercise.id), len(exercise.hints))


def record_step(exercise: Exercise, folder: Path, step: int) -> None:
    """Record each step once, however often it is shown."""
    for _ in range(progress.load(folder).hints(exercise.id), step):
        progress.record_hint(folder, exercise.id)


def hint(id: str, step: int | None = None) -> Hints:
    """Show the first hint and any others that you have opened, with a button for the next.

    Where there are no buttons, give a `step`. The step after the last hint is a solution.
    """
    exercise, folder = find_exercise(id), notebook_folder()
    if step is None:
        step = max(hints_read(exercise, folder), 1)
    if step not in range(1, (last := len(exercise.hints) + 1) + 1):
        raise TripDeskError(f"Give a step from 1 to {last}. Step {last} is a solution.")
    record_step(exercise, folder, int(step))
    return show(Hints(exercise, int(step)))
