"""The exercises of `01_three_homes`."""

import re
from typing import Any

from deepagents import create_deep_agent

from tripdesk.data import read_yaml
from tripdesk.desk import add_costs, search_travel
from tripdesk.errors import TripDeskError
from tripdesk.grading.answers import Passed, Requirement, build, call, exercise, expect, fail
from tripdesk.grading.own_tools import own_tools
from tripdesk.grading.plans import TASKS, Plans
from tripdesk.grading.requirements import all_met, attempt
from tripdesk.inspection.probes import ask, marker, seeded
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.inspection.scorecard.placement import Place, find_placement
from tripdesk.inspection.scorecard.split import Split, read_split
from tripdesk.inspection.scorecard.tracing import trace
from tripdesk.lessons.capstone.sentences import require_kept
from tripdesk.models.practice import PracticeModel
from tripdesk.models.scripted import ScriptedModel

HOMES = ("system prompt", "memory", "skill", "nowhere")
TOKYO = TASKS[1]
REFUND = "Cancel my booking and refund me."
OLD_DESCRIPTION = "the house style of the desk"
BUDGET = 450

_ALSO = {"prompt": "system prompt", "system": "system prompt", "skills": "skill", "none": "nowhere"}
_ALSO |= {"tool": "nowhere"}


@exercise("The same plan from a fifth of the prompt")
def shorten(answer: object) -> Passed:
    """Hint: Which sections would matter to someone who only wants two days in Paris?
    Hint: Leave out the six runbooks and the checklist. "Reminders" and "Final warnings" mostly
    repeat other rules, but one of them has a rule that appears nowhere else. Print them both.
    """
    wanted = 'a list of texts, such as `part["Role"]`'
    kept = answer if isinstance(answer, list | tuple) else [answer]
    prompt = "\n\n".join(expect(text, str, wanted) for text in kept)
    if names := [section.name for section in desk_prompt().sections if section.name in kept]:
        fail("only_a_name", f'"{names[0]}" is only a heading. Its text is `part["{names[0]}"]`.')
    run = Split(prompt, [search_travel, add_costs]).run(PracticeModel(), TOKYO)
    cost, plans = run.turns[0].tokens["system prompt"], Plans([run], prompt, desk_prompt().text)
    requirements = [
        *plans.house_format("format_lost", "Which section has the format of a plan?"),
        plans.reminder("insurance", "note_lost", "Which section has the rule about insurance?"),
        _facts_kept(prompt),
        Requirement(
            f"The prompt is under {BUDGET} tokens.",
            cost < BUDGET,
            f"It is about {cost:,} tokens.",
            "too_long",
            "Which sections does an ordinary plan never use?",
        ),
    ]
    return all_met(requirements, "The prompt is short again. Now the runbooks need a new home.")


@exercise("The rules that nobody opens")
def swapped(answer: object) -> Passed:
    """Hint: Which of these two texts does every task need? Which of the two files is sent on every
    call?
    Hint: Swap the two sections. Then rewrite the description, so that it says when to open the
    skill.
    """
    settings = {"tools": [search_travel, add_costs], "memory": ["/AGENTS.md"]}
    files = expect(answer, dict, "a dictionary of texts by path")
    try:
        split = read_split(settings | {"skills": ["/skills/"]}, files)
        found = find_placement(split)
    except TripDeskError as error:
        fail("wrong_type", str(error))
    # Without the skills, so that the format cannot depend on the model's choice to open one.
    run = read_split(settings, files).run(PracticeModel(), TOKYO)
    plans = Plans([run], run.turns[0].part("memory"), desk_prompt().text)
    if False in (kept := [each.met for each in plans.house_format("")]):
        seen = "I asked for a plan with no skill opened, and it did not have the house format."
        cause = "Every plan needs those rules, so they must be in the file that is always sent."
        fail("format_lost", seen, plans.plans[0], cause=cause)
    if problems := criteria.unloaded(found):
        fail("not_loaded", problems[0])
    runbook = next(t for t in trace(desk_prompt(), found.places) if t.section.name == "Refunds")
    if any(place.always_on for place in runbook.holders):
        cause = "Few tasks need it, so move it into the skill."
        fail("still_sent", "The refund runbook was sent with a request for a plan.", cause=cause)
    if runbook.lost:
        seen = "I did not find this step of the refund runbook in any skill:"
        fail("runbook_lost", seen, runbook.lost[0], cause='Put all of `part["Refunds"]` in one.')
    holders = {place.name for place in runbook.holders}
    descriptions = [skill.description for skill in found.index() if skill.name in holders]
    if any(text.lower().strip(". ") == OLD_DESCRIPTION for text in descriptions):
        cause = "A model chooses a skill by its description, so say what the file holds now."
        fail("never_opens", "The refund skill is still described as the house style.", cause=cause)
    opened = split.run(PracticeModel(), REFUND).turns[-1].part("skill bodies")
    return Passed(
        "A plan no longer pays for the refund runbook, which is now the body of a skill.",
        ("whether your wording gives the house format, and " if None in kept else "")
        + "whether a language model would open the skill at the right time. The practice model "
        f'{"opened" if opened else "did not open"} it for "{REFUND}", but it only matches words.',
    )


