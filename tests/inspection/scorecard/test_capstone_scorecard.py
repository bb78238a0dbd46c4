"""The scorecard passes any sound split, and names the fault in an unsound one."""

import re

import pytest

from splits import (
    DESCRIPTIONS,
    LOCK,
    OLD,
    PART,
    REVIEWER,
    RULES,
    SOUND,
    UNSOUND,
    skill,
)
from tripdesk import TripDeskError, my_split, scorecard
from tripdesk.course.outline import find_exercise
from tripdesk.desk import add_costs, read_data, search_travel, sections
from tripdesk.grading.checking import judge
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.inspection.scorecard.wording import stated
from tripdesk.lessons.capstone import passed_answers
from tripdesk.models.practice.words import sentences


@pytest.mark.filterwarnings("error:The feature `forked subagents` is in beta")
@pytest.mark.parametrize("name", SOUND)
def test_a_sound_split_passes(name):
    card = scorecard(*SOUND[name])
    assert all(mark.passed for mark in card.score.marks.values()), card


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_split_is_told_what_to_mend(name):
    attempt, mark, advice = UNSOUND[name]
    card = scorecard(*attempt)
    assert not card.passed
    assert any(advice in fault for fault in card.score.marks[mark].faults), card


def test_no_runbook_step_can_go_missing_unnoticed():
    facts = [fact for section in desk_prompt().sections for fact in section.facts]
    for name in DESCRIPTIONS:
        lines = sentences(PART[name])
        for gone in set(lines) & set(facts):
            assert stated("\n\n".join(line for line in lines if line != gone), facts) == (
                set(lines) & set(facts) - {gone}
            )


def test_the_old_prompt_is_about_2000_words_and_has_the_house_rules():
    assert 1900 < len(OLD.split()) < 2100
    assert set(sentences(read_data("AGENTS.md"))) <= set(sentences(PART["Plan format"]))


def test_a_prompt_of_ones_own_gets_its_before_and_after():
    own = "You help.\n\n# Visas\n" + PART["Visas"] + "# Tone\nBe <b>kind</b> to members."
    settings = {"system_prompt": "You help.", "skills": ["/skills/"]}
    files = skill("visas", "Visas.", PART["Visas"])
    card = scorecard(settings, files, original=own, cases={"A visa?": "visas", "Papers": "visas"})
    marks = card.score.marks
    assert marks["tokens"].passed and not marks["homes"].scored
    assert [len(marks[key].faults) for key in ("kept", "skills")] == [1, 1]
    assert "&lt;b&gt;kind" in card.html() and "<b>kind" not in card.html()


def test_a_prompt_with_no_headings_is_traced_by_paragraph():
    role, hours, repairs = "You run a gym.", "We open at 6 am.", "Put a sign on a broken machine."
    settings = {"system_prompt": role, "skills": ["/skills/"]}
    files = skill("repairs", "Faults.", repairs)
    card = scorecard(settings, files, original=f"\n{role}\r\n\r\n{hours}\n \n\n{repairs}\n")
    assert card.whereabouts() == {
        "Paragraph 1": "system prompt",
        "Paragraph 2": "nowhere",
        "Paragraph 3": "skill repairs",
    }


@pytest.mark.parametrize(
    ("settings", "files", "message"),
    [
        ("A prompt.", {}, "as a dictionary"),
        ({"skills": "/skills/"}, {}, "must be a list"),
        ({"model": "groq:x"}, {}, "cannot set 'model'"),
        ({"subagents": [{"name": "a"}]}, {}, "needs a `name`"),
        ({"subagents": [REVIEWER | {"permissions": LOCK}]}, {}, "`permissions` must be a list"),
        ({"system_prompt": "You run a gym."}, {}, "pass its text as `original`"),
        ({}, {"/a.md": 3}, "must be text"),
        ({"system_prompt": "x" * 500_001}, {}, "The limit is 500,000"),
    ],
)
def test_bad_input_is_named(settings, files, message):
    with pytest.raises(TripDeskError, match=re.escape(message)):
        scorecard(settings, files)


def test_my_split_takes_only_answers_that_passed(monkeypatch):
    monkeypatch.setattr(passed_answers, "_passed", {})
    always = find_exercise("capstone.always")
    judge(always, ("Too short.", "Far too short."), {})
    assert my_split() == ({"tools": [search_travel, add_costs], "system_prompt": OLD}, {})
    judge(always, (PART["Role"], RULES), {})
    settings, files = my_split()
    assert (settings["system_prompt"], files["/AGENTS.md"]["content"]) == (PART["Role"], RULES)


def test_sections_cuts_at_the_top_repeated_level_and_loses_no_text():
    prompt = (
        "\ufeff# Bot\r\nHi.\r\n## A\r\n### Sub\r\n```\r\n## code\r\n```\r\n## B\r\nb\r\n## B\r\nc"
    )
    assert sections(prompt) == {
        "Bot": "Hi.\n",
        "A": "### Sub\n```\n## code\n```\n",
        "B": "b\n\nc\n",
    }
    assert sections("No headings.") == {"Opening": "No headings.\n"}
