"""The answers that have passed outlive the kernel."""

import pytest
from deepagents import FilesystemPermission
from deepagents.backends import StateBackend

from splits import OLD, PART, REVIEWER, RULES
from tripdesk import TripDeskError, lean, my_split
from tripdesk.compat.constructors import arguments_of
from tripdesk.course.outline import find_exercise
from tripdesk.desk import add_costs, search_travel
from tripdesk.grading.checking import judge
from tripdesk.lessons.capstone import passed_answers

LOCK = [FilesystemPermission(["write"], ["/AGENTS.md", "/skills/**"], mode="deny")]
LEAN = lean(StateBackend(), memory=["/AGENTS.md"], skills=["/review/"])


@pytest.fixture
def answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRIPDESK_PROGRESS", raising=False)
    return lambda name, value: judge(find_exercise(f"capstone.{name}"), value, {}).outcome


def test_only_answers_that_passed_are_saved_and_a_restart_loses_none(answer, tmp_path):
    assert answer("always", ("Too short.", "Far too short.")) == "not yet"
    assert my_split() == ({"tools": [search_travel, add_costs], "system_prompt": OLD}, {})
    answer("always", (PART["Role"], RULES))
    answer("lock", LOCK)
    answer("reviewer", REVIEWER | {"middleware": LEAN, "tools": [add_costs]})
    assert not [key for key in passed_answers._in_kernel if tmp_path in key[0].parents]

    settings, files = my_split()
    assert (settings["system_prompt"], files["/AGENTS.md"]["content"]) == (PART["Role"], RULES)
    assert settings["permissions"] == LOCK and settings["subagents"][0]["tools"] == [add_costs]
    for saved, given in zip(settings["subagents"][0]["middleware"], LEAN, strict=True):
        assert arguments_of(saved) | {"backend": None} == arguments_of(given) | {"backend": None}


def test_an_answer_that_cannot_be_saved_is_asked_for_and_not_dropped(answer):
    def count(plan: str) -> int:
        """Count the days."""

    assert answer("reviewer", REVIEWER | {"middleware": LEAN, "tools": [count]}) == "passed"
    assert my_split()[0]["subagents"][0]["tools"] == [count]
    passed_answers._in_kernel.clear()
    with pytest.raises(TripDeskError, match=r"capstone\.reviewer"):
        my_split()
