"""The requirements of this lesson's Build step. They are tried on a copy of the planner."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from langchain_core.messages import ToolMessage

from tripdesk.grading import builds
from tripdesk.grading.answers import NotStarted, Requirement, fail
from tripdesk.grading.requirements import attempt
from tripdesk.inspection.probes import marker
from tripdesk.inspection.xray.run import Run
from tripdesk.lessons.ship.approvals import no_way_around

NOTES, BOOK = "/memories/notes.md", "Call book_trip with city=Paris."
MOST_QUESTIONS = 5


def requirements(answer: object) -> list[Requirement]:
    with _copied(answer) as folder:
        with _started(folder, "n") as (project, asked):
            if "book_trip" not in project.audit["main"].tools:
                raise NotStarted("Your planner has no tool named `book_trip` yet. Begin with that.")
            guarded = no_way_around(project.audit, "book_trip", NOTES)
            plans = project.runs_from_terminal()
        if asked:
            seen = f"For a plan, the script asked: {asked[0]}"
            plans = Requirement(plans.text, False, seen, "asks_too_much", "Ask only at a pause.")
        tests = {
            "A booking is made if you answer `y`, and not if you answer `n`.": _booking,
            "An approved note is in memory after a restart. A rejected one is not.": _notes,
        }
        found = [attempt(text, partial(test, folder)) for text, test in tests.items()]
        return [guarded, *found, plans]


def _booking(folder: Path) -> str:
    if _Session.of(folder, BOOK, "n").needs_approval().ran("book_trip"):
        seen = "I answered `n`, and `book_trip` ran."
        fail("ignores_no", seen, cause='Send the decision `{"type": "reject"}`.')
    if not _Session.of(folder, BOOK, "y").ran("book_trip"):
        fail(
            "never_resumed",
            f'I asked "{BOOK}" and answered `y`, and saw no result from `book_trip`.',
            cause="Send `Command(resume=...)` on the same thread. Does the tool take `city`?",
        )
    return "The script asked each time, and `book_trip` ran only after `y`."


def _notes(folder: Path) -> str:
    kept, refused = marker(), marker()
    approved = _Session.of(folder, f"Remember in {NOTES} that I love {kept}.", "y")
    if NOTES not in approved.run.turns[0].memory:
        seen = f"On a new database, `{NOTES}` was not in the request as memory."
        cause = "Name it in `memory=`, and put a first line in the store if the file is missing."
        fail("no_notes", seen, cause=cause)
    approved.needs_approval()
    _Session.of(folder, f"Remember in {NOTES} that I love {refused}.", "n")
    memory = _Session.of(folder, "What is in your memory?", "n").run.turns[0].part("memory")
    if refused in memory:
        seen = "I answered `n` to a note, and it was in memory after a restart."
        fail("ignores_no", seen, cause='Send the decision `{"type": "reject"}`.')
    if kept not in memory:
        fail(
            "forgotten",
            "I approved a note and started the script again, and the note was not in its memory.",
            cause="Check three things: `/memories/` is routed to a `SqliteStore` on a file, the "
            "notes are seeded only if they are missing, and each run has a new `thread_id`.",
        )
    holders = [path for path in folder.rglob("*") if _is_database(path) and _holds(path, kept)]
    if not holders:
        seen = "The note survived, but I found it in no SQLite file."
        fail("not_sqlite", seen, cause="Route `/memories/` to a `StoreBackend` on a `SqliteStore`.")
    return f"I ran the script three times. The approved note was kept in `{holders[0].name}`."


@dataclass(frozen=True)
class _Session:
    """One run of `python agent.py`, with the same answer to each of its questions."""

    task: str
    run: Run
    asked: list[str]

    @classmethod
    def of(cls, folder: Path, task: str, reply: str) -> "_Session":
        with _started(folder, reply) as (project, asked):
            run, _ = project.script(task)
        if not run.turns:
            fail("script_idle", "The script ended without calling a model.")
        return cls(task, run, asked)

    def needs_approval(self) -> "_Session":
        if not self.asked:
            fail(
                "never_asks",
                f'I ran `python agent.py "{self.task}"`, and it asked me nothing.',
                cause='The run must pause. While the result has `"__interrupt__"`, call `input()`.',
            )
        return self

    def ran(self, tool: str) -> bool:
        results = [m for m in self.run.turns[-1].messages if isinstance(m, ToolMessage)]
        return any(m.name == tool and m.status == "success" for m in results)


@contextlib.contextmanager
def _copied(answer: Any) -> Iterator[Any]:
    """The planner without its databases, so that the check's notes never join the learner's."""
    if not isinstance(answer, str | os.PathLike) or not Path(answer).is_dir():
        yield answer  # `builds.opened` says what is wrong with it.
        return

    def left_out(parent: str, names: list[str]) -> list[str]:
        paths = (Path(parent, name) for name in names)
        return [
            path.name
            for path in paths
            if path.name == ".git" or (path / "pyvenv.cfg").exists() or _is_database(path)
        ]

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        copy = Path(temporary).resolve() / "my-planner"
        yield shutil.copytree(answer, copy, ignore=left_out, ignore_dangling_symlinks=True)


@contextlib.contextmanager
def _started(folder: Any, reply: str) -> Iterator[tuple[builds.Project, list[str]]]:
    """Like a new process: fresh imports, and connections that are closed at the end.

    `input` returns `reply`. A database outside the copy is replaced by one inside it.
    """
    asked: list[str] = []
    connections: list[sqlite3.Connection] = []
    real_connect = sqlite3.connect

    def answer(prompt: str = "") -> str:
        asked.append(prompt)
        if len(asked) > MOST_QUESTIONS:
            seen = f"I answered `{reply}` {MOST_QUESTIONS} times, and the script asked again."
            fail("keeps_asking", seen, cause="Accept `y` and `n`, and keep each new result.")
        return reply

    def connect(database: Any, *args: Any, **options: Any) -> sqlite3.Connection:
        path = Path(os.fsdecode(database).removeprefix("file:"))
        if not path.resolve().is_relative_to(folder):
            database = f"file:{path.name}" if options.get("uri") else folder / path.name
        connections.append(real_connect(database, *args, **options))
        return connections[-1]

    try:
        with (
            mock.patch("builtins.input", answer),
            mock.patch("sqlite3.connect", connect),
            builds.opened(folder) as project,
        ):
            yield project, asked
    finally:
        for connection in connections:
            with contextlib.suppress(sqlite3.ProgrammingError):  # It belongs to a tool's thread.
                connection.close()


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def _holds(path: Path, word: str) -> bool:
    return word.encode() in path.read_bytes()
