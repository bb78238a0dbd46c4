"""Whole lessons, against notebooks that only import the libraries. The memory rows need Linux."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks import ROOT
from benchmarks.timing import PEAK, Row, python, race, seconds
from browser import jupyterlab
from tripdesk.authoring import build
from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import Lesson, lessons
from tripdesk.workspace import folder

IMPORTS = "import deepagents, ipywidgets"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder.init(course := Path(scratch, "course"))
        (course / "bare").mkdir()
        for lesson in lessons():
            bare = new_notebook(cells=[new_code_cell(IMPORTS)])
            nbformat.write(bare, course / "bare" / f"{lesson.id}.ipynb")
        nbval = partial(python, "-m", "pytest", "--nbval", "--nbval-current-env", cwd=course)
        row = race(
            "`pytest --nbval solutions`", lambda: nbval("solutions"), lambda: nbval("bare"), 1
        )
        yield row
        tests = seconds(lambda: python("launch.py", "test", cwd=ROOT))
        yield "`python launch.py test`, once", tests, row[2]
        yield max(map(_first_cell, lessons()), key=lambda row: row[1] / row[2])
        megabytes, id = max((_peak(lesson, course), lesson.id) for lesson in lessons())
        yield f"a kernel's peak MB, highest in {id}, against 300", megabytes, 300
        yield (
            "MB for JupyterLab with five lessons run, against 2 GB",
            _lab(Path(scratch, "lab")),
            2000,
        )


def _first_cell(lesson: Lesson) -> Row:
    ours, bare = (partial(python, "-c", code) for code in (lesson.code_cells()[0], IMPORTS))
    return race(f"a lesson's first cell, slowest in {lesson.id}", ours, bare, 3)


def _peak(lesson: Lesson, course: Path) -> float:
    notebook = read_notebook(course / "solutions" / f"{lesson.id}.ipynb")
    notebook.cells.append(new_code_cell(PEAK))
    return int(build.execute(notebook, course / "solutions").cells[-1].outputs[0].text) / 1000


def _lab(scratch: Path) -> float:
    with jupyterlab(scratch) as lab:
        for lesson in (lesson for lesson in lessons() if lesson.core):
            lab.open(f"solutions/{lesson.id}.ipynb")
            lab.run_all()
        server = next(p for p in psutil.Process().children() if "jupyterlab" in p.cmdline())
        assert len(server.children()) == 5
        return float(sum(p.memory_info().rss for p in [server, *server.children()])) / 1e6
