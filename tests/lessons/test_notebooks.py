"""The notebooks as they ship."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from click.testing import CliRunner

from tripdesk import TripDeskError
from tripdesk.authoring import build
from tripdesk.cli import main
from tripdesk.course.cells import exercise_in
from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import find_lesson, lessons
from tripdesk.paths import SHIPPED

each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)


def read(folder, lesson):
    return read_notebook(SHIPPED / folder / f"{lesson.id}.ipynb")


def verdicts(notebook):
    cells = [cell for cell in notebook.cells if exercise_in(cell.source)]
    return [cell.outputs[-1]["data"]["text/plain"].split(".")[0] for cell in cells]


@pytest.fixture
def course(tmp_path):
    for folder in ("data", "notebooks", "solutions"):
        shutil.copytree(SHIPPED / folder, tmp_path / folder, ignore=shutil.ignore_patterns(".*"))
    return tmp_path


@pytest.mark.ci
@each_lesson
def test_the_learners_copy_runs_untouched_and_passes_nothing(lesson, course):
    notebook = build.execute(read("notebooks", lesson), course / "notebooks")
    assert verdicts(notebook) == ["Not attempted"] * len(lesson.exercises)


@each_lesson
def test_the_saved_solution_passes_everything_and_holds_no_live_widget(lesson):
    notebook = read("solutions", lesson)
    assert verdicts(notebook) == ["Passed"] * len(lesson.exercises)
    saved = json.dumps(notebook)
    assert "jupyter.widget" not in saved and "NBVAL_" not in saved
    ignored = [cell for cell in notebook.cells if "nbval-" in json.dumps(cell.metadata)]
    assert not any(cell.outputs for cell in ignored)


@each_lesson
def test_no_solution_reaches_the_learners_copy(lesson):
    assert not build.has_drifted(lesson, SHIPPED)
    blank = read("notebooks", lesson)
    assert not any(cell.get("outputs") for cell in blank.cells)
    text = "\n".join(cell.source for cell in blank.cells)
    for exercise in lesson.exercises.values():
        assert exercise.solution.rpartition("check(")[0].strip() not in text


@each_lesson
def test_every_question_is_asked_and_every_link_leads_somewhere(lesson):
    text = "\n".join(cell.source for cell in read("notebooks", lesson).cells)
    inline = [id for id, question in lesson.questions.items() if question.get("inline")]
    assert sorted(re.findall(r'quiz\("([\w.]+)"\)', text)) == sorted([*inline, lesson.topic])
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert target.startswith(("0", "1", "../data/", "../solutions/")), "a course has no docs/"
        assert (SHIPPED / "notebooks" / target).exists()


@pytest.mark.parametrize("folder", ["notebooks", "solutions"])
def test_an_edit_to_either_copy_is_drift(folder, course):
    path = course / folder / "02_memory.ipynb"
    notebook = read_notebook(path)
    notebook.cells[0].source += " More."
    nbformat.write(notebook, path)
    assert build.has_drifted(find_lesson("memory"), course)


def test_an_undeclared_exercise_stops_the_build():
    lesson = find_lesson("memory")
    notebook = read("solutions", lesson)
    notebook.cells.append(nbformat.v4.new_code_cell('n = 42  # solution\ncheck("memory.extra", n)'))
    with pytest.raises(TripDeskError, match="must match"):
        build.for_learner(lesson, notebook)


@pytest.mark.ci
def test_a_view_that_cannot_be_drawn_stops_the_build(tmp_path):
    cell = nbformat.v4.new_code_cell(
        "class View:\n    def _repr_html_(self): 1 / 0\ndisplay(View())"
    )
    with pytest.raises(TripDeskError, match="could not be drawn"):
        build.execute(nbformat.v4.new_notebook(cells=[cell]), tmp_path)


def test_build_refuses_a_learners_folder(course, monkeypatch):
    monkeypatch.chdir(course)
    result = CliRunner().invoke(main, ["build"])
    assert result.exit_code == 2 and "tripdesk reset" in result.output


@pytest.mark.ci
def test_nbval_notices_a_changed_price(course):
    catalog = course / "data" / "catalog.yaml"
    catalog.write_bytes(catalog.read_bytes().replace(b"Museum: 2000", b"Museum: 2100"))
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
    done = subprocess.run([*command, "solutions/02_memory.ipynb"], cwd=course, capture_output=True)
    assert done.returncode == 1 and b"Cell outputs differ" in done.stdout
