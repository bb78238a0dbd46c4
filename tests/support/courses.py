"""Making course folders and running the command, for the tests of both."""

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


def snapshot(path):
    return {each: each.is_file() and each.read_bytes() for each in path.rglob("*")}
