"""Judging rules that a learner wrote, by the plans that the practice model makes with them.

A requirement fails only if the practice model read every sentence that could meet it, or read one
that asks for the opposite. Otherwise it is not judged.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten

from tripdesk.grading.answers import Requirement
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import Reading, read, readings
from tripdesk.models.practice.reading import without_report
from tripdesk.models.practice.words import stem

TASKS = ("Plan two days in Paris, sights only.", "Plan two days in Tokyo, sights only.")
"""Two cities, so that a rule for only one of them is noticed."""


@dataclass(frozen=True)
class _HouseRule:
    text: str
    readable: str
    """A wording that the practice model can read."""
    in_plan: str
    """A pattern that finds the rule's effect in a plan."""
    kinds: tuple[str, ...]
    """The kinds of clause that ask for it."""
    slot: str
    example: str
    """What the example in that `slot` must match, if the clause gives one."""

    def conflicts_with(self, clause: Reading) -> bool:
        if not clause.judged or clause.kind not in self.kinds:
            return False
        example = clause.slot(self.slot)
        return not clause.wanted or bool(example and not re.search(self.example, example))


_HOUSE_RULES = (
    _HouseRule(
        "Each day's line begins like `Day 1:`.",
        "Write one line a day, beginning `Day 1:`.",
        r"(?m)^Day 1: .*",
        ("day",),
        "label",
        "^Day ",
    ),
    _HouseRule(
        "Prices are written like `2,000 rupees`.",
        "Write prices like `2,000 rupees`.",
        r"\(\d+,\d{3} rupees\)",
        ("price", "commas"),
        "money",
        " rupees$",
    ),
    _HouseRule(
        "The last line begins with `Total:`.",
        "End with the line `Total: <amount> rupees`.",
        r"(?m)^Total: .*\Z",
        ("total",),
        "total",
        "^Total",
    ),
)


@dataclass(frozen=True)
class Plans:
    """Runs of the practice model, and the learner's `text` that was in their requests."""

    runs: Sequence[Run]
    text: str
    given: str = ""
    """Text that the lesson supplied. Its sentences are not taken as the learner's rewording."""

    @property
    def plans(self) -> list[str]:
        """Each reply, without the lines that quote unread sentences."""
        return [without_report(run.reply) for run in self.runs]

    @property
    def clauses(self) -> list[Reading]:
        return [clause for run in self.runs for clause in readings(run)]

    @property
    def unjudged(self) -> list[Reading]:
        """The learner's clauses that were unread, or could not be applied in any run."""
        own, given = {each.sentence for each in read(self.text)}, " ".join(self.given.split())
        applied = [(each.sentence, each.slots) for each in self.clauses if each.judged]
        return [
            each
            for each in self.clauses
            if each.sentence in own
            and each.sentence not in given
            and (each.sentence, each.slots) not in applied
        ]

    def house_format(self, diagnosis: str, cause: str = "") -> list[Requirement]:
        """One requirement for each of the desk's three house rules."""
        found = []
        for rule in _HOUSE_RULES:
            shown = [re.search(rule.in_plan, plan) for plan in self.plans]
            if shown[0] and all(shown):
                found.append(Requirement(rule.text, True, f"The plan has: {shown[0][0]}"))
                continue
            if against := next(filter(rule.conflicts_with, self.clauses), None):
                seen = f'This sentence asks for something else: "{against.sentence}"'
                found.append(Requirement(rule.text, False, seen, diagnosis))
                continue
            seen = f"The plan was: {self.plans[shown.index(None)]}"
            found.append(unmet(rule.text, seen, self.unjudged, rule.readable, diagnosis, cause))
        return found

    def reminder(self, topic: str, diagnosis: str, cause: str = "") -> Requirement:
        """Every plan must mention `topic`, a lower-case word."""
        text = f"Every plan mentions {topic}."
        word = stem(topic)
        closings = {each.slot("quote") for each in self.clauses if each.kind == "closing"}
        notes = [
            [line for line in plan.splitlines() if line.startswith("Note:") or line in closings]
            for plan in self.plans
        ]
        shown = [next((line for line in lines if word in line.lower()), None) for lines in notes]
        if all(shown):
            return Requirement(text, True, f"The plan has: {shown[0]}")
        named = [each for each in self.clauses if word in " ".join(each.about).lower()]
        if named and not named[-1].wanted:
            seen = f'This sentence asks for the opposite: "{named[-1].sentence}"'
            return Requirement(text, False, seen, diagnosis)
        maybe = [each for each in self.unjudged if word in each.sentence.lower()]
        seen = f"The plan was: {self.plans[shown.index(None)]}"
        advice = f"Write an instruction about {topic} that holds for every city, and use that word."
        return unmet(text, seen, maybe, f"Always mention {topic}.", diagnosis, cause or advice)


def unmet(
    text: str, seen: str, maybe: list[Reading], readable: str, diagnosis: str, cause: str
) -> Requirement:
    """A plan did not meet `text`. That is not judged if one of `maybe` could have asked for it.

    `readable` is a sentence that would meet it. The form nearest to the learner's own might not.
    """
    if not maybe:
        return Requirement(text, False, seen, diagnosis, cause)
    lines = dict.fromkeys(map(_why_unjudged, maybe))
    advice = f'A language model may follow your wording. To see it work here, write "{readable}"'
    return Requirement(text, None, "\n".join([*list(lines)[:3], advice]))


def _why_unjudged(clause: Reading) -> str:
    sentence = shorten(clause.sentence, 120, placeholder=" ...")
    if clause.problem:
        return f'The practice model could not apply "{sentence}" It said: {clause.problem}'
    return f'The practice model could not read "{sentence}"'
