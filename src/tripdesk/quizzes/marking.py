"""Marking an answer to a quiz question."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from tripdesk.errors import TripDeskError
from tripdesk.quizzes.questions import Option, Question

# Digits in groups of three, or in the Indian way (1,02,400), or not grouped at all.
_WHOLE = re.compile(r"([+-]?(?:\d{1,18}|\d{1,3}(?:[, _']\d{2,3}){0,5}[, _']\d{3}))(?:\.0{0,2})?")


@dataclass(frozen=True)
class MarkedAnswer:
    """`explained` are the options whose explanations this answer has earned."""

    passed: bool
    answer: str
    message: str = ""
    explained: tuple[Option, ...] = ()


def shown_options(question: Question) -> tuple[Option, ...]:
    """The options as a learner sees them. They are shuffled, the same way every time."""
    if question.kind in ("number", "line"):
        return question.options

    def place(option: Option) -> bytes:
        return hashlib.sha256(f"{question.id} {option.text}".encode()).digest()

    shown = tuple(sorted(question.options, key=place))
    solved = question.kind == "order" and shown == question.options
    return shown[1:] + shown[:1] if solved else shown


def mark_choice(question: Question, chosen: Sequence[Option]) -> MarkedAnswer:
    """Mark the options that a learner chose, given in the order of choosing."""
    if question.kind == "order":
        return _mark_order(question, chosen)
    if not chosen:
        raise TripDeskError("Choose at least one option first.")
    if question.kind == "line":
        line = chosen[0]
        return MarkedAnswer(
            line.right, line.text, line.why or question.otherwise or "That line is fine."
        )
    answer = "; ".join(option.text for option in question.options if option in chosen)
    wrong = tuple(option for option in chosen if not option.right)
    missing = sum(option.right and option not in chosen for option in question.options)
    if not wrong and not missing:
        return MarkedAnswer(True, answer, explained=question.options)
    if question.kind == "one":
        return MarkedAnswer(False, answer, "Try another option.", wrong)
    advice = [f"Take out {len(wrong)} of your choices."] if wrong else []
    advice += (
        [f"There {'is' if missing == 1 else 'are'} {missing} more to find."] if missing else []
    )
    return MarkedAnswer(False, answer, " ".join(advice), wrong)


def _mark_order(question: Question, chosen: Sequence[Option]) -> MarkedAnswer:
    if len(chosen) < len(question.options):
        raise TripDeskError("Give every step a place first.")
    answer = " > ".join(option.text for option in chosen)
    for place, (given, right) in enumerate(zip(chosen, question.options, strict=True), 1):
        if given != right:
            return MarkedAnswer(
                False, answer, f"The step that you numbered {place} comes later.", (given,)
            )
    return MarkedAnswer(True, answer, explained=question.options)


def mark_number(question: Question, typed: str) -> MarkedAnswer:
    """Mark a number as people type it: 1024, 1,024 or 1 024."""
    plain = unicodedata.normalize("NFKC", typed).strip().removesuffix(question.unit).strip()
    if not (match := _WHOLE.fullmatch(plain)):
        raise TripDeskError("Type a whole number in digits.")
    answer = format(int(re.sub(r"[^-\d]", "", match[1])), ",")
    for option in question.options:
        if option.text == answer:
            return MarkedAnswer(option.right, answer, option.why)
    return MarkedAnswer(False, answer, question.otherwise or "Try another number.")
