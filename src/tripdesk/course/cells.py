"""Finding an exercise in a notebook: its cell is the one that ends by calling `check`."""

import json
import re

from tripdesk.course.outline import Lesson
from tripdesk.paths import SHIPPED

_CHECK = re.compile(r'^check\(\s*"([\w.]+)",', re.MULTILINE)


def exercise_in(source: str) -> str | None:
    found = _CHECK.search(source)
    return found[1] if found else None


def code_cells(lesson: Lesson) -> list[str]:
    """The source of each code cell in the worked lesson."""
    saved = (SHIPPED / "solutions" / f"{lesson.id}.ipynb").read_text(encoding="utf-8")
    return ["".join(c["source"]) for c in json.loads(saved)["cells"] if c["cell_type"] == "code"]


def worked_cell(lesson: Lesson, id: str) -> str:
    return next(source for source in code_cells(lesson) if exercise_in(source) == id)