@exercise("Twelve things to place")
def sort(answer: object) -> str:
    """Hint: For each item, should the model see it at all? If it should, does every task need it?
    Hint: Three items should not be in any file that the model reads. Three are long and rarely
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
        "Some items had more than one good home. First ask how often a text is needed, "
        "and then ask who changes it."
    )


@exercise("Fares behind a tool")
def fares(answer: object) -> str:
    """Hint: A function that is defined inside another one can use the outer function's arguments.
    How does that give a tool access to `fares`?
    Hint: Inside `fare_agent`, define a function of `flight: str` with a docstring. It returns the
    fare if `flight in fares`, and a message if not. Pass it to `create_deep_agent` in a list.
    """
    table = {marker().upper(): 41_357 + 1_111 * number for number in range(3)}
    first = ask(build(answer, model=ScriptedModel(["Done."]), fares=dict(table)), "Hello.").turns
    if not first:
        fail("never_ran", "I invoked your agent, and it never called the `model` that I gave.")
    if any(_has_fare("".join(p.text for p in first[0].standing), n) for n in table.values()):
        cause = "Keep the fares out of the system prompt and the docstring."
        fail("fares_sent", "A fare was in the request before any tool was called.", cause=cause)
    tools = [t for t in own_tools(first[0]) if len(t["parameters"].get("required", [])) == 1]
    if not tools:
        seen = "The model was offered no tool of yours with one required argument. It had:"
        fail("no_tool", seen, ", ".join(first[0].tools))
    name, [argument] = tools[0]["name"], tools[0]["parameters"]["required"]

    def look_up(flight: str) -> str:
        model = ScriptedModel([(name, {argument: flight}), "Done."])
        return ask(build(answer, model=model, fares=dict(table)), "Hello.").actions[0].result

    for flight, fare in list(table.items())[:2]:
        result = look_up(flight)
        if [each for each in table.values() if _has_fare(result, each)] != [fare]:
            seen = f'I called `{name}("{flight}")`, and expected only the fare {fare}. It gave:'
            fail("wrong_fare", seen, result)
    cause = "Return a message that tells the model that there is no such flight."
    try:
        result = look_up("XX000")
    except (LookupError, ValueError, TypeError) as error:
        seen = f"I asked for an unknown flight, and a `{type(error).__name__}` stopped the run."
        fail("unknown_flight", seen, cause=cause)
    if result in ("null", "None", ""):
        fail("unknown_flight", "I asked for an unknown flight, and got no message.", cause=cause)
    return "No fare was in the first request, and each call of your tool returned only one."


@exercise("Find the nested files yourself", optional=True)
def nested(answer: object) -> str:
    """Hint: Which folders contain `/shop/api/routes.py`? What does deepagents do with a path in
    `memory=` that has no file?
    Hint: `PurePosixPath(path).parents`, from `pathlib`, lists those folders, nearest first.
    Reverse it, add `AGENTS.md` to each one, and turn each into a `str`.
    """
    top, sub = (marker().lower() for _ in range(2))
    above = ["/AGENTS.md", f"/{top}/AGENTS.md", f"/{top}/{sub}/v1/AGENTS.md"]
    others = [f"/{top}-old/AGENTS.md", f"/{sub}/AGENTS.md", f"/{top}/{sub}/v1/deep/AGENTS.md"]
    files = seeded(dict.fromkeys([*above, *others], "- A rule."))
    for path, wanted in {f"/{top}/{sub}/v1/a.py": above, "/a.py": above[:1]}.items():
        listed = expect(call(answer, path=path), list, "a list of paths")
        memory = [expect(item, str, "each path as a string") for item in listed]
        agent = create_deep_agent(ScriptedModel(["Done."]), memory=memory)
        sent = ask(agent, "Hello.", files=files).turns[0].memory
        if sent != wanted:
            seen = f"I passed your list for `{path}` to `memory=`."
            listing = f"Your list: {memory}\nLoaded:    {sent}\nExpected:  {wanted}"
            if sorted(sent) == sorted(wanted):
                fail("wrong_order", seen, listing, cause="The nearest file must come last.")
            fail("wrong_files", seen, listing, cause="Each path must match exactly.")
    return "The request had each `AGENTS.md` above the file, with the nearest one last."


def _facts_kept(prompt: str) -> Requirement:
    """Whether the facts that every plan needs are there. A rewording is not judged."""
    text = "The role, the rules and the desk's facts are all kept."
    places = [Place("system prompt", "", prompt)]
    needed = [item for item in trace(desk_prompt(), places) if item.section.always_needed]
    found = attempt(text, lambda: require_kept(needed, places, "rule_lost"))
    if found.diagnosis == "rule_lost":
        item = max(needed, key=lambda item: len(item.lost) - len(item.reworded))
        cause = f'An ordinary plan may need the section "{item.section.name}".'
        return Requirement(text, False, f"I did not find: {item.lost[0]}", "rule_lost", cause)
    if not found.met:
        return found
    if found.evidence:
        return Requirement(text, None, f"I cannot tell {found.evidence}")
    return Requirement(text, True, "I found each one word for word.")


def _has_fare(text: str, fare: int) -> bool:
    return str(fare) in text.replace(",", "")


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
    "reversed": "A rule was reworded to say the opposite.",
    "too_long": "The system prompt is still over the token budget.",
    "plan_opens_skill": "An ordinary plan had to open a skill.",
    "not_loaded": "The skill did not load as written.",
    "still_sent": "The refund runbook is still sent with every request.",
    "runbook_lost": "No skill holds the whole refund runbook.",
    "never_opens": "The refund skill's description is not about refunds.",
    "incomplete": "Some items were given no home.",
    "misplaced": "Some items were put in a home that does not suit them.",
    "unknown_home": "A home was named that is not one of the four.",
    "fares_sent": "The fares are sent with every request.",
    "no_tool": "The agent has no tool that takes a flight's code.",
    "wrong_fare": "The tool does not return the one fare that was asked for.",
    "unknown_flight": "The tool gives no message for an unknown flight.",
    "wrong_order": "The nearest `AGENTS.md` is not listed last.",
    "wrong_files": "The list does not load the `AGENTS.md` files above the path.",
}
