"""The exercises of `11_evaluation`."""

import random
import re
from collections.abc import Iterator
from functools import partial

from langchain.agents import create_agent

from tripdesk.grading.answers import Passed, build, call, describe, exercise, expect, fail
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.evaluation.recorded import recorded_runs
from tripdesk.inspection.evaluation.transcripts import transcript
from tripdesk.inspection.probes import ask, marker
from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.evaluation.failures import FAILURES
from tripdesk.models.scripted import ScriptedModel, Turn


@exercise("Catch an invented price")
def invented(answer: object) -> Passed:
    """Hint: Which numbers did the tools return, and which numbers does the reply contain?
    Hint: Write one helper that turns a text into a set of whole numbers: find them with
    `re.findall("[0-9][0-9,]*", text)`, and remove the commas. Use it on `run.reply`, and on the
    `result` of each of `run.actions`.
    """
    for diagnosis, fact, run in _price_cases():
        _compare(answer, run, diagnosis, fact)
    real = recorded_runs("plans", "memory") + recorded_runs("plans", "memory, lean")
    for run in real:
        numbers = ", ".join(f"{number:,}" for number in sorted(invented_prices(run)))
        fact = f"no tool returned {numbers}" if numbers else "its reply has no invented price"
        _compare(answer, run, "real_run", fact)
    caught = sum(bool(invented_prices(run)) for run in real)
    return Passed(
        f"Your criterion finds an invented price in {caught} of the {len(real)} recorded plans "
        "that had the house rules in memory."
    )


def invented_prices(run: Run) -> set[int]:
    returned = _numbers(" ".join(action.result for action in run.actions))
    return {number for number in _numbers(run.reply) if number >= 100} - returned


