"""How an exercise is declared, and how its starter is made."""

import pytest

from tripdesk import TripDeskError
from tripdesk.course import outline
from tripdesk.course.cells import starters, without_marks

CHECK = '\n\ncheck("a.b", x)'


def block(code, indent=""):
    return f"{indent}# begin solution\n{code}\n{indent}# end solution"


@pytest.mark.parametrize(
    ("worked", "starter"),
    [
        ("x = 1 + 2  # solution", "x = ..."),
        ('x = {\n    "a": [1],  # solution\n}', 'x = {\n    "a": ...,\n}'),
        ("x = f(\n    a=1,  # solution\n)", "x = f(\n    a=...,\n)"),
        ("x = [\n    1,\n" + block("    2,\n    3,", "    ") + "\n]", "x = [\n    1,\n    ...,\n]"),
        (block("y = 1\ndef x():\n    return y"), "x = ..."),
        (
            "def x():\n" + block('    y = """\na"""\n    return y', "    "),
            "def x():\n    return ...",
        ),
    ],
)
def test_a_marked_gap_becomes_dots_and_the_solution_loses_only_its_marks(worked, starter):
    assert starters([worked + CHECK]) == {"a.b": starter + CHECK}
    lines = (line.removesuffix("  # solution") for line in worked.splitlines())
    assert without_marks(worked).splitlines() == [line for line in lines if "solution" not in line]


def test_a_repair_starts_from_the_cell_above():
    assert starters(["# Broken code\nx = 0", "x = 1" + CHECK]) == {"a.b": "x = 0" + CHECK}


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["x = 1" + CHECK], "would get the solution"),
        (["y = 1  # solution\n# begin solution\nx = 1" + CHECK], "would get the solution"),
        (["x = f(  # solution\n    1\n)" + CHECK], "whole statements"),
        (["# Broken code\nx = 0", "print(x)"], "must call check"),
    ],
)
def test_a_slip_in_the_marks_is_refused(cells, said):
    with pytest.raises(TripDeskError, match=said):
        starters(cells)


def test_a_declaration_is_read_without_running_its_module(tmp_path, monkeypatch):
    monkeypatch.setattr(outline, "LESSONS", tmp_path)
    (tmp_path / "trial").mkdir()
    source = '''import no_such_module
@exercise("A title", optional=True)
def extra(answer):
    """Hint: One that takes
    two lines.
    Hint: Another.
    """
def helper(): ...
'''
    (tmp_path / "trial/exercises.py").write_text(source, encoding="utf-8")
    lesson = outline.Lesson("99_trial", "Trial", 5)
    hints = ("One that takes two lines.", "Another.")
    declared = outline.Exercise("trial.extra", lesson, hints, "A title", optional=True)
    assert lesson.exercises == {"trial.extra": declared} and lesson.questions == {}
