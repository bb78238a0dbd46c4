"""What a check is written with.

A check is a function in `lessons/<name>/exercises.py`, marked with `@exercise`. It takes the
learner's answer, runs it, and either calls `fail` or returns a sentence on why the answer works.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn, TypeVar

from deepagents import FilesystemPermission

from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Run

T = TypeVar("T")


def exercise(title: str, /, *, optional: bool = False) -> Callable[[T], T]:
    """Declare an exercise, named after the check below it, whose docstring holds the hints.

    `course.outline` reads the declaration from the source, so give it plain literals.
    """
    return lambda check: check


@dataclass(frozen=True)
class Requirement:
    """One line of a verdict. `met` is None if it was not judged. See `requirements.py`."""

    text: str
    met: bool | None
    evidence: str
    diagnosis: str = ""
    cause: str = ""


@dataclass(frozen=True)
class Passed:
    """What a check returns in place of a plain sentence, to say what it did not judge."""

    why: str
    not_judged: str = ""
    requirements: tuple[Requirement, ...] = ()


@dataclass(eq=False)
class NotYet(BaseException):
    """A wrong answer. It is no `Exception`, so that nothing in an agent catches or retries it."""

    diagnosis: str
    message: str
    listing: str = ""
    cause: str = ""
    requirements: tuple[Requirement, ...] = ()


class NotStarted(BaseException):
    """There is nothing to check yet, such as a file. The message says how to begin."""


def fail(diagnosis: str, message: str, listing: str = "", *, cause: str = "") -> NoReturn:
    """Say what was run and what was seen. `diagnosis` is the mistake's key in `MISTAKES`.

    The likely `cause` follows the message, but not for broken code that is still as it was given.
    """
    raise NotYet(diagnosis, message, listing, cause)


def expect(answer: object, kind: type[T], wanted: str) -> T:
    """`answer`, if it is a `kind`. `wanted` reads like "a list of paths"."""
    if not isinstance(answer, kind):
        fail("wrong_type", f"I need {wanted}, and got {describe(answer)}.")
    return answer


def describe(value: object) -> str:
    if value is None:
        return "`None`, which is what a function with no `return` gives"
    if isinstance(value, type):
        return f"the class `{value.__name__}` itself, which has not been called"
    if hasattr(value, "invoke") and hasattr(value, "nodes"):
        return "an agent"
    return (
        "a function" if inspect.isfunction(value) else f"a value of type `{type(value).__name__}`"
    )


def call(answer: Any, **arguments: Any) -> Any:
    """Call the learner's function with these arguments, by position."""
    wanted = f"a function of `({', '.join(arguments)})`"
    if not callable(answer):
        fail("wrong_type", f"I need {wanted}, not yet called, and got {describe(answer)}.")
    try:
        inspect.signature(answer).bind(*arguments.values())
    except TypeError:
        fail("wrong_type", f"I need {wanted}, and yours takes other arguments.")
    return answer(*arguments.values())


def invoked(answer: Any, **arguments: Any) -> Run:
    """Call the learner's function, which should run an agent, and return the record of that."""
    with recording() as run:
        call(answer, **arguments)
    if not run.calls:
        fail("never_ran", "I called your function, and no model was called. Invoke the agent.")
    return run


def build(answer: Any, **arguments: Any) -> Any:
    """The agent that the learner's function returns."""
    agent = call(answer, **arguments)
    if not hasattr(agent, "nodes"):
        fail("wrong_type", f"Your function must return an agent, and it gave {describe(agent)}.")
    return agent


def permissions(answer: object) -> list[FilesystemPermission]:
    """`answer`, if it is a list of permissions."""
    given = list(answer) if isinstance(answer, tuple) else answer
    rules = expect(given, list, "a list of `FilesystemPermission` rules")
    return [
        expect(rule, FilesystemPermission, "a `FilesystemPermission` as each item")
        for rule in rules
    ]
