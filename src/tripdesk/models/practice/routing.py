"""Picking a skill or a subagent by the words that a task shares with its description."""

import math
import re
from collections import Counter
from collections.abc import Mapping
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


def pick(task: str, descriptions: Mapping[str, str]) -> str | None:
    """The name whose description fits best, or None if none fits well enough."""
    asked = stems(task)
    split = {name: _split(text) for name, text in descriptions.items()}
    uses = Counter(word for wanted, _ in split.values() for word in wanted & asked)

    def score(name: str) -> float:
        wanted, unwanted = split[name]
        # A word that several descriptions use says less about any one of them.
        shared = sum(uses[word] ** -0.5 for word in sorted(wanted & asked))
        against = 1.5 * len(unwanted & asked)
        return (shared - against) / math.sqrt(min(len(asked), LONG_TASK) or 1)

    # Of two that score the same, the shorter description wins.
    best = max(split, key=lambda name: (score(name), -len(split[name][0])), default=None)
    return best if best is not None and score(best) >= THRESHOLD else None


@lru_cache(maxsize=8_192)
def _split(description: str) -> tuple[set[str], set[str]]:
    """A description's stems: those it is for, and those only in a "not for" clause."""
    wanted = stems(_NOT_FOR.sub("", description))
    return wanted, stems(" ".join(_NOT_FOR.findall(description))) - wanted
