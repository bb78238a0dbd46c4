"""Keep a hostile `SKILL.md` away from deepagents' parser, which has no limits of its own.

A few hundred bytes of YAML aliases can cost it minutes and gigabytes. Whatever loads skills that
it did not write does so inside `guarded_skills()`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from tripdesk.compat.internals import filter_skill_files
from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor import fences, syntax
from tripdesk.inspection.doctor.findings import Finding

_refused: ContextVar[dict[str, Finding] | None] = ContextVar("refused_skills", default=None)
_skipping = ContextVar("skipping_refused_skills", default=False)


def refusal(text: str) -> Finding | None:
    """Why this `SKILL.md` must not be parsed, if there is a reason."""
    if found := fences.past_limit(text) or fences.past_limit(text.lstrip("\ufeff \t\r\n")):
        return found
    block, _ = fences.locate(text)
    return syntax.runaway_aliases(block) if block else None


@contextmanager
def guarded_skills(*, skip: bool = False) -> Iterator[dict[str, Finding]]:
    """Inside this block, any agent that meets such a file raises an error that names it.

    With `skip`, the agent goes on without that skill, and the block's value says why, by path.
    """
    _install()
    outer = _refused.get()
    refused = {} if outer is None else outer
    tokens = _refused.set(refused), _skipping.set(skip)
    try:
        yield refused
    finally:
        _refused.reset(tokens[0])
        _skipping.reset(tokens[1])


@cache
def _install() -> None:
    filter_skill_files(_allowed)


def _allowed(path: str, text: str) -> bool:
    """Always true outside `guarded_skills`, so that other agents run as they would without us."""
    if (refused := _refused.get()) is None or not (found := refusal(text)):
        return True
    if not _skipping.get():
        raise TripDeskError(f"`{path}`: {found.message} {found.fix}")
    refused[path] = found
    return False
