"""The live form of an exercise's hints: those opened so far, and a button for the next."""

from pathlib import Path

import ipywidgets as w

from tripdesk.course.outline import Exercise
from tripdesk.grading.hints import Hints, hints_read, record_step


class HintWidget:
    def __init__(self, exercise: Exercise, folder: Path, steps: int = 0, above: str = "") -> None:
        self.exercise, self.folder, self.above = exercise, folder, above
        self.steps = steps or hints_read(exercise, folder)
        self.page = w.HTML(layout={"margin": "0"})
        # The button is never removed or disabled, because it would lose the keyboard's focus.
        self.button = w.Button(layout={"width": "170px", "margin": "0 0 4px"})
        self.button.on_click(self._click)
        self.box = w.VBox([self.page, self.button]).add_class("td-hints")
        self._draw()

    def _click(self, _: object) -> None:
        self.steps += -1 if self.steps > len(self.exercise.hints) else 1
        record_step(self.exercise, self.folder, self.steps)
        self._draw()

    def _draw(self) -> None:
        self.page.value = self.above + Hints(self.exercise, self.steps).html(live=True)
        count = len(self.exercise.hints)
        if self.steps < count:
            self.button.description = f"Show hint {self.steps + 1} of {count}"
        elif self.steps == count:
            self.button.description = "Show a solution"
        else:
            self.button.description = "Hide the solution"
