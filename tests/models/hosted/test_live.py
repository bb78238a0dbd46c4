"""The core lessons on Groq itself. Opt-in, since it spends tokens and runs the model's edits:

TRIPDESK_LIVE=1 pytest tests/models/hosted/test_live.py
"""

import os

import pytest

from groq_course import SOLUTIONS, run_lesson, unpassed
from groq_fixtures import TOTAL, fix_shop, plan_paris
from tripdesk import get_model
from tripdesk.desk import approval, retest
from tripdesk.models.choose import DEFAULT_HOSTED
from tripdesk.models.hosted import settings

pytestmark = pytest.mark.skipif(
    os.environ.get("TRIPDESK_LIVE") != "1", reason="set TRIPDESK_LIVE=1 to call Groq"
)

CORE = [path for path in SOLUTIONS if path.stem[:2] in ("00", "02", "04", "05", "08")]


def test_the_planner_follows_its_memory():
    reply = plan_paris(get_model(DEFAULT_HOSTED), short=True)
    # Bold type and the kind of space are wording.
    assert " ".join(reply.replace("*", "").split()).rstrip(".").endswith(TOTAL)


def test_the_skill_gets_the_suite_green(monkeypatch):
    monkeypatch.setattr(approval, "approver", lambda diff: True)
    report = retest(fix_shop(get_model(DEFAULT_HOSTED)))
    assert report.endswith("\n5 passed"), report


@pytest.mark.parametrize("path", CORE, ids=lambda path: path.stem)
def test_a_core_lesson_runs(path, tmp_path, monkeypatch):
    # Not passed as an argument, which pytest would print in a traceback.
    monkeypatch.setenv(settings.KEY, settings.groq_key().get_secret_value())
    assert unpassed(run_lesson(path, tmp_path, {settings.MODEL: DEFAULT_HOSTED})) == []
