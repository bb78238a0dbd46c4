"""Running the worked lessons on a model from a server, each in a real kernel."""

import os
import shutil
from dataclasses import dataclass
from unittest import mock

import nbformat
from nbclient import NotebookClient

from groq_server import KEY, stand_in
from tripdesk.authoring.build import REPRODUCIBLE
from tripdesk.course.cells import exercise_in
from tripdesk.course.notebooks import read_notebook
from tripdesk.paths import SHIPPED

SOLUTIONS = sorted((SHIPPED / "solutions").glob("*.ipynb"))
COURSE_BUDGET = 100_000
REQUEST_BUDGET = 6_000

_APPROVE = """
import tripdesk.desk.approval
tripdesk.desk.approval.approver = lambda diff: True
"""
_FAKE_CLOCK = """
def _use_fake_clock():
    import asyncio, os, urllib.request
    from tripdesk.models.hosted import retrying

    url = os.environ["GROQ_API_BASE"] + "/clock"
    retrying.sleep = lambda seconds: urllib.request.urlopen(url, b"%d" % seconds).close()
    retrying.async_sleep = lambda seconds: asyncio.to_thread(retrying.sleep, seconds)

_use_fake_clock()
"""


@dataclass(frozen=True)
class LessonRun:
    notebook: nbformat.NotebookNode
    requests: list[int]
    """The tokens of each answered request, sent and received."""
    checks_that_spent: list[str]
    waited: int
    """Seconds, on the fake clock."""


def run_lesson(path, folder, environment, setup="", **hooks):
    """Run a solution in a new course in `folder`, saying yes to every edit."""
    shutil.copytree(SHIPPED / "data", folder / "data")
    (folder / "notebooks").mkdir()
    notebook = read_notebook(path)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_APPROVE + setup))
    # The kernel inherits it. Passed as `env=`, a real key would be printed in pytest's tracebacks.
    with mock.patch.dict(os.environ, REPRODUCIBLE | {"TRIPDESK_PROGRESS": ""} | environment):
        return NotebookClient(notebook, **hooks).execute(cwd=str(folder / "notebooks"))


def run_on_stand_in(path, folder, setup=""):
    with stand_in() as server:
        seen, spenders = 0, []

        def after(cell, **_):
            nonlocal seen
            if len(server.requests) > seen and (id := exercise_in(cell.source)):
                spenders.append(id)
            seen = len(server.requests)

        environment = {"GROQ_API_BASE": server.url, "GROQ_API_KEY": KEY, "no_proxy": "127.0.0.1"}
        environment["TRIPDESK_MODEL"] = ""
        notebook = run_lesson(
            path, folder, environment, _FAKE_CLOCK + setup, on_cell_executed=after
        )
    requests = [usage["total_tokens"] for usage in server.usage]
    return LessonRun(notebook, requests, spenders, server.now)


def unpassed(notebook):
    """The exercises whose check did not say that they passed."""
    return [
        id
        for cell in notebook.cells
        if cell.cell_type == "code" and (id := exercise_in(cell.source))
        if not any(
            output.get("data", {}).get("text/plain", "").startswith("Passed")
            for output in cell.outputs
        )
    ]
