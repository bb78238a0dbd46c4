"""A class report, against merely opening the same exports and parsing their progress."""

import json
import random
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, race
from tripdesk import journal
from tripdesk.course.outline import lessons
from tripdesk.teaching.report_view import ClassReport
from tripdesk.teaching.roster import gather
from tripdesk.workspace import export_format, folder


def measure() -> list[Row]:
    """The report includes its text, CSV and HTML."""
    with tempfile.TemporaryDirectory() as scratch:
        everyone = _make_exports(Path(scratch), 3000)
        room = everyone[:300]
        ours = partial(_report, room)
        return [
            race(
                "Report on 300 learners, against opening their exports", ours, partial(_open, room)
            ),
            race(
                "Report on 3,000 learners, against 300", partial(_report, everyone), ours, rounds=3
            ),
        ]


def _report(paths: list[Path]) -> None:
    view = ClassReport(gather(paths))
    assert len(view.learners) == len(paths)
    assert all([repr(view), view.csv(), view.html()])


def _open(paths: list[Path]) -> None:
    for path in paths:
        with zipfile.ZipFile(path) as export:
            for line in export.read(export_format.PROGRESS).decode().splitlines():
                json.loads(line)


def _make_exports(scratch: Path, count: int) -> list[Path]:
    """Exports with a real course's file names. Neither side reads the files, so they are empty."""
    names = folder.originals()
    tasks = [("exercise", "diagnosis", id) for lesson in lessons() for id in lesson.exercises]
    tasks += [("question", "answer", id) for lesson in lessons() for id in lesson.questions]
    chance = random.Random(0)
    paths = [scratch / f"{number}.zip" for number in range(count)]
    for path in paths:
        manifest = {"version": export_format.VERSION, "name": f"Learner {path.stem}"}
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as export:
            export.writestr(export_format.MANIFEST, json.dumps(manifest))
            export.writestr(export_format.PROGRESS, journal.encode(list(_attempts(tasks, chance))))
            for name in names:
                export.writestr(name, b"", zipfile.ZIP_STORED)
    return paths


def _attempts(tasks: list[tuple[str, str, str]], chance: random.Random) -> Iterator[journal.Record]:
    """Up to two wrong tries at each task, and then usually a right one."""
    micro = chance.randrange(10**6)
    for number, (kind, detail, id) in enumerate(tasks):
        outcomes = [False] * chance.randrange(3) + [True] * (chance.random() < 0.85)
        for second, passed in enumerate(outcomes):
            yield {
                "version": journal.VERSION,
                "at": f"2026-01-01T{number // 60:02}:{number % 60:02}:{second:02}.{micro:06}+00:00",
                "kind": kind,
                "id": id,
                "passed": passed,
                detail: f"mistake-{chance.randrange(4)}",
            }
