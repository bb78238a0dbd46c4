"""Judge a description by its meaning, with an embedding model. A guide: see `ACCURACY`.

The judge reads descriptions and never the skills' names, which would hide a vague description.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tripdesk.models.embedding import similarities

THRESHOLD = 0.30
"""The similarity that opens a skill. `benchmarks/routing.py --calibrate` sets it."""
SENTENCE_MARGIN, PHRASE_MARGIN = 0.25, 0.2
"""How much closer to another task than to its own a part must be, to count as a claim."""
ACCURACY = "It is a guide: on a public benchmark it was right 79% of the time."

# An embedding of "not for refunds" is close to one of "refunds", so such a clause is set apart.
_EXCLUSION = re.compile(
    r"(?:^|(?<=[.;:,(\n]))\s*(?:but )?(?:(?:do |does )?not|don't|doesn't|never)\b"
    r"(?: use(?: it| this(?: skill)?)?)? (?:for|when|to|if|cover|handle)\b([^.;)\n]*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Similarity:
    """How close one description is to a prompt."""

    name: str
    score: float
    excluded: bool = False
    """Whether the description's "Not for ..." clause is closer to the prompt than the rest is."""

    @property
    def fires(self) -> bool:
        return self.score >= THRESHOLD and not self.excluded


@dataclass(frozen=True)
class Claim:
    """A sentence of a description that is about a task that is not the skill's."""

    sentence: str
    task: str
    score: float


def rank(prompt: str, descriptions: Mapping[str, str]) -> list[Similarity]:
    """Each of `{name: description}` against the prompt, closest first."""
    ranked = []
    for name, description in descriptions.items():
        score, *against = similarities(prompt, _split(description))
        ranked.append(Similarity(name, score, any(other > score for other in against)))
    return sorted(ranked, key=lambda similarity: -similarity.score)


def choose(prompt: str, descriptions: Mapping[str, str]) -> str | None:
    """The name of the skill that the judge would open, if any."""
    return next((each.name for each in rank(prompt, descriptions) if each.fires), None)


def closest(text: str, options: Sequence[str]) -> tuple[str, float]:
    """The option that is nearest to `text` in meaning, and its similarity."""
    scores = zip(options, similarities(text, options), strict=True)
    return max(scores, key=lambda pair: pair[1], default=("", 0.0))


def sentences(description: str) -> list[str]:
    """The sentences that say what a skill is for."""
    return [part for part in re.split(r"(?<=[.;!?])\s+", _split(description)[0].strip()) if part]


def phrases(description: str) -> list[str]:
    """Those sentences, cut again at each comma, bracket, "and" and "or"."""
    parts = re.split(r"[.;:!?,](?:\s|$)|[()]|\b(?:and|or)\b", _split(description)[0])
    return [part.strip() for part in parts if part.strip()]


def claims(
    description: str, own: Sequence[str], others: Sequence[str], *, by_phrase: bool = False
) -> list[Claim]:
    """The sentences of a description that are clearly about one of `others`, and not about `own`.

    This finds a greedy description. Scored whole, it can look harmless, because its embedding is
    an average of all that it says. `by_phrase` looks inside lists too, and has more false alarms.
    """
    found, margin = [], PHRASE_MARGIN if by_phrase else SENTENCE_MARGIN
    for sentence in phrases(description) if by_phrase else sentences(description):
        task, score = closest(sentence, others)
        if score >= max(THRESHOLD, closest(sentence, own)[1]) + margin:
            found.append(Claim(sentence, task, score))
    return found


@lru_cache(maxsize=8192)
def _split(description: str) -> tuple[str, ...]:
    """What the skill is for, and then each thing that it says it is not for."""
    return (_EXCLUSION.sub("", description), *_EXCLUSION.findall(description))
