"""Where each sentence of the original prompt went: kept, reworded or missing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tripdesk.inspection.scorecard.original import Original, Section
from tripdesk.inspection.scorecard.placement import Place
from tripdesk.inspection.scorecard.wording import Passages, key, sentences


@dataclass(frozen=True)
class Traced:
    """A section, and the places in which each of its facts was found."""

    section: Section
    found: dict[str, list[Place]]
    reworded: dict[str, str]
    """For a fact that is nowhere word for word, the new text that is most like it."""

    @property
    def lost(self) -> list[str]:
        """The facts with no new text that is like them."""
        return [fact for fact, places in self.found.items() if not places]

    @cached_property
    def holders(self) -> list[Place]:
        """The places with a real share of the section, and not just one similar sentence."""
        counts = Counter(place for places in self.found.values() for place in places)
        return [place for place, count in counts.items() if count > len(self.found) / 6]


def trace(original: Original, places: Sequence[Place]) -> list[Traced]:
    old = {key(sentence) for sentence in sentences(original.text)}
    exact: dict[str, dict[Place, None]] = defaultdict(dict)
    new: dict[str, dict[Place, None]] = defaultdict(dict)
    for place in places:
        # A sentence of the original cannot stand for another one, however similar they are.
        own = [
            None if key(each) in old or place.is_listing else each for each in sentences(place.text)
        ]
        for sentence in sentences(place.text):
            exact[key(sentence)][place] = None
        for passage in [*filter(None, own), *(f"{a} {b}" for a, b in pairwise(own) if a and b)]:
            new[passage][place] = None
    passages = Passages(new, (fact for section in original.sections for fact in section.facts))
    traced = []
    for section in original.sections:
        found = {fact: list(exact.get(key(fact), ())) for fact in section.facts}
        closest = {fact: passages.closest(fact) for fact in found if not found[fact]}
        reworded = {fact: passage for fact, passage in closest.items() if passage}
        found |= {fact: list(new[passage]) for fact, passage in reworded.items()}
        traced.append(Traced(section, found, reworded))
    return traced


def added(original: Original, places: Sequence[Place], traced: Sequence[Traced]) -> list[str]:
    """The new sentences that are like none of the original's. One may be a free paraphrase."""
    used = [original.text, *{passage for item in traced for passage in item.reworded.values()}]
    known = {key(sentence) for text in used for sentence in sentences(text)}
    own = (each for place in places if not place.is_listing for each in sentences(place.text))
    return [sentence for sentence in dict.fromkeys(own) if key(sentence) not in known]
