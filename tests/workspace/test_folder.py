"""`tripdesk init`, `start`, `status` and `reset`, and the progress view."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from courses import (
    EXERCISES,
    NOTEBOOK,
    QUESTIONS,
    edit_lesson,
    new_course,
    run_lesson,
    snapshot,
    tripdesk,
)
from tripdesk import TripDeskError, journal
from tripdesk import progress as show_progress
from tripdesk.course.outline import find_lesson, lessons
from tripdesk.paths import SHIPPED
from tripdesk.workspace import folder, origins, progress
from tripdesk.workspace.completion import next_lesson


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """Originals that a test may upgrade, or work in as in a checkout."""
    monkeypatch.setattr(folder, "SHIPPED", new_course(tmp_path / "shipped"))
    shutil.rmtree(folder.SHIPPED / ".tripdesk")
    return folder.SHIPPED


@pytest.fixture
def launched(monkeypatch):
    calls = []
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr(LabApp, "launch_instance", lambda argv: calls.append((Path.cwd(), argv)))
    return calls


def test_init_copies_the_course_and_overwrites_nothing():
    course = Path("my course")
    tripdesk("init", course)
    for name in (NOTEBOOK, "solutions/02_memory.ipynb", "data/catalog.yaml"):
        assert (course / name).read_bytes() == (SHIPPED / name).read_bytes()
    (course / NOTEBOOK).write_bytes(b"mine")
    before = snapshot(course)
    assert "up to date" in tripdesk("init", course)
    assert snapshot(course) == before


def test_an_upgrade_updates_what_was_only_run_and_names_what_was_edited(shipped, tmp_path):
    course, other = new_course(tmp_path / "course"), "notebooks/04_skills.ipynb"
    run_lesson(course / other)
    old = edit_lesson(course / NOTEBOOK, "mine")
    (course / "data/catalog.yaml").write_bytes(b"my edit")
    (shipped / "notebooks/11_new.ipynb").write_bytes(b"new")
    improved = {name: edit_lesson(shipped / name, "improved") for name in (NOTEBOOK, other)}
    said = tripdesk("init", course)
    assert "New lessons: 11_new" in said and "Updated lessons: 04_skills\n" in said
    assert NOTEBOOK in said and "tripdesk reset" in said and "catalog" not in said
    assert (course / NOTEBOOK).read_bytes() == old
    assert (course / other).read_bytes() == improved[other]
    tripdesk("reset", "memory", course)
    assert (course / NOTEBOOK).read_bytes() == improved[NOTEBOOK]
    run_lesson(course / other)
    before = snapshot(course)
    assert "up to date" in tripdesk("init", course) and snapshot(course) == before


def test_reset_keeps_every_old_copy_and_the_progress():
    course = new_course(folder.DEFAULT)
    progress.record_exercise(course / "notebooks", EXERCISES[0], True, "")
    for edit in (b"first", b"second"):
        (course / NOTEBOOK).write_bytes(edit)
        assert "before-reset" in tripdesk("reset", "2")
    assert "before-reset" not in tripdesk("reset", "2")
    assert {p.read_bytes() for p in course.glob("notebooks/*before-reset*")} == {
        b"first",
        b"second",
    }
    assert (course / NOTEBOOK).read_bytes() == (SHIPPED / NOTEBOOK).read_bytes()
    assert progress.load(course / "notebooks").passed_exercises == {EXERCISES[0]}


def test_reset_in_a_checkout_makes_the_lesson_again(shipped):
    (shipped / NOTEBOOK).write_bytes(b"mine")
    tripdesk("reset", "memory", shipped)
    assert (shipped / NOTEBOOK).read_bytes() == (SHIPPED / NOTEBOOK).read_bytes()


def test_a_course_made_inside_the_checkout_is_hidden_from_git(shipped):
    assert (new_course(shipped / "any name") / ".gitignore").read_bytes() == b"*\n"
    assert not (new_course(Path("outside")) / ".gitignore").exists()


def test_wrong_calls_name_the_cause():
    Path("file").touch()
    assert "is a file" in tripdesk("init", "file", code=2)
    assert "not a course folder" in tripdesk("status", "nowhere", code=2)
    assert "02_memory" in tripdesk("reset", "02_memroy", code=2)
    assert '"my course"' in tripdesk("start", "my", "course", code=2)
    journal.write(Path("newer", origins.FILE), [{"version": 2}])
    assert "version 2" in tripdesk("init", "newer", code=2)


@pytest.mark.parametrize(
    ("words", "name", "passed_on"),
    [
        ([], "my-course", []),
        (["--port", "9000"], "my-course", ["--port", "9000"]),
        (["a b", "--no-browser"], "a b", ["--no-browser"]),
        (["--no-browser", "a b", "--port=1"], "a b", ["--no-browser", "--port=1"]),
    ],
)
def test_start_tells_the_folder_from_the_options(launched, tmp_path, words, name, passed_on):
    tripdesk("start", *words)
    first = "--LabApp.default_url=/lab/tree/notebooks/00_start.ipynb"
    assert launched == [(tmp_path / name, ["--allow-root", *passed_on, first])]


def test_start_goes_on_from_the_lesson_last_worked_on(launched, monkeypatch):
    monkeypatch.chdir(new_course(Path("course")) / "notebooks")
    here, memory = Path.cwd(), find_lesson("memory")
    for id in memory.exercises:
        tripdesk("start")
        progress.record_exercise(here, id, True, "")
    tripdesk("start")
    opened = [Path(argv[-1]).stem for _, argv in launched]
    assert opened[:2] + opened[-1:] == ["00_start", "02_memory", "04_skills"]
    assert {place for place, _ in launched} == {here.parent}


@pytest.mark.parametrize(
    ("finished", "upcoming"),
    [("0", 2), ("02", 4), ("0245", 8), ("01", 2), ("012", 3), ("01245", 8), ("02458", 9)],
)
def test_the_next_lesson_is_on_the_learners_path(tmp_path, finished, upcoming):
    for number in finished:
        for id in find_lesson(number).exercises:
            progress.record_exercise(tmp_path, id, True, "")
    assert next_lesson(progress.load(tmp_path)) == lessons()[upcoming]


def test_damaged_progress_is_reported_once():
    file = new_course(folder.DEFAULT) / "notebooks" / progress.FILE
    progress.record_hint(folder.DEFAULT / "notebooks", "one")
    for count in ("1 line of", "2 lines of"):
        file.write_bytes(file.read_bytes() + b"{oops\n\n")
        assert count in (said := tripdesk("status")) and "line 2" in said
        assert "cannot be read" not in tripdesk("status")


def test_status_counts_only_what_was_earned_in_notebooks():
    course = new_course(folder.DEFAULT)
    progress.record_exercise(course / "notebooks", EXERCISES[0], True, "")
    progress.record_exercise(course / "solutions", EXERCISES[1], True, "")
    progress.record_question(course / "notebooks", QUESTIONS[0], True, "")
    listed = json.loads(tripdesk("status", "--json"))["lessons"]
    assert [entry["id"] for entry in listed] == [lesson.id for lesson in lessons()]
    for kind, ids in {"exercises": EXERCISES, "questions": QUESTIONS}.items():
        found = [item for entry in listed for item in entry[kind]]
        assert found == [{"id": id, "passed": id == ids[0]} for id in ids]


def test_status_loads_nothing_heavy():
    new_course(folder.DEFAULT)
    command = [sys.executable, "-X", "importtime", "-m", "tripdesk", "status"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "00_start" in done.stdout
    assert not [name for name in ("langchain", "IPython", "jinja2") if name in done.stderr]


def test_the_view_is_the_same_on_binder_and_its_widget_keeps_up(monkeypatch):
    monkeypatch.setattr(progress, "watchers", [])
    monkeypatch.setenv("TRIPDESK_PROGRESS", "off")
    view = show_progress("memory")
    plain = view.html()
    assert "Binder" not in view.widget().children[1].value
    monkeypatch.setenv("BINDER_REPO_URL", "set")
    shown, advice, *_ = view.widget().children
    assert "Binder keeps nothing" in advice.value and view.html() == plain
    progress.record_exercise(Path.cwd(), next(iter(view.lesson.exercises)), True, "")
    assert "Exercises 1 of" in shown.outputs[0]["data"]["text/html"]
    assert show_progress("memory").widget() is view.widget() and len(progress.watchers) == 1
    assert all(f'href="{lesson.id}.ipynb"' in show_progress().html() for lesson in lessons())
    with pytest.raises(TripDeskError, match="no lesson 'nonsense'"):
        show_progress("nonsense")
