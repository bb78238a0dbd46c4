import pytest

from tripdesk.inspection.triggers.judge import choose, claims

pytestmark = pytest.mark.embedding

REFUNDS = "Work out a refund. Use when a traveller cancels a trip, a flight or a hotel."
SKILLS = {"refunds": REFUNDS, "pets": "Arrange travel for dogs and cats."}


def test_meaning_decides_and_a_name_does_not():
    assert choose("Can my puppy come along?", SKILLS) == "pets"
    assert choose("Can you reimburse us?", SKILLS) == "refunds"
    assert choose("Sort this list in Python", SKILLS) is None
    assert choose("I want a refund", {"refunds": "Handles various things."}) is None


@pytest.mark.parametrize(
    "ending", [". Not for {}.", ", not for {}.", ". Do not use it for {}.", " (never for {})."]
)
def test_what_a_skill_is_not_for_does_not_attract(ending):
    skills = {"bags": "Trace lost luggage" + ending.format("baggage weight limits or visas")}
    assert choose("My suitcase never arrived", skills) == "bags"
    assert choose("What is the weight limit for baggage?", skills) is None
    assert choose("I need a visa", skills) is None


def test_a_sentence_that_claims_other_tasks_is_found():
    own, others = ["Please cancel and refund me"], ["Plan a trip", "Answer any travel question"]
    [claim] = claims(f"{REFUNDS} Use for any trip plan", own, others)
    assert (claim.sentence, claim.task) == ("Use for any trip plan", "Plan a trip")
    assert claims(f"{REFUNDS} Not for planning a trip.", own, others) == []
