"""The scorecard passes any sound split, and says "nothing lost" only when that is known."""

import re

import pytest
from deepagents import create_deep_agent

from splits import (
    LOCK,
    OLD,
    PART,
    REVIEWER,
    REWORDED_REFUNDS,
    SOUND,
    UNSOUND,
    runbooks,
    skill,
    split,
)
from tripdesk import TripDeskError, scorecard
from tripdesk.desk import read_data, sections
from tripdesk.inspection.probes import stored
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.original import desk_prompt, own_prompt
from tripdesk.inspection.scorecard.placement import Place
from tripdesk.inspection.scorecard.tracing import trace
from tripdesk.inspection.scorecard.wording import sentences

QUICK = ("one skill a runbook",)


def mostly_in_ci(names):
    return [pytest.param(name, marks=[] if name in QUICK else [pytest.mark.ci]) for name in names]


@pytest.mark.filterwarnings("error:The feature `forked subagents` is in beta")
@pytest.mark.parametrize("name", mostly_in_ci(SOUND))
def test_a_sound_split_passes(name):
    card = scorecard(*SOUND[name])
    assert all(each.passed for each in card.score.criteria.values()), card
    assert "Nothing lost" in card.text()


@pytest.mark.parametrize("name", mostly_in_ci(UNSOUND))
def test_an_unsound_split_is_told_what_to_fix(name):
    attempt, key, advice = UNSOUND[name]
    card = scorecard(*attempt)
    found = card.score.criteria[key]
    assert not card.passed
    assert any(advice in line for line in (*found.problems, *found.doubts)), card
    assert key != "kept" or "Nothing lost" not in card.text()


@pytest.mark.ci
def test_a_reworded_runbook_is_left_for_the_person_to_judge():
    card = scorecard(*split(runbooks() | skill("refunds", "Refunds.", REWORDED_REFUNDS)))
    assert not card.passed and not card.missing and "1 for you to judge" in card.headline()
    assert card.reworded["Sight tickets are dated, so they are never refunded once issued."] == (
        "Never refund sight tickets once issued, as they are dated."
    )


def compared(old, new):
    traced = trace(own_prompt(old), [Place("memory", "/AGENTS.md", new)])
    reworded = {fact: text for item in traced for fact, text in item.reworded.items()}
    return reworded, [fact for item in traced for fact in item.lost]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Reply in under 5 seconds.", "Reply in over 5 seconds."),
        ("A quote lasts 48 hours.", "A quote lasts 48 days."),
        ("Flights leave from Istanbul.", "Flights leave from London."),
        ("Always ask the engineer before a restart.", "Tell the engineer after a restart."),
        ("Share the address.", "Never share the address."),
        ("Keep the total < 500.", "Keep the total > 500."),
        ("Multiply by 2*3.", "Multiply by 23."),
        ("Никогда не сообщайте пароль клиента.", "Всегда сообщайте пароль клиента."),
        ("绝不要透露客户的密码。", "总是透露客户的密码。"),
    ],
)
def test_any_change_to_a_sentence_is_shown_side_by_side(old, new):
    assert compared(f"Be kind. {old}", f"{new} Be kind.") == ({old: new}, [])


@pytest.mark.parametrize(
    ("stays", "between", "goes"),
    [
        ("Never share customer addresses.", " ", "Never share customer passwords."),
        ("Be brief.", "\n\n", "#1 rule: lock the door"),
        ("Be brief.", "\n\n", "[Limit]: 500"),
        ("be brief.", " ", "lock the door."),
        ("हमेशा विनम्र रहें।", " ", "पासवर्ड कभी साझा न करें।"),
        ("Будьте вежливы.", " ", "Никогда не сообщайте пароль."),
        ("请保持礼貌。", "", "绝不要透露密码。"),
    ],
)
def test_a_deleted_sentence_is_missing_in_any_script(stays, between, goes):
    assert compared(f"{stays}{between}{goes}", stays) == ({}, [goes])


def test_a_rule_in_a_heading_counts_and_layout_does_not():
    old = "# Tone\nBe kind to\n    every member.\n# Never give refunds.\n1. Ask **first**."
    assert compared(old, "- ask first\r\n- Be kind to every member.") == (
        {},
        ["Never give refunds."],
    )


def test_no_sentence_of_the_desk_can_go_missing_unnoticed():
    original = desk_prompt()
    facts = [fact for section in original.sections for fact in section.facts]
    assert set(facts) <= set(sentences(OLD))
    for gone in facts[::7]:
        rest = "\n\n".join(each for each in sentences(OLD) if each != gone)
        (problem,) = criteria.losses(trace(original, [Place("memory", "", rest)]))
        assert gone in problem


def test_the_old_prompt_is_about_2000_words_and_has_the_house_rules():
    assert 1900 < len(OLD.split()) < 2100
    assert set(sentences(read_data("AGENTS.md"))[1:]) <= set(sentences(PART["Plan format"]))


@pytest.mark.ci
def test_the_token_verdict_is_about_the_agent_as_written():
    own = "You help.\n\n# Visas\n" + PART["Visas"] + "# Tone\nBe <b>kind</b> to members."
    settings = {"system_prompt": "You help.", "skills": ["/skills/"]}
    files = skill("visas", "Use for visas and passports.", PART["Visas"])
    card = scorecard(settings, files, original=own, cases={"A visa?": "visas", "Pizza": "visas"})
    results, sizes = card.score.criteria, {k: v.total for k, v in card.score.requests.items()}
    assert sizes["After, lean"] < sizes["Before, lean"] and sizes["After"] > sizes["Before"]
    assert not results["tokens"].passed and not results["homes"].scored
    assert card.missing == ["Be <b>kind</b> to members."] and len(results["skills"].doubts) == 1
    assert "&lt;b&gt;kind" in card.html() and "<b>kind" not in card.html()


@pytest.mark.ci
def test_a_build_function_is_scored_on_its_own_backend():
    steps = "".join(f"Do step {number} of the job.\n\n" for number in range(600))
    backend = stored(skill("job", "Use for the job.", steps))
    card = scorecard(
        lambda model: create_deep_agent(model, backend=backend, skills=["/skills/"]), original=steps
    )
    assert card.passed and "600 sentences kept word for word" in card.text()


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
