"""Planning a trip from whatever the travel tools return, in the style that the rules ask for."""

import re
from dataclasses import dataclass

from tripdesk.models.practice.request import Request, Steps
from tripdesk.models.practice.rules import Rule, price, setting, total_line
from tripdesk.models.practice.words import affirms, has, stems
from tripdesk.text import counted

LONGEST_TRIP = 60

_KINDS = {
    "flight": r"\b(flights?|fly|flying|airfare)\b",
    "hotel": r"\b(hotels?|accommodation|lodging|rooms?|where to stay)\b",
    "food": r"\b(food|meals?|dinners?|eat)\b",
    "sight": r"\b(sights?|sightseeing|attractions?|to see|to do)\b",
}
_COUNTS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT = rf"\b(\d+|an?|{'|'.join(_COUNTS)})"
_NAME = r"[^\W\d_a-z][\w'-]+(?: [^\W\d_a-z][\w'-]+)*"
_MONTHS = r"(Jan|Febr)uary|March|April|May|Ju(ne|ly)|August|\w+ber\b|\w+day\b"


@dataclass(frozen=True)
class Offer:
    kind: str
    name: str
    cost: int


def city_in(task: str) -> str | None:
    """The place that a task is about: a name after "in" or "to", or failing that any name."""
    task = re.sub(rf"\bfrom {_NAME}|\b(?:{_MONTHS})(?<!oliday)", "", task)
    found = (
        re.search(rf"\b(?:in|to|of|visit|visiting|around) ({_NAME})", task)
        or re.search(rf"(?<=[a-z,:] )({_NAME})", task)
        or has(r"\b(?:days?|trip|weekend|week|hotels?|sights?|flights?) (?:in|to) (\w+)", task)
        or re.match(rf"({_NAME}),", task)
    )
    return found[1].removesuffix("'s") if found else None


def wants_plan(task: str) -> bool:
    asks = r"\b(plan|itinerary|organi[sz]e|arrange|put together)\b"
    stay = rf"^(i want |i'd like |give me |quote )?{_COUNT}[- ](day|week)"
    return bool((has(asks, task) or has(stay, task)) and city_in(task))


def kinds_in(task: str) -> list[str]:
    if has(r"\b(everything|all[- ]inclusive)\b", task):
        return [
            kind for kind, words in _KINDS.items() if affirms(words, task) or not has(words, task)
        ]
    return [kind for kind, words in _KINDS.items() if affirms(words, task)]


def look_up(task: str) -> Steps[str]:
    found = []
    for kind in kinds_in(task):
        found.append((yield "search_travel", {"city": city_in(task), "kind": kind}))
    return "\n".join(found)


def plan(request: Request, rules: list[Rule]) -> Steps[str]:
    city, days = city_in(request.task), _days(request.task)
    if not 0 < days <= LONGEST_TRIP:
        return f"I can plan from 1 to {LONGEST_TRIP} days; a real model can do more."
    kinds = kinds_in(request.task)
    if "sight" not in kinds and not has(r"\bonly\b|\b(no|without) sight", request.task):
        kinds.append("sight")
    offers, notes = [], []
    for kind in kinds or ["sight"]:
        result = yield "search_travel", {"city": city, "kind": kind}
        lines = re.findall(r"(?m)^(.+): (?:free|(\d[\d,]*) \w+.*)$", result)
        offers += [Offer(kind, name, int(cost.replace(",", "") or 0)) for name, cost in lines]
        notes += [] if lines else [result]
    if not offers:
        return "\n".join(notes)
    extras, sights = _choose(offers, rules, days)
    lines = _lay_out(f"{counted(days, 'day')} in {city}", extras, sights, days, rules)
    lines += [f"Note: {rule.value}." for rule in dict.fromkeys(rules) if rule.kind == "mention"]
    unfollowed = [rule for rule in rules if not _can_follow(rule, offers)]
    if setting(rules, "total") and "add_costs" in request.tools:
        total = yield "add_costs", {"amounts": [entry.cost for entry in extras + sights]}
        lines.append(total_line(int(total), rules) if total.isdigit() else total)
    elif setting(rules, "total"):
        unfollowed += [rule for rule in rules if rule.kind == "total"]
    if has(rf"{_COUNT} (people|adults|travell?ers|of us)|\b(family|couple)\b", request.task):
        notes.append("These prices are for one person.")
    if unfollowed:
        more = f" (and {len(unfollowed) - 1} more)" if unfollowed[1:] else ""
        notes.append(f'I could not follow: "{unfollowed[0].sentence}"{more}')
    return "\n".join([*notes, *lines])


