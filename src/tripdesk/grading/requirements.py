"""A verdict that lists requirements, each met or not, with the evidence."""

from collections.abc import Callable, Iterable

from tripdesk.grading.answers import NotYet, Passed, Requirement


def attempt(text: str, test: Callable[[], str]) -> Requirement:
    """The requirement `text`, judged by a function that calls `fail` or returns the evidence."""
    try:
        return Requirement(text, True, test())
    except NotYet as wrong:
        evidence = f"{wrong.message}\n{wrong.listing}".strip()
        return Requirement(text, False, evidence, wrong.diagnosis, wrong.cause)


def all_met(requirements: Iterable[Requirement], why: str, not_judged: str = "") -> Passed:
    """Pass with the sentence `why`, or fail with the diagnosis of the first unmet requirement."""
    listed = tuple(requirements)
    if unmet := [requirement for requirement in listed if requirement.met is False]:
        met = sum(requirement.met is True for requirement in listed)
        message = f"Requirements met: {met} of {len(listed)}."
        raise NotYet(unmet[0].diagnosis, message, cause=unmet[0].cause, requirements=listed)
    return Passed(why, not_judged, listed)
