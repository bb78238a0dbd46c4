"""The format that the rules ask for. Of two rules that disagree, the later one wins."""

import re
from dataclasses import dataclass, field

from tripdesk.models.practice.reading import Reading
from tripdesk.models.practice.words import stems

RUPEES = re.compile(r"₹|\b(?:rupees?|rs|inr)\b", re.IGNORECASE)
_IN_RUPEES = re.compile(rf"(?:{RUPEES.pattern})\.? ?{{}}|{{}} ?(?:{RUPEES.pattern})", re.IGNORECASE)
_PRICE_STYLES = {"rupees": "{} rupees", "inr": "INR {}", "rs": "Rs {}"}


@dataclass
class Format:
    """Each template has `{}` for its number. An empty one is switched off."""

    day: str = ""
    price: str = ""
    total: str = ""
    commas: bool | None = None
    notes: list[str] = field(default_factory=list)
    closing: str = ""

    def amount(self, number: float, template: str) -> str:
        digits = f"{number:{',' if self.commas else ''}.2f}".removesuffix(".00")
        return template.replace("{}", digits)

    def total_line(self, number: float, currency: str) -> str:
        if RUPEES.search(self.total.rpartition(":")[2]):
            return self.amount(number, self.total)
        return self.total.replace("{}", self.amount(number, currency))


def format_of(rules: list[Reading]) -> Format:
    found = Format()
    for rule in rules:
        match rule.kind:
            case "day":
                template = rule.template("label") or found.day or "Day {}:"
                found.day = template if rule.wanted else ""
            case "total":
                template = rule.template("total") or found.total or "Total: {}"
                found.total = template if rule.wanted else ""
            case "commas":
                found.commas = rule.wanted
            case "price":
                _set_price(found, rule)
            case "closing":
                found.closing = rule.slot("quote")
            case "mention" if rule.wanted:
                found.notes += [f"Note: {topic.rstrip('.')}." for topic in rule.about]
            case "mention":
                topics = [stems(topic) for topic in rule.about]
                kept = [n for n in found.notes if not any(t <= stems(n) for t in topics)]
                if kept == found.notes:
                    rule.problem = "I can only drop a note, and no earlier rule adds this one."
                found.notes = kept
    found.notes = list(dict.fromkeys(found.notes))
    return found


def _set_price(found: Format, rule: Reading) -> None:
    if currency := rule.slot("currency").lower():
        found.price = _PRICE_STYLES.get(currency.removeprefix("indian "), "₹{}")
    if example := rule.slot("money"):
        found.price = rule.template("money")
        if re.search(r"\d,\d|\d{4}", example):
            found.commas = "," in example
    if "commas" in rule.slots:
        found.commas = "plain" not in rule.slots
    if currency or example:  # This also overrules how an earlier rule wrote the total's amount.
        found.total = _IN_RUPEES.sub("{}", found.total)
