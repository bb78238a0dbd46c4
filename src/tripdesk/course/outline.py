"""The lessons, with their exercises and questions.

An exercise's declaration is read from its source and not imported, because the checks beside it
import LangChain, which takes seconds.
"""

import ast
import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from tripdesk.course import cells
from tripdesk.data import parse_yaml, read_yaml
from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED

LESSONS = Path(__file__).parents[1] / "lessons"


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    minutes: int
    core: bool = False

    @property
    def topic(self) -> str:
        """The word that the ids of this lesson's exercises and questions begin with."""
        return self.id.rpartition("_")[2]

    @property
    def folder(self) -> Path:
        return LESSONS / self.id[3:]

    @property
    def worked_file(self) -> Path:
        """The shipped notebook with the solutions."""
        return SHIPPED / "solutions" / f"{self.id}.ipynb"

    @property
    def exercises(self) -> dict[str, "Exercise"]:
        return _declared(self)[0]

    @property
    def mistakes(self) -> dict[str, str]:
        """The `MISTAKES` of the lesson's `exercises.py`: a sentence for each diagnosis."""
        return _declared(self)[1]

    @property
    def questions(self) -> dict[str, dict[str, Any]]:
        """Each question's entry in the lesson's `quiz.yaml`, by id."""
        entries = parse_yaml(self._read("quiz.yaml"), f"lessons/{self.folder.name}/quiz.yaml")
        return {f"{self.topic}.{name}": entry for name, entry in entries.items()}

    def code_cells(self) -> list[str]:
        """The source of each code cell in the worked lesson."""
        return cells.read_code(self.worked_file)

    def _read(self, name: str) -> str:
        path = self.folder / name
        return path.read_text(encoding="utf-8-sig") if path.is_file() else ""


@dataclass(frozen=True)
class Exercise:
    id: str
    lesson: Lesson
    hints: tuple[str, ...]
    title: str
    optional: bool = False

    @property
    def starter(self) -> str:
        return cells.starters(self.lesson.code_cells())[self.id]

    @property
    def solution(self) -> str:
        worked = (cell for cell in self.lesson.code_cells() if cells.exercise_in(cell) == self.id)
        return cells.without_marks(next(worked))

    @property
    def is_build(self) -> bool:
        """Whether the answer is the files in the learner's planner, and not the cell's code."""
        return "my_planner(" in self.starter

    @property
    def is_repair(self) -> bool:
        """Whether the learner starts from broken code, and not from gaps to fill."""
        code = self.lesson.code_cells()
        at = list(map(cells.exercise_in, code)).index(self.id)
        return code[at - 1].startswith("# Broken code")


@cache
def _declared(lesson: Lesson) -> tuple[dict[str, Exercise], dict[str, str]]:
    found, mistakes = {}, {}
    for node in ast.parse(lesson._read("exercises.py")).body:
        match node:
            case ast.Assign([ast.Name("MISTAKES")], value):
                mistakes = ast.literal_eval(value)
            case ast.FunctionDef(decorator_list=[ast.Call(ast.Name("exercise"), [title], options)]):
                id, hints = f"{lesson.topic}.{node.name}", ast.get_docstring(node) or ""
                found[id] = Exercise(
                    id,
                    lesson,
                    tuple(" ".join(hint.split()) for hint in hints.split("Hint:")[1:]),
                    ast.literal_eval(title),
                    **{str(option.arg): ast.literal_eval(option.value) for option in options},
                )
    return found, mistakes


def lessons() -> list[Lesson]:
    """The lessons of the installed package, whose checks are the ones that run."""
    listed = read_yaml("lessons.yaml", shipped=True)
    return [Lesson(name, **entry) for name, entry in listed.items()]


def find_lesson(name: str) -> Lesson:
    """The lesson that `name` means: `02_memory`, its notebook's path, `memory`, `02` or `2`."""
    wanted = name.replace("\\", "/").rpartition("/")[2].strip().lower().removesuffix(".ipynb")
    for lesson in lessons():
        if wanted in (lesson.id, lesson.id[3:], lesson.topic) or wanted.zfill(2) == lesson.id[:2]:
            return lesson
    raise unknown("lesson", name, (lesson.id for lesson in lessons()))


def find_exercise(id: str) -> Exercise:
    if not isinstance(id, str):
        raise TripDeskError('The exercise\'s id comes first, as in check("memory.seed", answer).')
    for lesson in lessons():
        if id.startswith(f"{lesson.topic}.") and id in lesson.exercises:
            return lesson.exercises[id]
    raise unknown("exercise", id, (name for lesson in lessons() for name in lesson.exercises))


def unknown(kind: str, name: object, known: Iterable[str]) -> TripDeskError:
    """The error for a mistyped id, with the nearest real ones."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name), names, n=2)
    advice = f"Did you mean {' or '.join(map(repr, nearest))}?"
    listing = f"There are: {', '.join(names[:11])}{', and more' if names[11:] else ''}."
    return TripDeskError(f"There is no {kind} {name!r}. {advice if nearest else listing}")
