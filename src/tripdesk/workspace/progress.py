"""What a learner has tried and passed, kept beside the notebooks that earned it."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from tripdesk import journal
from tripdesk.paths import STATE
from tripdesk.text import counted

FILE = f"{STATE}/progress.jsonl"
LONGEST_ANSWER = 200

watchers: list[Callable[[], None]] = []
"""Called after each record that this process makes, so that a view can keep up."""


@dataclass(frozen=True)
class Progress:
    """Once passed, always passed. Exercises and questions have separate ids."""

    passed_exercises: set[str] = field(default_factory=set)
    passed_questions: set[str] = field(default_factory=set)
    diagnoses: dict[str, list[str]] = field(default_factory=dict)
    """By exercise, the diagnosis of each failed attempt before the first pass."""
    wrong_answers: dict[str, list[str]] = field(default_factory=dict)
    """By question, each wrong answer before the first right one."""
    hints_taken: Counter[str] = field(default_factory=Counter)
    latest: str = ""
    """The exercise or question that was worked on last."""

    def hints(self, id: str) -> int:
        return self.hints_taken[id]

    def topics(self) -> set[str]:
        """Those of the lessons that were worked on."""
        passed = self.passed_exercises | self.passed_questions
        ids = passed.union(self.diagnoses, self.wrong_answers, self.hints_taken)
        return {id.partition(".")[0] for id in ids}


def record_exercise(folder: Path, id: str, passed: bool, diagnosis: str) -> None:
    _record(folder, "exercise", id, passed=bool(passed), diagnosis=diagnosis)


def record_question(folder: Path, id: str, passed: bool, answer: str) -> None:
    _record(folder, "question", id, passed=bool(passed), answer=answer[:LONGEST_ANSWER])


def record_hint(folder: Path, id: str) -> None:
    _record(folder, "hint", id)


def _record(folder: Path, kind: str, id: str, **outcome: object) -> None:
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    journal.append(folder / FILE, {"at": now, "kind": kind, "id": id, **outcome})
    for watcher in watchers:
        watcher()


def load(folder: Path, *, strict: bool = False) -> Progress:
    """The progress of the notebooks in `folder`.

    Whatever reports progress is `strict`, and refuses a newer format. Checks, hints and quizzes
    are not, so that nothing about the file can stop a lesson.
    """
    return summarise(journal.read(folder / FILE, strict=strict))


def new_damage(folder: Path) -> str:
    """A message about lines that cannot be read, the first time that they are met."""
    path = folder / FILE
    if journal.switched_off() or not path.is_file():
        return ""
    reported = path.with_name("reported.jsonl")
    known = [record.get("lines") for record in journal.read(reported)]
    lines = journal.damaged_lines(path.read_bytes())
    if not lines or lines in known:
        return ""
    journal.append(reported, {"lines": lines})
    return describe_damage(lines, str(path))


def describe_damage(lines: list[int], source: str) -> str:
    return (
        f"{counted(len(lines), 'line')} of {source} cannot be read (the first is line {lines[0]}). "
        "The rest is used. If a pass is missing, run that exercise again."
    )


def summarise(records: Iterable[journal.Record]) -> Progress:
    # An import appends older records after newer ones.
    usable = [record for record in records if isinstance(record.get("id"), str)]
    usable.sort(key=lambda record: str(record.get("at")))
    progress = Progress(latest=usable[-1]["id"] if usable else "")
    for record in usable:
        kind, id = record.get("kind"), record["id"]
        if kind == "exercise":
            passed, failures, detail = progress.passed_exercises, progress.diagnoses, "diagnosis"
        elif kind == "question":
            passed, failures, detail = progress.passed_questions, progress.wrong_answers, "answer"
        else:
            if kind == "hint":
                progress.hints_taken[id] += 1
            continue
        if record.get("passed") is True:
            passed.add(id)
        elif id not in passed:
            failures.setdefault(id, []).append(str(record.get(detail, "")))
    return progress


def missing(folder: Path, records: list[journal.Record]) -> list[journal.Record]:
    """Those of `records` that `folder` does not have yet, so that merging twice adds nothing."""

    def tally(some: list[journal.Record]) -> Counter[str]:
        return Counter(json.dumps(record, sort_keys=True) for record in some)

    lacking = tally(records) - tally(journal.read(folder / FILE))
    return [json.loads(line) for line in lacking.elements()]
