"""Reading and writing a notebook file, and making the learner's copy of a lesson."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tripdesk.course.cells import exercise_in, is_given, starters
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
    made = starters(cell.source for cell in notebook.cells if cell.cell_type == "code")
    if list(made) != list(lesson.exercises):
        raise TripDeskError(
            f"solutions/{lesson.id}.ipynb checks {list(made)}, and lessons/{lesson.folder.name}/"
            f"exercises.py declares {list(lesson.exercises)}. They must match, in order."
        )
    notebook.cells = [cell for cell in notebook.cells if not is_given(cell.source)]
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.update(outputs=[], execution_count=None)
        if id := exercise_in(cell.source):
            cell.source = made[id]
    return notebook
