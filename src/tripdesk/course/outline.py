"""The list of lessons, and the ids of their exercises and questions."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from tripdesk.data import read_yaml
from tripdesk.errors import TripDeskError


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
    def exercises(self) -> dict[str, dict[str, Any]]:
        """Each exercise's entry in `data/exercises`, by id."""
        return self._entries("exercises")

    @property
    def questions(self) -> dict[str, dict[str, Any]]:
        """Each question's entry in `data/quizzes`, by id."""
        return self._entries("quizzes")

    def _entries(self, folder: Literal["exercises", "quizzes"]) -> dict[str, dict[str, Any]]:
        entries = read_yaml(f"{folder}/{self.id}.yaml", shipped=True)
        return {f"{self.topic}.{name}": entry for name, entry in entries.items()}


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


def unknown(kind: str, name: object, known: Iterable[str]) -> TripDeskError:
    """The error for a mistyped id, with the nearest real ones."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name), names, n=2)
    advice = f"Did you mean {' or '.join(map(repr, nearest))}?"
    listing = f"There are: {', '.join(names[:11])}{', and more' if names[11:] else ''}."
    return TripDeskError(f"There is no {kind} {name!r}. {advice if nearest else listing}")
