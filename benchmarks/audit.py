"""The audit, the scorecard and the exporter, on large inputs."""

import itertools
import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.doctor import write_skills
from benchmarks.timing import Row, python, race
from tripdesk import export_project, scorecard
from tripdesk.inspection.probes import skill_file

AGENT = '''
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import FilesystemBackend


def read_logs(service: str) -> str:
    """Read a service's logs."""


def build(model):
    helpers = [
        {"name": f"helper-{n}", "description": "Helps.", "skills": ["/skills/"]} for n in range(5)
    ]
    return create_deep_agent(
        model,
        [read_logs],
        memory=["/AGENTS.md"],
        skills=["/skills/"],
        subagents=helpers,
        backend=FilesystemBackend(".", virtual_mode=True),
        permissions=[FilesystemPermission(["write"], ["/AGENTS.md"], mode="deny")],
    )
'''


def measure() -> Iterator[Row]:
    for skills in (50, 500):
        with tempfile.TemporaryDirectory() as scratch:
            yield _audit(Path(scratch), skills)
    large, small = _scoring(480_000), _scoring(48_000)
    yield race("`scorecard`, 480,000 characters, against 48,000", large, small, rounds=2)
    with tempfile.TemporaryDirectory() as scratch:
        large, small = (_exporting(Path(scratch), skills) for skills in (2000, 200))
        yield race("`export_project`, 2,000 skills, against 200", large, small, rounds=2)


def _scoring(size: int) -> Callable[[], object]:
    """The hardest case: every sentence is reworded, and all use the same few words."""
    pick = random.Random(0)
    words = ["".join(pick.choices("abcdefghij", k=5)) for _ in range(300)]
    lines = [" ".join(pick.choices(words, k=10)) + "." for _ in range(size // 62)]
    reworded = "\n\n".join(line[6:] for line in lines)
    original = "\n\n".join(lines)
    return lambda: scorecard({"system_prompt": reworded}, original=original).html()


def _exporting(folder: Path, skills: int) -> Callable[[], object]:
    files = {p: t for n in range(skills) for p, t in skill_file("/skills/", f"job-{n}").items()}
    folders = (folder / f"{skills}-{n}" for n in itertools.count())
    return lambda: export_project(next(folders), {"skills": ["/skills/"]}, files)


def _audit(folder: Path, skills: int) -> Row:
    write_skills(folder, skills)
    (folder / "AGENTS.md").write_text("Be brief.", encoding="utf-8")
    (folder / "agent.py").write_text(AGENT, encoding="utf-8")
    return race(
        f"`tripdesk audit`, {skills} skills and 5 subagents, against importing deepagents",
        lambda: python("-m", "tripdesk", "audit", "agent.py:build", cwd=folder),
        lambda: python("-c", "from deepagents import create_deep_agent"),
    )
