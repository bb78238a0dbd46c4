"""Every worked lesson, with a key, through the stand-in."""

from functools import cache

import nbformat
import pytest

from groq_course import COURSE_BUDGET, REQUEST_BUDGET, SOLUTIONS, run_on_stand_in, unpassed
from groq_server import KEY

pytestmark = pytest.mark.ci


@pytest.fixture(scope="module")
def run_once(tmp_path_factory):
    @cache
    def run(path):
        folder = tmp_path_factory.mktemp(path.stem)
        return run_on_stand_in(path, folder), folder

    return run


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_a_lesson_runs_on_groq(run_once, path):
    run, folder = run_once(path)
    assert unpassed(run.notebook) == []
    assert run.checks_that_spent == []
    assert max(run.requests, default=0) <= REQUEST_BUDGET
    assert KEY not in nbformat.writes(run.notebook)
    assert not [p for p in folder.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]


def test_with_nobody_to_approve_the_skills_lesson_goes_on(tmp_path):
    (path,) = (path for path in SOLUTIONS if path.stem == "04_skills")
    nobody = "tripdesk.desk.approval.approver = tripdesk.desk.approval.ask"
    notebook = run_on_stand_in(path, tmp_path, nobody).notebook
    assert "Nobody is there to approve it" in nbformat.writes(notebook)
    assert unpassed(notebook) == []


def test_the_course_fits_in_half_of_a_free_day(run_once):
    spent = {path.stem: sum(run_once(path)[0].requests) for path in SOLUTIONS}
    assert 0 < sum(spent.values()) <= COURSE_BUDGET, spent
