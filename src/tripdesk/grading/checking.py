"""Running an exercise's check on an answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

from tripdesk.course.outline import Exercise
from tripdesk.errors import DownloadFailed
from tripdesk.grading.answers import NotStarted, NotYet, Passed, Requirement
from tripdesk.grading.crashes import diagnose, needs_earlier_cell
from tripdesk.grading.isolation import guarded
from tripdesk.grading.starters import untouched


@dataclass(frozen=True)
class Judgement:
    """Only "passed" and "not yet" are attempts, and are recorded."""

    outcome: Literal["passed", "not yet", "not attempted", "not checked"]
    message: str
    diagnosis: str = ""
    listing: str = ""
    not_judged: str = ""
    requirements: tuple[Requirement, ...] = ()
    advice: str = ""
    """Shown below the listing, so that it does not separate the listing from its introduction."""


def judge(exercise: Exercise, answer: Any, namespace: Mapping[str, Any]) -> Judgement:
    """Check `answer`, which was written in the notebook whose variables are `namespace`."""
    module = import_module(f"tripdesk.lessons.{exercise.lesson.folder.name}.exercises")
    check = getattr(module, exercise.id.partition(".")[2])
    unfilled = Judgement("not attempted", "Replace each `...` with your answer.")
    if answer is ...:
        return unfilled
    with guarded():
        try:
            found = check(answer)
            passed = found if isinstance(found, Passed) else Passed(found)
            return Judgement("passed", passed.why, "", "", passed.not_judged, passed.requirements)
        except NotStarted as waiting:
            return Judgement("not attempted", str(waiting))
        except NotYet as failure:
            wrong = failure
        except DownloadFailed:
            raise  # This says nothing about the answer, so it is not a try.
        except Exception as error:
            if advice := needs_earlier_cell(error, exercise):
                return Judgement("not checked", advice)
            wrong = diagnose(error, namespace)
    with guarded():
        as_given = not exercise.is_build and untouched(answer, exercise.starter, namespace)
    shown: dict[str, Any] = {"listing": wrong.listing, "requirements": wrong.requirements}
    if not as_given and wrong.listing:
        return Judgement("not yet", wrong.message, wrong.diagnosis, advice=wrong.cause, **shown)
    if not as_given:
        message = f"{wrong.message} {wrong.cause}".strip()
        return Judgement("not yet", message, wrong.diagnosis, **shown)
    if not exercise.is_repair:
        return unfilled
    symptom = f"Find the bug and fix it. This is what the code does now. {wrong.message}"
    return Judgement("not attempted", symptom, **shown)
