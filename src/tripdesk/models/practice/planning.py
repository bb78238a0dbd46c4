"""Planning a trip from whatever the travel tools return, in the format that the rules ask for."""

import re
from dataclasses import replace

from tripdesk.models.practice.choosing import Offer, choose, kinds_wanted, things
from tripdesk.models.practice.formats import RUPEES, Format, format_of
from tripdesk.models.practice.reading import Reading
from tripdesk.models.practice.request import Request, Steps
from tripdesk.text import counted

LONGEST_TRIP = 60
USUAL_TRIP = 2

_ONES = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_NUMBERS = {word: number for number, word in enumerate(_ONES.split(), 1)}
_NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_OFFER = re.compile(
    r"(?P<name>.+): (?:free|(?P<before>[^\d\s]{1,4} ?)?(?P<cost>\d+(?:,\d{3})*(?:\.\d\d?)?)"
    r"(?P<after> ?[^\d\s,.]+)??(?: (?:a|per) (?P<per>night|day))?)"
)


def plan(
    request: Request, asked: list[Reading], rules: list[Reading]
) -> Steps[tuple[list[str], str]]:
    """Any remarks, and the plan. There is no plan if the remarks say why not."""
    cities = {city.casefold(): city for each in asked for city in each.slots.get("city", [])}
    lengths = {_days(length) for each in asked for length in each.slots.get("length", [])}
    if len(cities) != 1 or len(lengths) > 1:
        return ['I need one city and one length, as in "Plan two days in Paris."'], ""
    [city], days = cities.values(), min(lengths, default=USUAL_TRIP)
    if not 0 < days <= LONGEST_TRIP:
        return [f"I can plan from 1 to {LONGEST_TRIP} days; a real model can do more."], ""
    remarks = [] if lengths else [f"I read no length, so I planned {days} days."]
    if request.last_reply:
        remarks.append("I act on your last message only, not on earlier ones.")
    if any("party" in each.slots for each in asked):
        remarks.append("These prices are for one person.")
    wishes = [rule for rule in rules if rule.kind in ("include", "prefer", "only")]
    for rule in wishes:  # "No museums, hotel and flight" can be meant in two ways.
        if not rule.wanted and "," in rule.slot("things") and any(t.kind for t in things(rule)):
            remarks.append(f"I left out all of these: {rule.slot('things')}.")
    for rule in (rule for rule in rules if rule.kind == "mention" and rule.wanted):
        if any(each.kind and not each.words for each in things(rule)):
            rule.problem = 'A note only repeats your words. To add it to the plan, say "Include".'
    offers = []
    for kind in kinds_wanted(wishes):
        result = yield "search_travel", {"city": city, "kind": kind}
        lines = {line: _OFFER.fullmatch(line) for line in result.splitlines()}
        offers += [_offer(kind, found) for found in lines.values() if found]
        others = [line for line, found in lines.items() if not found]
        remarks += [f"search_travel says: {line}" for line in others]
    if not offers:
        return remarks or ["There is nothing left to plan."], ""
    chosen = [_for_the_stay(offer, days) for offer in choose(offers, wishes)]
    style = format_of(rules)
    total = yield from _total(request, chosen, style, rules)
    body = _lay_out(f"{counted(days, 'day')} in {city}", chosen, days, style)
    return remarks, "\n".join(filter(None, [*body, *style.notes, total, style.closing]))


def _total(
    request: Request, chosen: list[Offer], style: Format, rules: list[Reading]
) -> Steps[str]:
    """The total line, if a rule asks for one. No other currency is ever written as rupees."""
    currencies = {offer.currency for offer in chosen if offer.cost}
    if not all(RUPEES.search(currency) for currency in currencies):
        for rule in rules:
            if rule.kind in ("price", "total") and RUPEES.search(rule.sentence):
                rule.problem = "The tool's prices are not in rupees, and I do not convert them."
        style.total = "Total: {}" if RUPEES.search(style.total) else style.total
    if not style.total:
        return ""
    if "add_costs" not in request.tools or len(currencies) > 1:
        for rule in (rule for rule in rules if rule.kind == "total"):
            rule.problem = "A total needs the add_costs tool, and prices in one currency."
        return ""
    added = yield "add_costs", {"amounts": [offer.cost for offer in chosen]}
    if not re.fullmatch(r"\d+(\.\d+)?", added):
        return added
    return style.total_line(float(added), _currency(min(currencies, default="{} rupees"), style))


def _days(length: str) -> int:
    words = re.findall(r"\d+|[a-z]+", length.lower())
    *words, unit = (word for word in words if word not in ("full", "long"))
    count = sum(int(word) if word.isdigit() else _NUMBERS.get(word, 1) for word in words)
    days = {"day": 1, "night": 1, "weekend": 2, "week": 7, "fortnight": 14}[unit.rstrip("s")]
    return count * days + (1 if unit.startswith("night") else 0)


def _offer(kind: str, found: re.Match[str]) -> Offer:
    digits = (found["cost"] or "0").replace(",", "")
    currency = f"{found['before'] or ''}{{}}{found['after'] or ''}"
    cost = float(digits) if "." in digits else int(digits)
    return Offer(kind, found["name"], cost, currency, found["per"] or "")


def _for_the_stay(offer: Offer, days: int) -> Offer:
    if not offer.per:
        return offer
    count = max(days - 1, 1) if offer.per == "night" else days
    name = f"{offer.name} for {counted(count, offer.per)}"
    return replace(offer, name=name, cost=round(offer.cost * count, 2))


def _currency(written: str, style: Format) -> str:
    """Rupees are written as the rules say, or as "INR". Any other currency stays as it came."""
    return (style.price or "INR {}") if RUPEES.search(written) else written


def _lay_out(title: str, chosen: list[Offer], days: int, style: Format) -> list[str]:
    def listed(offers: list[Offer]) -> str:
        return ", ".join(
            f"{o.name} ({style.amount(o.cost, _currency(o.currency, style)) if o.cost else 'free'})"
            for o in offers
        )

    if not style.day:
        return [f"For {title}, I suggest {listed(chosen) or 'nothing in the catalog'}."]
    sights = [offer for offer in chosen if offer.kind == "sight"]
    cuts = [-(-len(sights) * day // days) for day in range(days + 1)]
    by_day = [sights[cuts[day] : cuts[day + 1]] for day in range(days)]
    by_day[0][:0] = [offer for offer in chosen if offer.kind != "sight"]
    return [
        f"{style.day.replace('{}', str(day))} {listed(offers) or 'free time'}"
        for day, offers in enumerate(by_day, 1)
    ]
