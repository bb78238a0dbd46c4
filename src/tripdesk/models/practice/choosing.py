"""Choosing among the catalog's offers, by the rules that include, prefer or avoid things."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tripdesk.models.practice.reading import Reading
from tripdesk.models.practice.words import stem

KINDS = {
    "flight": "flight airfare",
    "hotel": "hotel accommodation lodging",
    "food": "food meal",
    "sight": "sight sightseeing attraction",
}
_PRICES = {
    "cheap": "cheap cheaper cheapest budget",
    "luxury": "luxury luxurious expensive priciest",
    "free": "free",
    "paid": "paid",
}
_CONFLICT = "It conflicts with another rule."


@dataclass(frozen=True)
class Offer:
    kind: str
    name: str
    cost: float
    currency: str
    """As the tool wrote it, with `{}` for the number."""
    per: str


@dataclass(frozen=True)
class Thing:
    """What a rule names. "A cheap hotel in Ginza" has a kind, a price and one word of a name."""

    text: str
    kind: str
    price: str
    words: frozenset[str]

    def among(self, offers: list[Offer]) -> list[Offer]:
        found = [o for o in offers if self.kind in ("", o.kind) and self.words <= words_of(o.name)]
        if self.price in ("free", "paid"):
            return [offer for offer in found if (offer.cost == 0) == (self.price == "free")]
        if self.price:  # One hotel is the cheapest, but nothing says which sights are cheap.
            found = [offer for offer in found if offer.kind == self.kind != "sight"]
            found.sort(key=lambda offer: offer.cost)
            return found[:1] if self.price == "cheap" else found[-1:]
        return found


def words_of(text: str) -> frozenset[str]:
    small = {"a", "an", "the", "my", "our", "your", "any", "all", "some", "in", "at"}
    return frozenset(stem(word) for word in re.findall(r"\w+", text.lower()) if word not in small)


def thing(text: str) -> Thing:
    words, found = words_of(text), []
    for table in (KINDS, _PRICES):
        found.append(next((key for key in table if words & words_of(table[key])), ""))
        words -= words_of(table.get(found[-1], ""))
    return Thing(text, found[0], found[1], words)


def things(rule: Reading) -> list[Thing]:
    return [thing(text + (" hotel" if "hotel" in rule.slots else "")) for text in rule.about]


def kinds_wanted(rules: list[Reading], usual: Iterable[str] = ("sight",)) -> list[str]:
    """The `usual` kinds, with those that the rules ask for and without those that they refuse."""
    wanted = set(usual)
    for rule in rules:
        named = things(rule)
        whole = {each.kind for each in named if not each.price and not each.words}
        if not rule.wanted:
            wanted -= whole
        elif rule.kind == "only" and whole:
            wanted = {each.kind or "sight" for each in named}
        elif rule.kind == "include" or rule.by_user:
            wanted |= {each.kind for each in named}
        else:
            wanted |= whole
    return [kind for kind in KINDS if kind in wanted]


def choose(offers: list[Offer], rules: list[Reading]) -> list[Offer]:
    """One flight, hotel and meal plan, and every sight not ruled out. Sets each `problem`."""
    liking, kinds = dict.fromkeys(offers, 0), kinds_wanted(rules)
    for place, rule in enumerate(rules, 1):
        meant = [offer for each in things(rule) for offer in each.among(offers)]
        if rule.kind == "only":
            rivals = {offer.kind for offer in meant}
            liking |= {o: -1 for o in offers if o.kind in rivals and o not in meant}
        for each in things(rule):
            if not rule.wanted and (each.words or each.price):
                liking |= dict.fromkeys(each.among(offers), -1)
            elif each.words or each.price:  # Only a name brings back what was ruled out.
                liking |= {o: place for o in each.among(offers) if each.words or liking[o] >= 0}
    ranked = sorted((o for o in offers if liking[o] >= 0), key=lambda offer: -liking[offer])
    chosen = [
        min(options, key=lambda offer: (-liking[offer], offer.cost))
        for kind in KINDS
        if kind != "sight" and (options := [offer for offer in ranked if offer.kind == kind])
    ] + [offer for offer in ranked if offer.kind == "sight"]
    refused = KINDS.keys() - kinds_wanted(rules, usual=KINDS)
    for rule in rules:
        rule.problem = _problem(rule, offers, chosen, kinds, refused)
    return chosen


def _problem(
    rule: Reading, offers: list[Offer], chosen: list[Offer], kinds: list[str], refused: set[str]
) -> str:
    """Why the finished plan does not show this rule's effect, or "" if it does."""
    allowed = {offer for each in things(rule) for offer in each.among(offers)}
    rivals = {offer.kind for offer in allowed} if rule.kind == "only" else set()
    for each in things(rule):
        matches = set(each.among(offers))
        if each.kind and each.kind not in kinds:
            if rule.wanted and each.kind not in refused:
                return f'This plan has no {each.kind}. To add one, say "Include {each.text}".'
            # A standing wish about hotels has nothing to say to a plan of "sights only".
            if rule.wanted and (rule.kind == "include" or rule.by_user):
                return _CONFLICT
        elif not matches:
            return f'Nothing that I looked up matches "{each.text}".'
        elif bool(matches.intersection(chosen)) != rule.wanted:
            return _CONFLICT
    return _CONFLICT if any(o.kind in rivals and o not in allowed for o in chosen) else ""
