"""The practice model plans from its tools and obeys the rules that reach it, and only those."""

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from practice_support import answer
from tripdesk import PracticeModel
from tripdesk.desk import SYSTEM_PROMPT, add_costs, read_data, search_travel

PARIS = "Plan two days in Paris, sights only."
HOUSE = read_data("AGENTS.md")


def reply(task=PARIS, memory="", tools=(search_travel, add_costs)):
    return answer(task, memory, tools)


def from_an_agent(task=PARIS, memory=None, **options):
    options.setdefault("system_prompt", SYSTEM_PROMPT)
    tools = [search_travel, add_costs]
    agent = create_deep_agent(PracticeModel(), tools, memory=["/AGENTS.md"], **options)
    files = {"/AGENTS.md": create_file_data(memory)} if memory else {}
    return agent.invoke({"messages": task, "files": files})["messages"][-1].text


def test_the_house_format_comes_from_memory():
    lines = from_an_agent(memory=HOUSE).splitlines()
    assert [line[:6] for line in lines] == ["Day 1:", "Day 2:", "Total:"]
    assert lines[-1] == "Total: 9,200 rupees"
    assert not any(mark in reply() for mark in ("Day 1", "Total", "rupees", "3,100"))


def test_rules_work_from_the_system_prompt_too():
    assert from_an_agent(system_prompt=HOUSE, skills=["/skills/"]) == reply(memory=HOUSE)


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
        ("Write money as `2,000 INR`.", "(3,100 INR)"),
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
        ("The traveller loves river cruises.", "suggest Seine river cruise"),
        ("Don't skip the Louvre.", "suggest Louvre"),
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
        "Museums are not allowed.",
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
    ],
)
def test_choosing_a_hotel(rule, hotel):
    assert hotel in reply("Plan three days in Paris with a hotel.", rule)


def test_the_later_rule_wins_and_the_user_wins_over_memory():
    assert "Total" not in reply(memory=f"{HOUSE}\n- Do not give a total.")
    assert "Louvre" in reply(f"{PARIS} I love museums.", "Avoid museums.")


@pytest.mark.parametrize("rule", ["Always choose the cheapest hotel.", "Only cheap hotels."])
def test_a_wish_about_hotels_is_reported_if_nobody_asked_for_a_hotel_or_refused_one(rule):
    said = reply("Plan two days in Paris.", rule)
    assert said.startswith(f'Not applied: "{rule}" This plan has no hotel.')
    advice = said.split('"')[3]
    assert "Seine Budget Inn" in reply(f"Plan two days in Paris. {advice}.", rule)
    assert reply(PARIS, rule) == reply(PARIS)


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        (f"{HOUSE}\n- Write prices like Rs. 2000 with no commas.", "Total: Rs. 9200"),
        ("End with `Sum: Rs. <amount>`. Give prices in INR.", "Sum: INR 9200"),
        ("Give prices in INR. End with `Sum: Rs. <amount>`.", "Sum: Rs. 9200"),
    ],
)
def test_the_later_rule_says_how_the_total_is_written(rules, total):
    assert reply(memory=rules).endswith(total)


def test_a_rule_for_another_city_is_left_alone():
    rule = "For Tokyo, always mention the rail pass."
    assert "Note:" not in reply(memory=rule)
    assert "Note: the rail pass." in reply("plan 2 days in tokyo", rule)


@pytest.mark.parametrize(
    ("task", "start"),
    [
        (
            "Plan two days in Paris, I already have a hotel and flight.",
            "For 2 days in Paris, I suggest Eiffel",
        ),
        ("Plan 3 days in Paris with a luxury hotel.", "For 3 days in Paris, I suggest Le Grand"),
        ("Plan twenty-one days in Paris", "For 21 days"),
        ("Can you plan a fortnight in Paris for me?", "For 14 days"),
        ("Help me plan a week-long trip to Paris", "For 7 days"),
        ("I'm going to Tokyo for 3 nights. What should I see?", "For 4 days in Tokyo"),
        ("What should I see in Tokyo?", "I read no length, so I planned 2 days.\nFor 2 days"),
        ("Plan 2 days in Paris and 2 days in Istanbul.", "I need one city and one length"),
        ("Plan 2 days in Paris for two people.", "These prices are for one person."),
        ("Plan 2 days in Paris, no museums, hotel and food", "I left out all of these"),
        ("Plan 61 days in Paris.", "I can plan from 1 to 60 days"),
        ("How much is a flight to Tokyo?", "Return flight from Delhi: 48,000 rupees"),
        ("Hi, what can you do?", "I can read requests such as:\n- Plan two days"),
    ],
)
def test_ways_to_ask(task, start):
    assert reply(task).startswith(start)


@pytest.mark.parametrize(("only", "total"), [("free sights", "0"), ("museums", "2,000")])
def test_only(only, total):
    plan = reply(f"Plan two days in Paris, {only} only.", HOUSE)
    assert plan.count("(") == 1
    assert plan.endswith(f"Total: {total} rupees")


@pytest.mark.parametrize(("price", "total"), [("22 euros", "44 euros"), ("$9.50", "$19")])
def test_it_never_relabels_a_currency(price, total):
    def search_travel(city: str, kind: str) -> str:
        """Search."""
        return f"Fort: {price}\nZoo: {price}\nBoat: ask at the pier"

    said = reply(memory=HOUSE, tools=[search_travel, add_costs])
    remarks, plan = said.split("\nDay 1: ")
    assert plan == f"Fort ({price})\nDay 2: Zoo ({price})\nTotal: {total}"
    assert "not in rupees" in remarks
    assert "Boat: ask at the pier" in remarks


def test_it_invents_nothing():
    assert reply("Plan two days in Atlantis.", HOUSE).endswith("has no sight in Atlantis.")
    assert reply("Write a poem about Paris.").startswith("I can't do that; a real model can.")
    assert "needs the add_costs tool" in reply(memory=HOUSE, tools=[search_travel])


def test_it_reads_memory_out():
    assert HOUSE.strip() in from_an_agent("What is in your memory?", HOUSE)
    assert from_an_agent("What is in your memory?") == "There is nothing in my memory."


@pytest.mark.parametrize(
    "rules", ["You review plans.", "Type hints are required.", HOUSE, "Avoid museums."]
)
def test_a_reviewer_knows_only_its_own_rules(rules):
    reviewer = {"name": "reviewer", "description": "Reviews a plan.", "system_prompt": rules}
    said = from_an_agent(f"{PARIS} Have the reviewer check it.", HOUSE, subagents=[reviewer])
    expected = {HOUSE: "3 rules.\nNothing is broken", "Avoid museums.": "Broken: Avoid museums."}
    expected["Type hints are required."] = "1 instruction reached me, but none that I can check"
    assert expected.get(rules, "No house rules reached me") in said
    assert said.endswith("Total: 9,200 rupees")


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
    said = from_an_agent(task, HOUSE, subagents=[fork])
    assert "against 4 rules" in said
    assert said.count("Broken:") == said.count("museums.") == 1


def test_a_review_finds_a_wrong_total():
    plan = "Day 1: Louvre (2,000 rupees), cruise (1,500 rupees)\nTotal: 3,000 rupees"
    assert reply(f"Review this plan:\n{plan}", HOUSE).count("Broken: End with") == 1
