"""Running an exercise's check on an answer, and finding its hints."""

import linecache
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from tripdesk.course.cells import worked_cell
from tripdesk.course.outline import Lesson, lessons, unknown
from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import NotYet
from tripdesk.grading.isolation import guarded
from tripdesk.grading.starters import untouched

LONGEST_ERROR = 400


@dataclass(frozen=True)
class Exercise:
    id: str
    lesson: Lesson
    title: str
    kind: Literal["write", "debug"]
    starter: str
    hints: list[str]

    def solution(self) -> str:
        return worked_cell(self.lesson, self.id)


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["passed", "not yet", "not attempted"]
    message: str = ""
    diagnosis: str = ""
    listing: str = ""


def find_exercise(id: str) -> Exercise:
    if not isinstance(id, str):
        raise TripDeskError('The exercise\'s id comes first, as in check("memory.seed", answer).')
    for lesson in lessons():
        if id.startswith(f"{lesson.topic}.") and (entry := lesson.exercises.get(id)):
            return Exercise(id, lesson, **entry)
    raise unknown("exercise", id, (name for lesson in lessons() for name in lesson.exercises))


def judge(exercise: Exercise, answer: Any, namespace: Mapping[str, Any]) -> Verdict:
    """Check `answer`, which was written in the notebook whose variables are `namespace`."""
    name = exercise.id.partition(".")[2]
    check = getattr(import_module(f"tripdesk.lessons.{exercise.lesson.id[3:]}.exercises"), name)
    if answer is ...:
        return Verdict("not attempted")
    with guarded():
        try:
            return Verdict("passed", check(answer))
        except NotYet as wrong:
            verdict = Verdict("not yet", wrong.message, wrong.diagnosis, wrong.listing)
        except Exception as error:
            verdict = _crash(error, namespace)
    with guarded():
        return (
            Verdict("not attempted") if untouched(answer, exercise.starter, namespace) else verdict
        )


def _crash(error: Exception, namespace: Mapping[str, Any]) -> Verdict:
    """The exception in one line, under the last line of the learner's own that it passed."""
    said = f"{type(error).__name__}: {error}"[:LONGEST_ERROR]
    own = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == namespace.get("__name__")
    ]
    if not own:
        return Verdict("not yet", "I ran your answer, and it led to an error.", "exception", said)
    code, line = own[-1]
    message = f"Your code raised an error on line {line}, in `{code.co_name}`."
    source = linecache.getline(code.co_filename, line).strip()
    return Verdict("not yet", message, "exception", f"{source}\n{said}".strip())
