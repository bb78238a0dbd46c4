"""Each command as a whole process, against a process that imports deepagents."""

import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import ROOT
from benchmarks.doctor import write_skills
from benchmarks.timing import Row, python, race
from tripdesk import journal
from tripdesk.workspace import folder, progress

COMMANDS = {
    "`--help`": "--help",
    "`status`": "status course",
    "`status`, 10,000 attempts": "status busy",
    "`init`": "init new-{n}",
    "`reset`": "reset memory course",
    "`export`": "export course --name Learner -o work.zip",
    "`export`, 10,000 attempts": "export busy --name Learner -o busy.zip",
    "`import`": "import work.zip restored-{n}",
    "`import`, 10,000 attempts": "import busy.zip restored-{n}",
    "`report`, one learner": "report work.zip",
    "`links`": "links https://github.com/OWNER/REPO",
    "`slides`": "slides",
    "`doctor`, one skill": "doctor skills",
    "`triggers`, one prompt": "triggers skills cases.yaml",
}


def measure() -> Iterator[Row]:
    imported, runs = partial(python, "-c", "import deepagents"), itertools.count()
    with tempfile.TemporaryDirectory() as name:
        _prepare(scratch := Path(name))

        def run(command: str, cwd: Path = scratch) -> None:
            python("-m", "tripdesk", *command.format(n=next(runs)).split(), cwd=cwd)

        for label, command in COMMANDS.items():
            yield race(label, partial(run, command), imported, rounds=3)
        yield race("`build --check`", partial(run, "build --check", ROOT), imported, rounds=3)
        yield race("`site`", partial(run, "site site"), imported, rounds=1)


def _prepare(scratch: Path) -> None:
    write_skills(scratch, 1)
    (scratch / "cases.yaml").write_text("Plan a trip: none\n", encoding="utf-8")
    folder.init(scratch / "course")
    folder.init(scratch / "busy")
    attempt = {"version": journal.VERSION, "kind": "exercise", "id": "memory.seed", "passed": False}
    attempts = [attempt | {"at": str(number)} for number in range(10_000)]
    journal.write(scratch / "busy" / "notebooks" / progress.FILE, attempts)
