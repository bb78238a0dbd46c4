"""What a check suggests, when the practice model cannot read a rule."""

import re

import pytest

from tripdesk.course.outline import find_exercise
from tripdesk.grading.checking import judge

HISTORY = "<!-- the second morning, 42000, the ledger -->"


@pytest.mark.parametrize(
    ("id", "unread"),
    [
        ("start.prompt", "Folks keep forgetting passports, so pop a reminder in."),
        ("memory.traveller", "Keep me off cruises! And bring up insurance each time."),
        ("memory.trim", f"Format plans nicely. {HISTORY}"),
    ],
)
def test_the_suggested_sentences_meet_every_requirement(id, unread):
    exercise = find_exercise(id)
    doubts = [r.evidence for r in judge(exercise, unread, {}).requirements if r.met is None]
    suggested = [re.search(r'here, write "(.*)"', doubt)[1] for doubt in doubts]
    again = judge(exercise, "\n".join([*suggested, HISTORY * (HISTORY in unread)]), {})
    assert {requirement.met for requirement in again.requirements} == {True}
