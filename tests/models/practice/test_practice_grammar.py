"""The practice model reads a sentence whole, or says that it did not."""

import random
from pathlib import Path

import pytest

from practice_support import answer, converse
from tripdesk.desk import read_data
from tripdesk.models.practice import read, readings
from tripdesk.models.practice.grammar import GRAMMAR

PARIS = "Plan two days in Paris."
EXAMPLES = [
    (example, kind, section in ("requests", "calls"))
    for section in ("requests", "rules", "steps", "calls")
    for kind, entry in GRAMMAR[section].items()
    for example in entry["examples"]
]
COPIED = {"rest", "attached", "value", "name", "city", "word", "clause_word"}
COPIED |= {"quote", "label", "total"}
"""Slots whose text is looked up or passed on as it stands."""


def test_each_example_is_read_as_its_kind_and_is_published():
    page = (Path(__file__).parents[3] / "docs/practice-model.md").read_text(encoding="utf-8")
    for example, kind, request in EXAMPLES:
        assert kind in [each.kind for each in read(example, request=request)], example
        assert example in page


def insertions(words, seed):
    chance = random.Random(seed)
    for example, _, request in EXAMPLES:
        parts = example.split(" ")
        for place in range(len(parts)):
            word = chance.choice(words)
            changed = " ".join([*parts[:place], word, *parts[place:]])
            yield word, changed, read(example, request=request), read(changed, request=request)


def copied(word, found):
    texts = [t for each in found for name in COPIED for t in each.slots.get(name, [])]
    return any(word in text for text in texts)


def test_an_unknown_word_is_never_dropped():
    for word, changed, _, after in insertions(["zorp", "Quux", "sometimes", "blue", "17"], seed=1):
        assert any(each.kind == "unread" for each in after) or copied(word, after), changed


def test_a_negation_reverses_one_clause_or_leaves_the_sentence_unread():
    reversals = 0
    for word, changed, before, after in insertions(["not", "never", "don't", "do not"], seed=2):
        if not any(each.kind == "unread" for each in after) and not copied(word, after):
            pairs = list(zip(before, after, strict=True))
            assert all(old.about == new.about for old, new in pairs), changed
            assert sum(old.wanted != new.wanted for old, new in pairs) == 1, changed
            reversals += 1
    assert reversals >= 10


@pytest.mark.parametrize("rule", ["Avoid cruises.", "Prefer museums.", "Museums only."])
def test_an_unknown_word_in_a_name_changes_no_plan_in_silence(rule):
    *_, reply = converse(PARIS, rule.replace(" ", " zorp ", 1))
    assert reply.text.startswith("Not applied:")
    assert reply.text.endswith(answer(PARIS))
    assert not readings(reply)[0].judged


@pytest.mark.parametrize(
    "rule",
    [
        "No more than 3 museums.",
        "The traveller gets seasick, so no boats.",
        "Keep the total under 5,000 rupees.",
        "Never suggest more than two sights a day.",
        "Add 18% GST to the total.",
        "Avoid museums unless they are free.",
        "Avoid hotels with no lift.",
        "No museums, except the Louvre.",
        "Include a flight or a hotel.",
        "First visit the Louvre, then see Versailles.",
        "If the tests fail, avoid museums.",
        "End with `Total per day: <amount>`.",
        "Mention visas only for Tokyo.",
        "Give prices in euros.",
        "End with `Total: <amount> euros`.",
        "Write prices like `1,00,000 rupees`.",
        "You are a planner who hates museums.",
    ],
)
def test_a_rule_outside_the_forms_is_quoted_and_changes_nothing(rule):
    remark, plan = answer(PARIS, rule).split("\n")
    assert remark.startswith(f'Unread: "{rule}" The nearest form')
    assert plan == answer(PARIS)
    assert all(each.judged for each in read(read(rule)[0].nearest))


@pytest.mark.parametrize(
    ("task", "nearest"),
    [
        ("Plan two days in Tokyo under 5,000 rupees.", "Plan two days in Tokyo."),
        ("Plan a trip to Tokyo from 3 March to 7 March.", "Plan a trip to Tokyo."),
        ("Don't plan two days in Rome.", PARIS),
        ("Plan a day in Rome, no walks, my knee is bad.", "Plan a day in Rome, no walks."),
    ],
)
def test_a_request_outside_the_forms_gets_no_plan(task, nearest):
    *_, reply = messages = converse(task)
    assert len(messages) == 3
    assert f'Unread: "{task}" The nearest form that I can read: "{nearest}"' in reply.text
    assert reply.text.count("\n- ") == 3


@pytest.mark.parametrize(
    "text",
    [
        "avoid cruises\nmention travel insurance",
        "Avoid cruises, mention travel\ninsurance.",
        "# Wishes\r\n\r\n* **Avoid** cruises\r\n* Mention travel insurance",
        "\n    - Cruises are not allowed.\n    - Make sure every plan mentions travel insurance.\n",
        "\ufeffDon\u2019t plan any cruises. For any trip, mention travel insurance!",
    ],
)
def test_layout_does_not_matter(text):
    found = [(each.kind, each.wanted, each.about[0].removeprefix("any ")) for each in read(text)]
    assert [(kind, wanted, about.lower()) for kind, wanted, about in found] == [
        ("include", False, "cruises"),
        ("mention", True, "travel insurance"),
    ]


def test_a_heading_that_could_reverse_its_list_is_reported():
    assert 'Unread: "Never do these"' in answer(PARIS, "## Never do these\n- Include the Louvre")


def test_a_long_prompt_gets_a_short_summary():
    *_, reply = converse(PARIS, read_data("bloated-prompt.md"))
    remarks = [line for line in reply.text.splitlines() if line.startswith("Unread")]
    unread = {each.sentence for each in readings(reply) if each.kind == "unread"}
    assert len(unread) > 100
    assert remarks[1:] == [f"Unread: {len(unread) - 1} more sentences."]


@pytest.mark.parametrize("text", ["Avoid " + "cats, " * 300 + "dogs.", "Avoid " + "a" * 2_000])
def test_an_endless_sentence_is_unread(text):
    assert [each.kind for each in read(text, request=True)] == ["unread"]
