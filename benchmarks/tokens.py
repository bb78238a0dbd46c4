"""Tokens spent on the stand-in for Groq. They are estimates, and include no reasoning tokens."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest import mock

from benchmarks.timing import Row
from groq_course import COURSE_BUDGET, REQUEST_BUDGET, SOLUTIONS, LessonRun, run_on_stand_in
from groq_fixtures import TOTAL, plan_paris
from groq_server import KEY, stand_in
from tripdesk.inspection.silence import quietly
from tripdesk.models.choose import DEFAULT_HOSTED, get_model


def planner_tokens(*, short: bool) -> int:
    with stand_in() as server, tempfile.TemporaryDirectory() as folder, chdir(folder), quietly():
        server.limits["TPM"].size = 1_000_000
        environment = {"GROQ_API_BASE": server.url, "GROQ_API_KEY": KEY, "no_proxy": "127.0.0.1"}
        with mock.patch.dict(os.environ, environment):
            reply = plan_paris(get_model(DEFAULT_HOSTED), short=short)
    if not reply.endswith(TOTAL):
        raise RuntimeError(f"The planner did not do the task:\n{reply}")
    return sum(usage["prompt_tokens"] for usage in server.usage)


def lessons() -> dict[str, LessonRun]:
    runs = {}
    for path in SOLUTIONS:
        with tempfile.TemporaryDirectory() as folder:
            runs[path.stem] = run_on_stand_in(path, Path(folder))
    return runs


def measure() -> list[Row]:
    runs = lessons()
    requests = [tokens for run in runs.values() for tokens in run.requests]
    planner = planner_tokens(short=True), planner_tokens(short=False)
    return [
        (f"Tokens for all {len(runs)} lessons, against the budget", sum(requests), COURSE_BUDGET),
        ("Tokens in the largest request, against the budget", max(requests), REQUEST_BUDGET),
        ("Tokens that the planner sends under lean, against the default recipe", *planner),
    ]
