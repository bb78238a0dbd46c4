"""The lessons of release 0.1.0, worked in a learner's folder, on today's package.

The stored course holds that release's `data/` and the code cells of its solutions. Never update it.
"""

import zipfile
from pathlib import Path

import pytest
from nbclient import NotebookClient

from tripdesk.course.cells import exercise_in
from tripdesk.course.notebooks import read_notebook
from tripdesk.paths import enclosing_course
from tripdesk.workspace import progress

COURSE = Path(__file__).with_name("stored") / "course-0.1.0.zip"
with zipfile.ZipFile(COURSE) as stored:
    NOTEBOOKS = [name for name in stored.namelist() if name.endswith(".ipynb")]


@pytest.mark.ci
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_released_lesson_runs_and_earns_every_exercise(name, tmp_path, monkeypatch):
    monkeypatch.delenv("TRIPDESK_PROGRESS", raising=False)
    with zipfile.ZipFile(COURSE) as stored:
        stored.extractall(tmp_path)
    folder, notebook = tmp_path / "notebooks", read_notebook(tmp_path / name)
    assert enclosing_course(folder) == tmp_path.resolve()

    NotebookClient(notebook).execute(cwd=str(folder))

    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert not [output for output in outputs if output.output_type == "error"]
    exercises = {id for cell in notebook.cells if (id := exercise_in(cell.source))}
    assert exercises and progress.load(folder).passed_exercises == exercises
