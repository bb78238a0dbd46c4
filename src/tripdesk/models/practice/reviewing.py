"""Checking a plan against the rules that reached the reviewer, and against no others."""

import re

from tripdesk.models.practice.choosing import things, words_of
from tripdesk.models.practice.formats import Format, format_of
from tripdesk.models.practice.reading import Reading
from tripdesk.text import counted

_NUMBER = r"\d+(?:,\d+)*"
_MONEY = rf"(?:INR|Rs\.?|₹) ?({_NUMBER})|({_NUMBER}) ?(?:rupees|INR|Rs|₹)"


def review(plan: str, rules: list[Reading]) -> str:
    if not plan:
        return 'Give the plan after a colon: "Review this plan: ..."'
    rules = [rule for rule in rules if rule.kind not in ("role", "review", "second_opinion")]
    style, verdicts = format_of(rules), dict[str, bool]()
    for rule in (rule for rule in rules if rule.kind != "unread"):
        kept = _keeps(plan.strip(), rule, style)
        rule.problem = "I cannot check that by reading the plan." if kept is None else ""
        if kept is not None:
            verdicts[rule.sentence] = kept and verdicts.get(rule.sentence, True)
    if not rules:
        return "No house rules reached me, so I have nothing to check this plan against."
    if not verdicts:
        count = counted(len({rule.sentence for rule in rules}), "instruction")
        return f"{count} reached me, but none that I can check a plan against."
    broken = [f"Broken: {sentence}" for sentence, kept in verdicts.items() if not kept]
    count = counted(len(verdicts), "rule")
    return "\n".join([f"I checked the plan against {count}.", *(broken or ["Nothing is broken."])])


def _keeps(plan: str, rule: Reading, style: Format) -> bool | None:
    """Whether the plan keeps the rule. None if reading the plan cannot tell."""
    lines, words = [line.strip() for line in plan.splitlines()], words_of(plan)
    written = ["".join(groups) for groups in re.findall(_MONEY, plan)]
    amounts = [int(digits.replace(",", "")) for digits in written]
    match rule.kind:
        case "day" if style.day:
            return any(line.startswith(style.day.replace("{}", "1")) for line in lines)
        case "price" | "commas" if written:
            grouped = style.commas is None or written == [style.amount(n, "{}") for n in amounts]
            return grouped and all((style.price or "{}").replace("{}", n) in plan for n in written)
        case "total" if style.total and amounts:
            last = lines[-2 if style.closing and lines[1:] else -1].replace(",", "")
            label, itemised = style.total.partition("{}")[0], sum(amounts[:-1]) or amounts[-1]
            return label.replace(",", "") in last and bool(re.search(rf"\b{itemised}\b", last))
        case "total" if style.total and style.total.partition("{}")[0] not in plan:
            return False
        case "closing":
            return plan.endswith(style.closing)
        case "mention":
            return all((words_of(topic) <= words) == rule.wanted for topic in rule.about)
        case "include" | "prefer" if rule.kind == "include" or not rule.wanted:
            if all(each.words and not each.price for each in things(rule)):
                return all((each.words <= words) == rule.wanted for each in things(rule))
    return None
