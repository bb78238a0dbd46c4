"""Each exercise's check on its solution, against building the planner and asking for one plan."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from deepagents import create_deep_agent

from benchmarks.timing import Row, seconds
from lesson_scopes import namespaces
from tripdesk import PracticeModel, check
from tripdesk.course.outline import find_exercise, lessons
from tripdesk.desk import add_costs, read_data, sandbox, search_travel
from tripdesk.grading.starters import answer_of
from tripdesk.inspection.probes import seeded


def plan() -> None:
    agent = create_deep_agent(PracticeModel(), [search_travel, add_costs], memory=["/AGENTS.md"])
    files = seeded({"/AGENTS.md": read_data("AGENTS.md")})
    agent.invoke({"messages": "Plan two days in Paris, sights only.", "files": files})


def measure() -> Iterator[Row]:
    """A check is timed the first time that it runs, as a learner meets it."""
    ours, bare = {}, []
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for lesson in lessons():
            for id, scope in namespaces(lesson, Path(scratch, lesson.id)).items():
                answer = answer_of(find_exercise(id).solution, scope)
                with mock.patch.object(sandbox, "_run", wraps=sandbox._run) as pytest_runs:
                    taken = seconds(partial(_pass, id, answer))
                if not pytest_runs.called:
                    ours[id] = taken
                bare.append(seconds(plan))
    slowest = max(ours, key=lambda id: ours[id])
    yield (
        f"`check`, median of {len(ours)}",
        statistics.median(ours.values()),
        statistics.median(bare),
    )
    yield f"the slowest, {slowest}, against one second", ours[slowest], 1


def _pass(id: str, answer: Any) -> None:
    feedback = check(id, answer)
    assert feedback.passed and feedback.html()
