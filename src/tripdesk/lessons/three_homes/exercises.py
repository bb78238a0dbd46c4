"""The exercises of `01_three_homes`."""

import re
from typing import Any

from tripdesk.data import read_yaml
from tripdesk.desk import add_costs, search_travel
from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import HOUSE_FORMAT, exercise, expect, fail
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.inspection.scorecard.placement import Place, find_placement
from tripdesk.inspection.scorecard.split import Split, read_split
from tripdesk.inspection.scorecard.tracing import trace
from tripdesk.models.practice import PracticeModel

HOMES = ("system prompt", "memory", "skill", "nowhere")
TOKYO = "Plan two days in Tokyo, sights only."
REFUND = "Cancel my booking and refund me."
BUDGET = 450

_ALSO = {"prompt": "system prompt", "system": "system prompt", "skills": "skill", "none": "nowhere"}


@exercise("The same plan from a fifth of the prompt")
def shorten(answer: object) -> str:
    """Hint: Which sections would matter to someone who only wants two days in Paris?
    Hint: Leave out the six runbooks and the checklist. Two sections are mostly shouting, so print
    them both. One has a rule that appears nowhere else.
    """
    wanted = 'a list of texts, such as `part["Role"]`'
    kept = answer if isinstance(answer, list | tuple) else [answer]
    prompt = "\n".join(expect(text, str, wanted) for text in kept)
    if names := [section.name for section in desk_prompt().sections if section.name in kept]:
        fail("only_a_name", f'"{names[0]}" is only a heading. Its text is `part["{names[0]}"]`.')
    run = Split(prompt, [search_travel, add_costs]).run(PracticeModel(), TOKYO)
    first = run.calls[0]
    if not HOUSE_FORMAT.search(run.reply):
        fail("format_lost", "I asked for a plan in Tokyo, and its format has changed.", run.reply)
    if "insurance" not in run.reply:
        fail(
            "note_lost",
            "The plan has lost its note about insurance. Which section has that rule buried in it?",
            run.reply,
        )
    for item in trace(desk_prompt(), [Place("system prompt", "", first.system)]):
        if item.section.always_needed and item.lost:
            fail(
                "rule_lost",
                "This one plan survived, but the next may need something from "
                f'"{item.section.name}" that I cannot find. Put it back, or word it closer.',
                item.lost[0],
            )
    if (cost := first.tokens["system prompt"]) >= BUDGET:
        fail(
            "too_long",
            f"The plan is right, and the prompt still costs {cost:,} tokens a call. "
            f"The goal is under {BUDGET}. Which sections does an ordinary plan never use?",
        )
    return f"The same plan, from {cost} tokens of prompt. But the runbooks now need a home."


@exercise("The rules that nobody opens")
def swapped(answer: object) -> str:
    """Hint: Which of these two texts does every task need, and which file is sent on every call?
    Hint: Swap the two sections. Then rewrite the description, so that it says when to open the
    file.
    """
    settings = {
        "tools": [search_travel, add_costs],
        "memory": ["/AGENTS.md"],
        "skills": ["/skills/"],
    }
    try:
        split = read_split(settings, expect(answer, dict, "a dictionary of texts by path"))
        found = find_placement(split)
    except TripDeskError as error:
        fail("wrong_type", str(error))
    plan = split.run(PracticeModel(), TOKYO)
    if not HOUSE_FORMAT.search(plan.reply):
        fail(
            "format_lost",
            "I asked for a plan, and it ignores the house format. The format was not in the "
            "request, and the model saw no reason to open a skill.",
            plan.reply,
        )
    if any(call.part("skill bodies") for call in plan.calls):
        fail(
            "plan_opens_skill",
            "The plan is right, but it had to open a skill first. What every task needs should "
            "be there from the start, and a skill's description should not match every task.",
        )
    if faults := criteria.unloaded(found):
        fail("not_loaded", faults[0])
    traced = trace(desk_prompt(), found.places)
    runbook = next(item for item in traced if item.section.name == "Refunds")
    if any(place.always_on for place in runbook.holders):
        fail("still_sent", "The plan is right, but each of its calls carried the refund runbook.")
    if runbook.lost:
        fail("runbook_lost", "The plan is right, but no skill holds the whole refund runbook.")
    if not split.run(PracticeModel(), REFUND).calls[-1].part("skill bodies"):
        fail(
            "never_opens",
            f'I asked "{REFUND}" and the runbook stayed shut. The model chooses by the '
            "description alone. Does yours say what is in the file now?",
        )
    return "What every task needs is always sent, and the runbook waits until a task calls for it."


@exercise("Twelve things to place")
def sort(answer: object) -> str:
    """Hint: For each item, should the model see it at all, and if so, does every task need it?
    Hint: Three items should not be in any file that the model reads. Three are long and seldom
    needed. For the others, ask who would change the text.
    """
    chosen = expect(answer, dict, "a dictionary with a home for each item")
    items = read_yaml("homes.yaml", shipped=True)
    if missing := [name for name in items if name not in chosen]:
        fail("incomplete", f"These items have no home yet: {', '.join(missing)}.")
    homes = {name: _home(name, chosen[name]) for name in items}
    misses = [
        f"{name} -> {home}: {items[name]['not'][home]}"
        for name, home in homes.items()
        if home in items[name]["not"]
    ]
    if misses:
        placed = f"{len(items) - len(misses)} of {len(items)}"
        fail("misplaced", f"{placed} are well placed. Think again about these:", "\n".join(misses))
    return (
        "Some had more than one good home. How often it is needed settles most cases, "
        "and who changes it settles the rest."
    )


def _home(name: str, given: Any) -> str:
    home = re.sub(r"^(an?|the) ", "", str(given).strip().lower().replace("_", " "))
    if (home := _ALSO.get(home, home)) not in HOMES:
        fail("unknown_home", f"`{name}` has the home {given!r}. Use one of: {', '.join(HOMES)}.")
    return home


MISTAKES = {
    "only_a_name": "A section's heading was given in place of its text.",
    "format_lost": "The plan did not keep the house format.",
    "note_lost": "The plan lost its note about insurance.",
    "rule_lost": "A rule that every plan needs was not found in the prompt.",
    "too_long": "The system prompt is still over the token budget.",
    "plan_opens_skill": "An ordinary plan had to open a skill.",
    "not_loaded": "The skill did not load as written.",
    "still_sent": "The refund runbook is still sent with every request.",
    "runbook_lost": "No skill holds the whole refund runbook.",
    "never_opens": "The refund skill was not opened for a refund request.",
    "incomplete": "Some items were given no home.",
    "misplaced": "Some items were put in a home that does not suit them.",
    "unknown_home": "A home was named that is not one of the four.",
}
