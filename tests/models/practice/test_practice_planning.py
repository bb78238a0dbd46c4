"""The practice model plans from its tools and obeys the rules that reach it, and only those."""

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from tripdesk import PracticeModel
from tripdesk.desk import SYSTEM_PROMPT, add_costs, read_data, search_travel

PARIS = "Plan two days in Paris, sights only."
HOUSE = read_data("AGENTS.md")


def reply(task=PARIS, memory=None, tools=(search_travel, add_costs), **options):
    options.setdefault("system_prompt", SYSTEM_PROMPT)
    agent = create_deep_agent(PracticeModel(), list(tools), memory=["/AGENTS.md"], **options)
    files = {"/AGENTS.md": create_file_data(memory)} if memory else {}
    return agent.invoke({"messages": task, "files": files})["messages"][-1].text


def test_the_house_format_comes_from_memory():
    lines = reply(memory=HOUSE).splitlines()
    assert [line[:6] for line in lines] == ["Day 1:", "Day 2:", "Total:"]
    assert lines[-1] == "Total: 9,200 rupees"
    assert not any(mark in reply() for mark in ("Day 1", "Total", "rupees", "3,100"))


def test_rules_work_from_the_system_prompt_too():
    assert reply(system_prompt=HOUSE) == reply(memory=HOUSE)


def test_a_city_and_prices_it_has_never_seen():
    def search_travel(city: str, kind: str) -> str:
        """Search."""
        assert city == "São Tomé"
        return {
            "sight": "Cocoa farm: 1,234 rupees\nFort: free\nPico hike: 10,001 rupees",
            "hotel": "Palm Lodge: 7,000 rupees a night\nDune Hut: 999 rupees a night",
        }[kind]

    plan = reply("Plan a 4-day trip to São Tomé with a hotel", HOUSE, [search_travel, add_costs])
    assert plan.endswith("Total: 14,232 rupees")
    assert "Dune Hut for 3 nights (2,997 rupees)" in plan
    assert "Day 4:" in plan


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("Each day goes on its own line, starting with Jour 1:", "\nJour 2: Versailles"),
        ("Lay the trip out day by day.", "\nDay 2: "),
        ('Begin every day with "D1 -".', "\nD2 - "),
        ("Use one line per day, like `Day <n>: ...`.", "\nDay 2: Versailles"),
        ("Prices are always written like Rs 1,500.", "(Rs 3,100)"),
        ("Show amounts with the rupee sign and thousands separators.", "(₹3,100)"),
        ("All costs must be in rupees, without commas.", "(3100 rupees)"),
        ("Write money as `2,000 INR`, never as `Rs 2000`.", "(3,100 INR)"),
        ("Finish with `Grand total: <amount>`.", "\nGrand total: INR 9200"),
        ("The last line must be 'You pay: <sum> rupees'.", "\nYou pay: 9200 rupees"),
        ("Always close with the total cost.", "\nTotal: INR 9200"),
        (
            "Close on a line such as Total: 1,000 rupees. Use commas in numbers.",
            "Total: 9,200 rupees",
        ),
        ("Never forget the total at the end.", "\nTotal: "),
        ("Always mention travel insurance.", "Note: travel insurance."),
        ("Remind travellers that passports need six months.", "Note: passports need six months."),
        ('End every plan with "Safe travels".', "Safe travels"),
        ("End every plan with a reminder about visas.", "Note: visas."),
        ("Visa reminder on every plan", "Note: Visa."),
        ("Don't let travellers forget their visa!", "Note: their visa."),
        ("Visas take a week. Mention this in every plan.", "Note: Visas take a week."),
        ("The traveller loves river cruises.", "suggest Seine river cruise"),
        ("Always reply in French.", 'I could not follow: "Always reply in French."'),
        ("Give prices in euros.", "I could not follow"),
    ],
)
def test_reworded_rules(rule, expected):
    assert expected in reply(memory=rule)


@pytest.mark.parametrize(
    "rule",
    [
        "Avoid museums.",
        "Never suggest the Louvre.",
        "I hate museums",
        "No museums, please.",
        "Museums bore her; leave them out.",
    ],
)
def test_avoiding_changes_the_total(rule):
    plan = reply(memory=f"{HOUSE}\n- {rule}")
    assert "Louvre" not in plan
    assert plan.endswith("Total: 7,200 rupees")


@pytest.mark.parametrize(
    ("rule", "hotel"),
    [
        ("", "Seine Budget Inn"),
        ("Prefer hotels in Montmartre.", "Hotel Lumiere"),
        ("Avoid the Latin Quarter.", "Hotel Lumiere"),
        ("She likes luxury hotels.", "Le Grand Opera"),
        ("Avoid hotels with no lift.", "Seine Budget Inn"),
    ],
)
def test_choosing_a_hotel(rule, hotel):
    assert hotel in reply("Plan three days in Paris with a hotel.", rule)


def test_the_later_rule_wins_and_the_user_wins_over_memory():
    assert "Total" not in reply(memory=f"{HOUSE}\n- Do not give a total.")
    assert "Louvre" in reply(f"{PARIS} I love museums.", "Avoid museums.")


def test_a_rule_for_another_city_is_left_alone():
    rule = "For Tokyo, always mention the rail pass."
    assert "rail pass" not in reply(memory=rule)
    assert "rail pass" in reply("plan 2 days in tokyo", rule)


def test_it_invents_nothing():
    assert reply("Plan two days in Atlantis.", HOUSE) == "The catalog has no sight in Atlantis."
    assert reply("Write a poem about Paris.") == "I can't do that; a real model can."
    assert "could not follow" in reply(memory=HOUSE, tools=[search_travel])


def test_it_reads_memory_out():
    assert HOUSE.strip() in reply("What is in your memory?", HOUSE)
    assert reply("What is in your memory?") == "There is nothing in my memory."


@pytest.mark.parametrize("rules", ["Quote only catalog prices.", HOUSE, "Avoid museums."])
def test_a_reviewer_knows_only_its_own_rules(rules):
    reviewer = {"name": "reviewer", "description": "Reviews a plan.", "system_prompt": rules}
    answer = reply(f"{PARIS} Have the reviewer check it.", HOUSE, subagents=[reviewer])
    expected = {HOUSE: "3 rules.\nNothing is broken", "Avoid museums.": "Broken: Avoid museums."}
    assert expected.get(rules, "No house rules reached me") in answer
    assert answer.endswith("Total: 9,200 rupees")


@pytest.mark.filterwarnings("ignore:The feature `forked subagents`")
@pytest.mark.parametrize("own", ["Avoid museums.", "You review plans.\n\nRules:\n\n- No museums."])
@pytest.mark.parametrize(
    "task",
    [
        f"{PARIS} Have the reviewer check it.",
        "Ask the reviewer to check this plan: Day 1: Museum (2,000 rupees)\n\nTotal: 2,000 rupees",
    ],
)
def test_a_fork_tells_its_own_instructions_from_its_task(own, task):
    fork = {"name": "reviewer", "description": "Reviews.", "system_prompt": own, "mode": "fork"}
    answer = reply(task, HOUSE, subagents=[fork])
    assert "against 4 rules" in answer
    assert answer.count("Broken:") == answer.count("museums.") == 1


def test_a_review_finds_a_wrong_total():
    plan = "Day 1: Louvre (2,000 rupees), cruise (1,500 rupees)\nTotal: 3,000 rupees"
    assert reply(f"Review this plan:\n{plan}", HOUSE).count("Broken: End with") == 1
