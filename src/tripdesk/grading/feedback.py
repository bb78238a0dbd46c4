"""`check`: what a learner is told about an answer."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tripdesk.course.cells import exercise_in
from tripdesk.course.outline import Exercise, find_exercise
from tripdesk.errors import TripDeskError
from tripdesk.grading.checking import Judgement, judge
from tripdesk.grading.crashes import needs_earlier_cell
from tripdesk.ui.view import Notice, View, notebook_folder, render, shell, show
from tripdesk.workspace import progress

_TONES = {"passed": "good", "not yet": "warn"}
_STATES = {True: "Met", False: "Not met", None: "Not judged"}


@dataclass(frozen=True, repr=False, kw_only=True)
class Feedback(View, Judgement):
    exercise: Exercise

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def offers_hint(self) -> bool:
        return self.outcome in ("not yet", "not attempted")

    def html(self, *, live: bool = False) -> str:
        tone = _TONES.get(self.outcome, "plain")
        return render("feedback", feedback=self, tone=tone, states=_STATES, live=live)

    def text(self) -> str:
        lines = [f"{self.outcome.capitalize()}. {self.message}", self.listing, self.advice]
        lines += [f"- {_STATES[r.met]}: {r.text} {r.evidence}".strip() for r in self.requirements]
        if self.not_judged:
            lines.append(f"Not judged: {self.not_judged}")
        if self.offers_hint:
            lines.append(f'For a hint, run `hint("{self.exercise.id}")`.')
        return "\n".join(filter(None, lines))

    def widget(self) -> Any:
        if not self.offers_hint:
            return None
        from tripdesk.grading.hint_widget import HintWidget

        return HintWidget(self.exercise, notebook_folder(), above=self.html(live=True)).box


def check(id: str, answer: Any = ...) -> Feedback:
    """Run `answer` through the real library, say what came of it, and record the attempt."""
    exercise = find_exercise(id)
    found = judge(exercise, answer, sys._getframe(1).f_globals)
    if found.outcome in ("passed", "not yet"):
        progress.record_exercise(notebook_folder(), id, found.outcome == "passed", found.diagnosis)
    return show(Feedback(**vars(found), exercise=exercise))


def _after_cell(result: Any) -> None:
    """An exercise's cell can fail on a missing name before it reaches `check`. Explain that too."""
    if result and result.error_in_exec and (id := exercise_in(result.info.raw_cell)):
        with suppress(TripDeskError):  # The cell's id is mistyped.
            if advice := needs_earlier_cell(result.error_in_exec, find_exercise(id)):
                sys.modules["IPython"].display.display(Notice("plain", "Not checked.", advice))


if shell():
    shell().events.register("post_run_cell", _after_cell)