def _days(task: str) -> int:
    if not (length := has(rf"{_COUNT}[- ](?:\w+ )??(day|night|week)s?\b", task)):
        return 2
    word, unit = length[1].lower(), length[2].lower()
    count = int(word) if word.isdigit() else _COUNTS.index(word) + 1 if word in _COUNTS else 1
    return {"day": count, "night": count + 1, "week": count * 7}[unit]


def _meant(rule: Rule, offers: list[Offer]) -> list[Offer]:
    """The offers that a "prefer" or "avoid" rule is about."""
    words = {entry: set(stems(f"{entry.name} {entry.kind}")) for entry in offers}
    known = set(_KINDS).union(*words.values())
    meant = []
    for thing in re.split(r",|\b(?:and|or|nor)\b", rule.value):
        named = set(stems(thing))
        # "Hotels with no lift" is not about every hotel, nor "long days" about a day trip.
        if (named & known) - {*_KINDS, "day", "trip"} or (named and named <= known):
            meant += [entry for entry in offers if named & known <= words[entry]]
    hotels = sorted((entry for entry in offers if entry.kind == "hotel"), key=lambda e: e.cost)
    if not meant and has(r"cheap|budget|lowest", rule.value):
        return hotels[:1]
    return meant or (hotels[-1:] if has(r"luxur|expensive|priciest", rule.value) else [])


def _can_follow(rule: Rule, offers: list[Offer]) -> bool:
    if rule.kind != "prefer":
        return rule.kind != "unknown"
    about = [kind for kind, words in _KINDS.items() if has(words, rule.value)]
    nothing_to_choose = about and not any(entry.kind in about for entry in offers)
    return bool(nothing_to_choose or _meant(rule, offers))


def _choose(offers: list[Offer], rules: list[Rule], days: int) -> tuple[list[Offer], list[Offer]]:
    """One flight, hotel and meal plan, priced for the stay; and every sight not ruled out."""
    liking = dict.fromkeys(offers, 0)
    for place, rule in enumerate(rules, 1):
        if rule.kind in ("prefer", "avoid"):
            liking |= dict.fromkeys(_meant(rule, offers), place if rule.kind == "prefer" else -1)
    allowed = sorted((entry for entry in offers if liking[entry] >= 0), key=lambda e: -liking[e])
    extras = []
    stay = {"flight": (1, ""), "hotel": (max(days - 1, 1), "night"), "food": (days, "day")}
    for kind, (count, unit) in stay.items():
        if options := [entry for entry in allowed if entry.kind == kind]:
            best = min(options, key=lambda entry: (-liking[entry], entry.cost))
            length = f" for {counted(count, unit)}" if unit else ""
            extras.append(Offer(kind, best.name + length, best.cost * count))
    return extras, [entry for entry in allowed if entry.kind == "sight"]


def _lay_out(
    title: str, extras: list[Offer], sights: list[Offer], days: int, rules: list[Rule]
) -> list[str]:
    def listed(entries: list[Offer]) -> str:
        return ", ".join(
            f"{e.name} ({price(e.cost, rules) if e.cost else 'free'})" for e in entries
        )

    if not (label := setting(rules, "day")):
        return [f"For {title}, I suggest {listed(extras + sights) or 'nothing in the catalog'}."]
    cuts = [-(-len(sights) * day // days) for day in range(days + 1)]
    return [
        f"{label.replace('{}', str(day))} "
        + (listed(extras * (day == 1) + sights[cuts[day - 1] : cuts[day]]) or "free time")
        for day in range(1, days + 1)
    ]
