"""Choosing among the catalog's offers, by the rules that include, prefer or avoid things."""

import re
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
_GAVE_WAY = "It conflicts with another rule."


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
            found = sorted((o for o in found if o.kind == self.kind != "sight"), key=_cost)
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


def kinds_wanted(rules: list[Reading]) -> list[str]:
    """Sights, and whichever of a flight, a hotel and food the rules ask for."""
    wanted = {"sight"}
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
    for rule in rules:
        if missing := [
            t.text for t in things(rule) if t.kind in ("", *kinds) and not t.among(offers)
        ]:
            rule.problem = f'Nothing that I looked up matches "{missing[0]}".'
        elif not _holds(rule, offers, chosen, kinds):
            rule.problem = _GAVE_WAY
    return chosen


def _holds(rule: Reading, offers: list[Offer], chosen: list[Offer], kinds: list[str]) -> bool:
    meant = {each: set(each.among(offers)) for each in things(rule)}
    if rule.kind == "only":
        allowed = set[Offer]().union(*meant.values())
        rivals = {offer.kind for offer in allowed}
        if any(offer.kind in rivals and offer not in allowed for offer in chosen):
            return False
    # A standing wish about hotels has nothing to say to a plan with no hotel.
    binding = rule.kind == "include" or rule.by_user
    return all(
        bool(matches.intersection(chosen)) == rule.wanted
        for each, matches in meant.items()
        if binding or each.kind in ("", *kinds)
    )


def _cost(offer: Offer) -> float:
    return offer.cost
