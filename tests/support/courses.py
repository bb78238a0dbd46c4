"""Making course folders and running the command, for the tests of both."""

import json

from click.testing import CliRunner

from tripdesk.cli import main
from tripdesk.course.outline import lessons
from tripdesk.workspace import folder

EXERCISES = [id for lesson in lessons() for id in lesson.exercises]
QUESTIONS = [id for lesson in lessons() for id in lesson.questions]
NOTEBOOK = "notebooks/02_memory.ipynb"


def tripdesk(*words, code=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def new_course(path):
    folder.init(path)
    return path


def run_lesson(path, output="ran"):
    """Save a lesson as JupyterLab does once it has been run: with outputs and a new empty cell."""
    notebook = json.loads(path.read_bytes())
    code = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    notebook["cells"].append(code | {"id": "last", "source": []})
    code["outputs"] = [{"output_type": "stream", "name": "stdout", "text": [output]}]
    path.write_bytes(saved := json.dumps(notebook).encode())
    return saved


def edit_lesson(path, source):
    """Put a code cell at the top of a lesson."""
    notebook = json.loads(path.read_bytes())
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook["cells"].insert(0, cell | {"id": "mine", "source": source.splitlines(keepends=True)})
    path.write_bytes(saved := json.dumps(notebook).encode())
    return saved


def snapshot(path):
    return {each: each.is_file() and each.read_bytes() for each in path.rglob("*")}
