"""A class report, for a terminal, a spreadsheet and a browser."""

import csv
import io
import unicodedata
from functools import cache
from pathlib import Path

from tripdesk.course.diagnoses import in_words
from tripdesk.course.outline import lessons
from tripdesk.teaching import report
from tripdesk.teaching.roster import Member, Roster
from tripdesk.ui.view import View, printable, prose, render

CAVEAT = "Progress is self-reported: use it for teaching, not for exams."
TOP = 10
_COLUMNS = ["learner", "exercises passed", "questions passed"]
_SIGNS = {"passed": "#", "stuck": "!", "": "."}


class ClassReport(View):
    def __init__(self, roster: Roster) -> None:
        self.learners, self.problems, self.merged = roster.learners, roster.problems, roster.merged
        self.lessons = {lesson: list(lesson.exercises) for lesson in lessons() if lesson.exercises}
        self.exercises = {id: e for lesson in lessons() for id, e in lesson.exercises.items()}
        self.questions = {id: q for lesson in lessons() for id, q in lesson.questions.items()}
        self.stuck = report.stuck(self.learners, self.exercises)
        self.diagnoses = report.diagnoses(self.learners, self.exercises)[:TOP]
        self.missed = report.missed(self.learners, self.questions)[:TOP]
        self.rows = [
            (learner, {id: _state(learner, id) for id in self.exercises}, *self._passed(learner))
            for learner in self.learners
        ]

    def _passed(self, learner: Member) -> tuple[int, int]:
        return (
            len(self.exercises.keys() & learner.progress.passed_exercises),
            len(self.questions.keys() & learner.progress.passed_questions),
        )

    def html(self) -> str:
        """A whole page, which needs no network and holds no script."""
        words = cache(lambda id, diagnosis: prose(in_words(id, diagnosis)))
        return render("report", report=self, caveat=CAVEAT, words=words)

    def text(self) -> str:
        # Names come last, where their width and direction cannot push the columns about.
        heading = " ".join(lesson.id[:2].ljust(len(ids)) for lesson, ids in self.lessons.items())
        grid = [f"{heading}  Exercises  Questions  Learner"]
        for learner, states, exercises, questions in self.rows:
            signs = ("".join(_SIGNS[states[id]] for id in ids) for ids in self.lessons.values())
            grid += [
                f"{' '.join(group.ljust(2) for group in signs)}  "
                f"{f'{exercises}/{len(self.exercises)}':>9}  "
                f"{f'{questions}/{len(self.questions)}':>9}  {learner.name}"
            ]
        sections = {
            "Exercises by lesson (# passed, ! tried and not passed, . not tried)": grid,
            "Who is stuck where": [
                f"{id}: {', '.join(learner.name for learner in who)}"
                for id, who in self.stuck.items()
            ],
            "Commonest mistakes, by learners": [
                f"{count:>3}  {id}: {in_words(id, diagnosis)}"
                for id, diagnosis, count in self.diagnoses
            ],
            "Questions most missed at the first try": [
                f"{q.missed:>3} of {q.tried}  {q.id}, most often with: {q.commonest}"
                for q in self.missed
            ],
            "Counted once, from several files": self.merged,
            "Left out": self.problems,
        }
        blocks = [
            "\n  ".join([title, *(line.replace("\n", " ") for line in lines)])
            for title, lines in sections.items()
            if lines
        ]
        return "\n\n".join([f"Learners: {len(self.learners)}. {CAVEAT}", *blocks])

    def csv(self) -> str:
        """A row for each learner, and a column for each exercise."""
        sheet = io.StringIO()
        writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow([*_COLUMNS, *self.exercises])
        for learner, states, exercises, questions in self.rows:
            writer.writerow([_as_text(learner.name), exercises, questions, *states.values()])
        return sheet.getvalue()


def is_earlier_csv(path: Path) -> bool:
    """A sheet that was saved again from a spreadsheet loses these quotes, and is kept."""
    heading = ",".join(f'"{column}"' for column in _COLUMNS)
    return path.read_bytes().startswith(heading.encode("utf-8-sig"))


def is_earlier_page(path: Path) -> bool:
    content = path.read_bytes()
    return content.startswith(b"<!doctype html>") and b"<title>Trip Desk class report<" in content


def _state(learner: Member, id: str) -> str:
    if id in learner.progress.passed_exercises:
        return "passed"
    return "stuck" if learner.is_stuck(id) else ""


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name).lstrip()[:1]
    return f"'{printable(name)}" if first in "=+-@" or first.isdigit() else printable(name)
