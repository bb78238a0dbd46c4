"""Whether a text still says something, in the same words or nearly. It knows no synonyms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tripdesk.models.practice.words import NEGATION, has, sentences, stems

SHARE = 0.5
"""How many of a fact's words must be found together. One word of several is never enough."""

_SPELT = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_LIMITS = rf"{NEGATION}|\b(only|nothing|nobody|none|cannot|non|unless|instead|rather)\b"
_FORBIDS = r"\b(never|do not|don't)\b(?! forget)"
_EXAMPLE = re.compile(r", (?:like|such as) `[^`]*`")


@dataclass(frozen=True)
class _Gist:
    words: set[str]
    figures: set[str]
    spelt: set[str]
    limits: bool
    forbids: bool


def stated(text: str, facts: Iterable[str]) -> set[str]:
    """The facts that `text` states, word for word or reworded.

    A rewording is one or two sentences with half of the fact's words and all of its figures, which
    neither drop its "never" nor add one. An example may go. A sentence that is one fact cannot
    stand for another.
    """
    wanted, lines = set(facts), sentences(text)
    found = wanted & set(lines)
    rest = ["" if line in found else line for line in lines]
    passages = {" ".join(rest[n : n + size]) for n in range(len(rest)) for size in (1, 2)}
    gists = [_gist(passage) for passage in passages if passage.strip()]
    return found | {fact for fact in wanted - found if _reworded(fact, gists)}


def _reworded(fact: str, passages: list[_Gist]) -> bool:
    own, negative = _gist(_EXAMPLE.sub("", fact)), has(NEGATION, fact)
    needed = max(SHARE * len(own.words), min(2, len(own.words)))
    return any(
        len(own.words & other.words) >= needed
        and own.figures <= other.figures | other.spelt
        and (other.limits if negative else own.limits or not other.forbids)
        for other in passages
    )


def _gist(text: str) -> _Gist:
    words = re.findall(r"\w+", text.lower())
    return _Gist(
        words=set(stems(text)),
        figures={figure.replace(",", "") for figure in re.findall(r"\d+(?:[,.]\d+)*", text)},
        spelt={str(number) for number, word in enumerate(_SPELT, 1) if word in words},
        limits=bool(has(_LIMITS, text)),
        forbids=bool(has(_FORBIDS, text)),
    )
