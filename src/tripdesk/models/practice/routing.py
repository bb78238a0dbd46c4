"""Picking a skill or a subagent by the words that a task shares with its description."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from tripdesk.models.practice.words import stems

THRESHOLD = 0.45
"""The score that a description needs. Set on the MetaTool benchmark."""
LONG_TASK = 8
"""Words of a task beyond this many no longer dilute a match."""

_NOT_FOR = re.compile(
    r"(?:\b(?:not|never)(?: to be| meant| intended)?(?: used?)?(?: it| this(?: skill)?)? "
    r"(?:for|when|to|if|on|about)|\bdon't use|\b(?:does not|doesn't) (?:cover|handle)"
    r"|\bexcept|\bexcluding|[,;(] ?not)\b([^.;)]*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Match:
    """How well one description fits a task, and the words that decided."""

    name: str
    score: float
    shared: tuple[str, ...]
    against: tuple[str, ...]

    @property
    def fires(self) -> bool:
        return self.score >= THRESHOLD


@lru_cache(maxsize=8_192)
def _split(description: str) -> tuple[frozenset[str], frozenset[str]]:
    """A description's stems: those it is for, and those only in a "not for" clause."""
    wanted = frozenset(stems(_NOT_FOR.sub("", description)))
    return wanted, frozenset(stems(" ".join(_NOT_FOR.findall(description)))) - wanted


def rank(task: str, descriptions: Mapping[str, str]) -> list[Match]:
    """Every description that shares a word with the task, best first."""
    asked = stems(task)
    split = {name: _split(text) for name, text in descriptions.items()}
    uses = Counter(word for wanted, _ in split.values() for word in wanted & asked.keys())
    scale = math.sqrt(min(len(asked), LONG_TASK))
    matches = []
    for name, (wanted, unwanted) in split.items():
        shared = [word for word in asked if word in wanted]
        against = [word for word in asked if word in unwanted]
        if shared or against:
            # A word that several descriptions use says less about any one of them.
            weight = sum(uses[word] ** -0.5 for word in shared) - 1.5 * len(against)
            words = (tuple(asked[word] for word in group) for group in (shared, against))
            matches.append(Match(name, weight / scale, *words))
    return sorted(matches, key=lambda match: (-match.score, len(split[match.name][0])))


def pick(task: str, descriptions: Mapping[str, str]) -> str | None:
    """The name whose description fits best, or None if none fits well enough."""
    return next((match.name for match in rank(task, descriptions) if match.fires), None)
