"""The learner's planner: nothing that they wrote is replaced, and each finished state runs."""

import subprocess
import sys

import pytest

from courses import snapshot
from tripdesk import TripDeskError, fetch_planner, my_planner
from tripdesk.course.outline import find_lesson, lessons
from tripdesk.project.planner import finished_files, steps_until

START, MEMORY = (finished_files(find_lesson(name)) for name in ("start", "memory"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "my-planner"


def texts(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_a_step_makes_empty_files_and_changes_no_others(folder):
    my_planner("start")
    assert texts(folder) == {"agent.py": "", "tools.py": ""}
    assert 'fetch_planner("start")' in my_planner("memory").text()
    (folder / "agent.py").write_text("# Mine.", encoding="utf-8")
    assert "fetch_planner" not in my_planner("memory").text()
    assert texts(folder) == {"agent.py": "# Mine.", "tools.py": "", "AGENTS.md": ""}


def test_fetching_fills_empty_files_and_moves_forward_but_never_back(folder):
    my_planner("start")
    fetch_planner("start")
    assert texts(folder) == START
    fetch_planner("memory")
    fetch_planner("start")
    assert texts(folder) == MEMORY


@pytest.mark.parametrize("mine", [b"# Mine.", START["agent.py"].encode() + b"# More.", b"\xff\xfe"])
def test_fetching_keeps_a_learners_file_and_shows_ours(folder, mine):
    folder.mkdir()
    (folder / "agent.py").write_bytes(mine)
    shown = fetch_planner("memory")
    assert (folder / "agent.py").read_bytes() == mine
    assert shown.listings == {"agent.py": MEMORY["agent.py"]}


def test_a_file_in_place_of_the_folder_is_a_clear_error(folder):
    folder.write_text("Notes.", encoding="utf-8")
    with pytest.raises(TripDeskError, match="could not write in my-planner"):
        fetch_planner("start")
    assert folder.read_text(encoding="utf-8") == "Notes."


def test_the_worked_planner_has_a_folder_of_its_own(folder):
    first, second = (my_planner("memory", worked=True) for _ in range(2))
    assert first.folder != second.folder and texts(first.folder) == MEMORY
    assert first.html() == second.html() and not snapshot(folder.parent)


def test_a_worked_lesson_leaves_nothing_beside_its_notebook(tmp_path, monkeypatch):
    (tmp_path / "solutions").mkdir()
    monkeypatch.chdir(tmp_path / "solutions")
    assert str(tmp_path) not in my_planner("memory").html()
    assert not snapshot(tmp_path / "solutions")


@pytest.mark.ci
@pytest.mark.parametrize("lesson", steps_until(lessons()[-1]), ids=lambda lesson: lesson.id)
def test_each_finished_state_runs_from_a_terminal(lesson, folder):
    fetch_planner(lesson.id)
    command = [sys.executable, "agent.py", "Plan two days in Paris"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert "Louvre" in done.stdout
