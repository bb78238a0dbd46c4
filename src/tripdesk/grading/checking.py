"""Running an exercise's check on an answer."""

import linecache
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from tripdesk.course.outline import Exercise
from tripdesk.errors import DownloadFailed
from tripdesk.grading.answers import NotYet
from tripdesk.grading.isolation import guarded
from tripdesk.grading.starters import untouched

LONGEST_ERROR = 400


@dataclass(frozen=True)
class Judgement:
    outcome: Literal["passed", "not yet", "not attempted"]
    message: str = ""
    diagnosis: str = ""
    listing: str = ""


def judge(exercise: Exercise, answer: Any, namespace: Mapping[str, Any]) -> Judgement:
    """Check `answer`, which was written in the notebook whose variables are `namespace`."""
    module = import_module(f"tripdesk.lessons.{exercise.lesson.folder.name}.exercises")
    check = getattr(module, exercise.id.partition(".")[2])
    if answer is ...:
        return Judgement("not attempted")
    with guarded():
        try:
            return Judgement("passed", check(answer))
        except NotYet as wrong:
            verdict = Judgement("not yet", wrong.message, wrong.diagnosis, wrong.listing)
        except DownloadFailed:
            raise  # This says nothing about the answer, so it is not a try.
        except Exception as error:
            verdict = _crash(error, namespace)
    with guarded():
        fresh = untouched(answer, exercise.starter, namespace)
    return Judgement("not attempted") if fresh else verdict


def _crash(error: Exception, namespace: Mapping[str, Any]) -> Judgement:
    """The exception in one line, under the last line of the learner's own that it passed."""
    said = f"{type(error).__name__}: {error}"[:LONGEST_ERROR]
    own = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == namespace.get("__name__")
    ]
    if not own:
        return Judgement("not yet", "I ran your answer, and it led to an error.", "exception", said)
    code, line = own[-1]
    message = f"Your code raised an error on line {line}, in `{code.co_name}`."
    source = linecache.getline(code.co_filename, line).strip()
    return Judgement("not yet", message, "exception", f"{source}\n{said}".strip())
