"""The other public functions, drawn, each against building the planner and asking for one plan."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

from deepagents import create_deep_agent
from deepagents.backends import StateBackend

import tripdesk
from benchmarks.checks import plan
from benchmarks.doctor import write_skills
from benchmarks.timing import Row, race
from tripdesk.desk import desk_skills, read_data
from tripdesk.ui.view import View


def measure() -> Iterator[Row]:
    skills, prompt = desk_skills(), read_data("bloated-prompt.md")
    long_skill = next(iter(skills.values())) + "One more step.\n" * 5000
    cases = {f"Handle request number {number}": None for number in range(100)}
    split = {"system_prompt": "Plan.", "memory": ["/AGENTS.md"]}, {"/AGENTS.md": prompt}
    agent = partial(create_deep_agent, skills=["/skills/"])
    jobs: dict[str, Callable[[], Any]] = {
        "`get_model`": tripdesk.get_model,
        "`lean`": lambda: tripdesk.lean(StateBackend(), memory=["/a.md"], skills=["/skills/"]),
        "`hint`, the solution": lambda: tripdesk.hint("memory.seed", 3),
        "`quiz`, the longest": lambda: tripdesk.quiz("frontmatter"),
        "`progress`": tripdesk.progress,
        "`go_live`": tripdesk.go_live,
        "`meter`": tripdesk.meter,
        "`frontmatter_editor`": tripdesk.frontmatter_editor,
        "`verdicts`, a 5,000-line skill": lambda: tripdesk.verdicts(long_skill, "refunds"),
        "`doctor`, 50 skills": lambda: tripdesk.doctor("skills"),
        "`triggers`, 1 prompt": lambda: tripdesk.triggers(skills, {"Refund me": None}),
        "`triggers`, 100 prompts": lambda: tripdesk.triggers(skills, cases),
        "`cost_chart`, 50 skills": tripdesk.cost_chart,
        "`play_the_model`": lambda: tripdesk.play_the_model(agent, {"messages": "Hello"}),
        "`scorecard`, 2,000 words": lambda: tripdesk.scorecard(*split),
        "`scorecard`, 20,000 words": lambda: tripdesk.scorecard(*split, original=_grown(prompt)),
        "`export_project`": lambda: tripdesk.export_project("project", *split),
        "`fetch_planner`": lambda: tripdesk.fetch_planner("subagents"),
        "`my_planner`": lambda: tripdesk.my_planner("subagents"),
        "`add_tests`": lambda: tripdesk.add_tests("my-planner"),
    }
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        write_skills(Path(), 50)
        for label, job in jobs.items():
            yield race(label, partial(_draw, job), plan, rounds=3)


def _grown(prompt: str) -> str:
    return "\n".join(prompt.replace("e ", f"e{letter} ") for letter in "abcdefghij")


def _draw(job: Callable[[], Any]) -> None:
    if isinstance(view := job(), View):
        view._repr_mimebundle_()
