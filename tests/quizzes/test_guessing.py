from guessing import scores
from tripdesk.course.outline import lessons


def test_no_habit_of_guessing_differs_from_chance_by_more_than_noise():
    """`python tests/support/guessing.py LESSON` names the questions."""
    found = scores(lessons())
    assert {name: str(s) for name, s in found.items() if abs(s.deviations) > s.limit} == {}
