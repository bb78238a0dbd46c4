"""The audit of a large agent in a new process, against importing deepagents."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.doctor import write_skills
from benchmarks.timing import Row, python, race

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


def _audit(folder: Path, skills: int) -> Row:
    write_skills(folder, skills)
    (folder / "AGENTS.md").write_text("Be brief.", encoding="utf-8")
    (folder / "agent.py").write_text(AGENT, encoding="utf-8")
    return race(
        f"`tripdesk audit`, {skills} skills and 5 subagents, against importing deepagents",
        lambda: python("-m", "tripdesk", "audit", "agent.py:build", cwd=folder),
        lambda: python("-c", "from deepagents import create_deep_agent"),
    )
