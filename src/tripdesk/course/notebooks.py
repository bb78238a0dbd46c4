"""Reading and writing a notebook file, and making the learner's copy of a lesson."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tripdesk.course.cells import exercise_in
from tripdesk.course.outline import Lesson
from tripdesk.errors import TripDeskError


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise TripDeskError(f"{path} is not a valid notebook: {error}") from None
    return notebook


def as_saved(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def for_learner(lesson: Lesson, worked: NotebookNode) -> NotebookNode:
    """The lesson with no outputs, and each exercise's starter in place of its solution."""
    notebook = copy.deepcopy(worked)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    found = [id for cell in code if (id := exercise_in(cell.source))]
    if found != list(lesson.exercises):
        raise TripDeskError(
            f"solutions/{lesson.id}.ipynb checks {found}, and data/exercises/{lesson.id}.yaml "
            f"lists {list(lesson.exercises)}. They must match, in order."
        )
    for cell in code:
        cell.update(outputs=[], execution_count=None)
        if id := exercise_in(cell.source):
            cell.source = lesson.exercises[id]["starter"].rstrip("\n")
    return notebook