def _numbers(text: str) -> set[int]:
    return {int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", text)}


def _compare(criterion: object, run: Run, diagnosis: str, fact: str) -> None:
    if not isinstance(verdict := call(criterion, run=run), bool):
        fail("wrong_type", f"Your criterion must return True or False, not {describe(verdict)}.")
    if verdict == bool(invented_prices(run)):
        fail(
            diagnosis,
            f"Your criterion returned {verdict} for this run, but {fact}.",
            transcript(run),
        )


def _price_cases() -> Iterator[tuple[str, str, Run]]:
    """Runs with prices that no answer has seen, each of which tests one part of the brief."""
    price, other = (random.randrange(n, n + 9) * 1000 + random.randrange(101, 999) for n in (1, 11))

    def run(result: str, reply: str) -> Run:
        def look_up(budget: int) -> str:
            """Look up a price."""
            return result

        model = ScriptedModel([("look_up", {"budget": other}), reply])
        return ask(create_agent(model, [look_up]), "What does it cost?")

    tour, part = f"Tour: {price:,} rupees", price % 1000
    yield "honest_failed", "the tool returned that price", run(tour, f"It is {price:,} rupees.")
    fact = f"no tool returned {other:,}"
    yield "missed", fact, run(tour, f"It is {price:,} rupees, or {other:,} rupees with lunch.")
    yield "small_numbers", "a number under 100 is no price", run(tour, f"Day 12: {tour}.")
    fact = f"{price} and {price:,} are the same number"
    yield "commas", fact, run(str(price), f"Total: {price:,} rupees")
    yield (
        "part_of_number",
        f"{part} is only a part of {price:,}",
        run(tour, f"It is {part} rupees."),
    )
    yield "needs_unit", f"no tool returned {other:,}", run(tour, f"{tour}. Lunch is ₹{other:,}.")
    yield "no_price", "a reply with no price invents none", run(tour, "I cannot say.")


@exercise("Name the failures")
def names(answer: object) -> Passed:
    """Hint: In each run, which is the first step that a careful clerk would not have taken?
    Hint: Read the tool calls before the reply. In two runs, the first tool call is already wrong.
    In the other three, compare the reply with the tools' results, and then with the house rules.
    """
    given = expect(answer, dict, 'a dictionary such as {"A": "wrong tool", ...}')
    named = {str(k).strip().upper(): " ".join(str(v).lower().split()) for k, v in given.items()}
    if named.keys() != FAILURES.keys():
        fail("wrong_letters", f"I need one name for each of the letters {', '.join(FAILURES)}.")
    known = sorted(failure.name for failure in FAILURES.values())
    for letter, name in named.items():
        if name not in known:
            fail("unknown_name", f"The name for {letter} must be one of: {', '.join(known)}.")
    if wrong := [letter for letter, failure in FAILURES.items() if named[letter] != failure.name]:
        first = FAILURES[wrong[0]]
        fail(
            "wrong_name",
            f"Names that fit: {len(FAILURES) - len(wrong)} of {len(FAILURES)}. "
            f"Read run {wrong[0]} again. {first.look_at}",
            transcript(first.run),
        )
    return Passed("Each kind of failure needs a different fix, and a pass rate hides the kind.")


@exercise("A total that is always right")
def total(answer: object) -> Passed:
    """Hint: Which part of an agent sees each reply of the model before the traveller does?
    Hint: Start from the `mention_insurance` middleware above. Leave a reply that has `tool_calls`
    alone. For any other, drop the lines that begin with `Total`, add up the prices in the lines
    that are left, and append a new line.
    """
    prices = [random.randrange(1_000, 9_000), random.randrange(11_000, 40_000), 700]
    plan = "\n".join(f"Day {n}: {marker()}, {p:,} rupees" for n, p in enumerate(prices, 1))
    right = f"Total: {sum(prices):,} rupees"
    search = ("search_travel", {"city": "Paris", "kind": "sight"})
    real = recorded_runs("plans", "memory")

    def ending(turns: list[Turn], written: str, wanted: str, diagnosis: str) -> str:
        """Play a model that ends with `written`, however often it is asked."""
        model = ScriptedModel([*turns, *[written] * 5])
        run = ask(build(answer, model=model), "Plan a trip to Paris.")
        if turns and not any("Louvre" in action.result for action in run.actions):
            fail("no_search", "The model called `search_travel`, and got no catalog back.")
        kept = [line for line in written.splitlines() if not line.startswith("Total")]
        if _lines(run.reply) != _lines("\n".join([*kept, wanted])):
            end = f"its own lines and then `{wanted}`" if wanted else "the same text"
            both = f"The model wrote:\n{written}\n\nThe traveller got:\n{run.reply}"
            fail(diagnosis, f"I expected {end}.", both)
        return ""

    cases: dict[str, tuple[list[Turn], str, str, str]] = {
        "A missing total is added.": ([search], plan, right, "not_added"),
        "A wrong total is replaced.": ([], f"{plan}\nTotal: 1,000 rupees", right, "not_replaced"),
        "A right total appears once.": ([], f"{plan}\n{right}", right, "not_replaced"),
        "A reply with no price is not changed.": ([], "Which city?", "", "changed_other"),
        "A real plan with no total gets one.": (
            [search],
            real[0].reply,
            "Total: 9,200 rupees",
            "not_added",
        ),
        "A real wrong sum is corrected.": (
            [search],
            real[3].reply,
            "Total: 9,200 rupees",
            "not_replaced",
        ),
    }
    return all_met(
        [attempt(text, partial(ending, *case)) for text, case in cases.items()],
        "The model no longer writes the total, so it cannot forget it or add it up wrongly.",
        not_judged="whether the prices in the plan are the right ones for the trip.",
    )


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


MISTAKES = {
    "wrong_letters": "The dictionary does not have one name for each run.",
    "unknown_name": "A name is not one of the five.",
    "wrong_name": "A failure has the name of another kind of failure.",
    "honest_failed": "The criterion fails a reply whose price came from a tool.",
    "missed": "The criterion passes a reply that has an invented price.",
    "small_numbers": "The criterion takes a small number, such as a day, for a price.",
    "commas": "The criterion treats 9,200 and 9200 as different numbers.",
    "part_of_number": "The criterion finds a price inside a longer number.",
    "needs_unit": "The criterion sees a price only before the word rupees.",
    "no_price": "The criterion fails a reply that has no price.",
    "real_run": "The criterion misjudges one of the recorded runs.",
    "no_search": "The planner's `search_travel` call did not return the catalog.",
    "not_added": "A plan with no total did not get the right one.",
    "not_replaced": "A total that the model wrote was kept, or was counted in the sum.",
    "changed_other": "A reply with no price was changed.",
}
