"""The chart's figures are what real runs send, and it says where skills lose."""

import re

import pytest
from deepagents import create_deep_agent

from tripdesk import ScriptedModel, TripDeskError, cost_chart
from tripdesk.desk import SYSTEM_PROMPT, add_costs, desk_skills, search_travel
from tripdesk.inspection.costs.measure import MOST_SKILLS, TASK, TURNS, measure, pays_from
from tripdesk.inspection.doctor import examine_text
from tripdesk.inspection.probes import ask, seeded

SKILLS = desk_skills()


@pytest.fixture(scope="module")
def costs():
    return measure(SKILLS)


def sent(turns, files, **settings):
    agent = create_deep_agent(ScriptedModel(turns), [search_travel, add_costs], **settings)
    return tuple(call.tokens for call in ask(agent, TASK, files=seeded(files)).calls)


def test_the_desk_has_fifty_valid_skills_that_share_no_step():
    assert len(SKILLS) == 50
    for path, text in SKILLS.items():
        report = examine_text(text, path.split("/")[2])
        assert report.ok and not report.breaches, path
    steps = re.findall(r"(?m)^\d\. (.*)", "".join(SKILLS.values()))
    assert len(set(steps)) == len(steps) >= 250


def test_skills_can_be_picked_by_name():
    assert list(desk_skills("pet-travel")) == ["/skills/pet-travel/SKILL.md"]
    with pytest.raises(TripDeskError, match="no skill 'pets'"):
        desk_skills("pets")


@pytest.mark.parametrize("count", [1, 4, 17, 50])
def test_each_figure_is_what_a_run_with_that_many_sends(costs, count):
    some = dict(list(SKILLS.items())[:count])
    prompt = "\n\n".join([SYSTEM_PROMPT, *(text.split("---\n")[2] for text in some.values())])
    turns = [("read_file", {"file_path": next(iter(some)), "limit": 1000}), *TURNS]
    assert costs[count - 1].in_prompt == sent(TURNS, {}, system_prompt=prompt)
    assert costs[count - 1].as_skills == sent(
        turns, some, system_prompt=SYSTEM_PROMPT, skills=["/skills/"]
    )


def test_skills_lose_at_first_and_a_task_pays_later_than_a_call(costs):
    assert 1 < pays_from(costs, 1) < pays_from(costs) < 50
    for calls in (1, None):
        cheaper = [c.count for c in costs if c.tokens(calls)[1] < c.tokens(calls)[0]]
        assert cheaper == list(range(pays_from(costs, calls), 51))


def test_one_skill_never_pays():
    chart = cost_chart(desk_skills("pet-travel"))
    assert chart.text().count("do not pay yet") == chart.html().count("do not pay yet") == 2


def test_the_slider_moves_the_figures(costs):
    chart = cost_chart(at=30)
    slider, picture = chart.widget().children
    slider.value = 2
    assert f"With 2: {costs[1].tokens()[0]:,} in the prompt" in picture.value
    assert "With 2: " in chart.html()
    assert not re.search(r"<svg|<style|var\(", picture.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["/skills/"], "plain text"),
        ([{}], "plain text"),
        ([seeded(SKILLS)], "plain text"),
        ([{"/skills/a/SKILL.md": "No frontmatter."}], "does not list /skills/a/SKILL.md"),
        ([{f"/skills/{n}/SKILL.md": "" for n in range(MOST_SKILLS + 1)}], "the chart takes"),
        ([SKILLS, 51], "from 1 to 50"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(TripDeskError, match=message):
        cost_chart(*arguments)


def test_only_the_saved_chart_says_that_it_has_no_slider():
    chart = cost_chart(desk_skills("pet-travel", "car-hire"))
    assert "Run the cell to get a slider" in chart.html()
    assert "Run the cell" not in chart.widget().children[1].value
