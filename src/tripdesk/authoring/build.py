"""Running the worked lessons in `solutions/`, and making the learner's `notebooks/` from them."""

import copy
import os
import shutil
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

import nbformat
from nbformat import NotebookNode

from tripdesk.course.diagrams import diagrams_in
from tripdesk.course.notebooks import as_saved, for_learner, read_notebook
from tripdesk.course.outline import Lesson
from tripdesk.course.saved_outputs import strip_widgets
from tripdesk.errors import TripDeskError

REPRODUCIBLE = {
    "TRIPDESK_MODEL": "practice",
    "TRIPDESK_PROGRESS": "off",
    **dict.fromkeys(["LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"], "false"),
}
"""The environment in which a lesson's outputs never vary, and nothing leaves the machine."""

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """A copy of `notebook`, run in `folder` and fit to be saved."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    notebook = copy.deepcopy(notebook)
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    try:
        client.execute(cwd=str(folder), env=os.environ | REPRODUCIBLE)
    except CellExecutionError as error:
        raise TripDeskError(str(error)) from None
    # IPython reports a failure to draw a view as an output, and calls the cell a success.
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if output.output_type == "error":
            raise TripDeskError(f"A view could not be drawn: {output.ename}: {output.evalue}")
    strip_widgets(notebook)
    notebook.metadata = nbformat.from_dict(_METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            cell.outputs = []  # Nothing compares it, so a saved copy would go out of date.
    return notebook


def clean_folder(root: Path, scratch: Path) -> Path:
    """A folder to run a worked lesson in, so that no output depends on what an earlier run left."""
    shutil.copytree(root / "data", scratch / "data")
    for name in ("notebooks", "solutions"):
        (scratch / name).mkdir()
    return scratch / "solutions"


def build(lesson: Lesson, root: Path) -> None:
    """Run one worked lesson, save its outputs, and write the learner's copy."""
    worked, blank = _paths(lesson, root)
    for_learner(lesson, notebook := read_notebook(worked))  # Report a mistake before the slow run.
    with TemporaryDirectory() as scratch:
        notebook = execute(notebook, clean_folder(root, Path(scratch)))
    for path, content in {worked: notebook, blank: for_learner(lesson, notebook)}.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(as_saved(content))
    _draw_diagrams(lesson, notebook)


def _draw_diagrams(lesson: Lesson, notebook: NotebookNode) -> None:
    wanted = diagrams_in(lesson, notebook)
    for file in set(lesson.folder.glob("diagrams/*.svg")) - wanted.keys():
        file.unlink()
    for file in (file for file in wanted if not file.exists()):
        file.parent.mkdir(parents=True, exist_ok=True)
        mermaidx = site_package("mermaidx", "Drawing a new diagram")
        file.write_text(mermaidx.render(wanted[file]).svg(), encoding="utf-8")


def site_package(name: str, purpose: str) -> ModuleType:
    """Import a package of the `site` dependency group, which learners do not install."""
    try:
        return import_module(name)
    except ModuleNotFoundError:
        raise TripDeskError(
            f"{purpose} needs the package {name}. `python launch.py site` installs it."
        ) from None


def has_drifted(lesson: Lesson, root: Path) -> bool:
    worked, blank = _paths(lesson, root)
    notebook = read_notebook(worked)
    drawn = all(file.exists() for file in diagrams_in(lesson, notebook))
    return not (drawn and blank.is_file() and read_notebook(blank) == for_learner(lesson, notebook))


def _paths(lesson: Lesson, root: Path) -> tuple[Path, Path]:
    return root / "solutions" / f"{lesson.id}.ipynb", root / "notebooks" / f"{lesson.id}.ipynb"
