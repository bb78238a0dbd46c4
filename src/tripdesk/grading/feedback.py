"""`check` and `hint`: what a learner is told about an exercise."""

import sys
from dataclasses import dataclass
from typing import Any

from tripdesk.course.outline import find_exercise
from tripdesk.grading.checking import judge
from tripdesk.ui.view import Notice, notebook_folder, show
from tripdesk.workspace import progress

_TONES = {"passed": "good", "not yet": "warn", "not attempted": "plain"}


@dataclass(frozen=True, repr=False)
class Feedback(Notice):
    outcome: str = ""
    diagnosis: str = ""

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed


def check(id: str, answer: Any = ...) -> Feedback:
    """Run `answer` through the real library, say what came of it, and record the attempt."""
    exercise = find_exercise(id)
    verdict = judge(exercise, answer, sys._getframe(1).f_globals)
    if verdict.outcome == "not attempted":
        step = "Find the bug, and fix it." if exercise.is_repair else "Fill in each `...`."
        message = f'{step} For a hint, run `hint("{id}")`.'
    else:
        message = verdict.message
        passed = verdict.outcome == "passed"
        progress.record_exercise(notebook_folder(), id, passed, verdict.diagnosis)
    tone, title = _TONES[verdict.outcome], f"{verdict.outcome.capitalize()}."
    return show(Feedback(tone, title, message, verdict.listing, verdict.outcome, verdict.diagnosis))


def hint(id: str) -> Notice:
    """One more step each time it is called: a question, then a pointer, then a solution."""
    exercise, folder = find_exercise(id), notebook_folder()
    taken, hints = progress.load(folder).hints(id), exercise.hints
    progress.record_hint(folder, id)
    if taken >= len(hints):
        return show(Notice("plain", "One solution.", hints[-1], exercise.solution))
    after = "another" if taken + 1 < len(hints) else "a solution"
    return show(
        Notice("plain", f"Hint {taken + 1}.", f"{hints[taken]} Run this again for {after}.")
    )
