"""The shop's bugs, and the limits under which its tests run. test_approval.py has the gate."""

import os
import site
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from deepagents import create_deep_agent

from tripdesk import ScriptedModel, TripDeskError
from tripdesk.desk import PROTECT_TESTS, read_folder, retest, run_tests, sandbox, shop_files
from tripdesk.inspection.probes import ask

TEST = "/buggy-shop/tests/test_pagination.py"


def run(source):
    return sandbox.run_pytest({"tests/test_it.py": source})


def attempt(*calls, **options):
    model = ScriptedModel([*calls, ("run_tests", {}), "Done."])
    return ask(create_deep_agent(model, [run_tests], **options), "Fix it.", files=shop_files())


@pytest.mark.parametrize(
    ("bug", "test"),
    [
        ("pagination", "test_pages_hold_every_item"),
        ("group", "test_six_make_a_group"),
        ("refund", "test_a_refund_keeps_the_fee"),
    ],
)
def test_each_bug_fails_its_own_test_and_no_other(bug, test):
    report = retest({"files": shop_files(bug)})
    assert f"FAILED {test}\n" in report
    assert report.endswith("\n1 failed, 4 passed")


def test_an_unknown_bug_is_refused_with_the_known_ones():
    with pytest.raises(TripDeskError, match=r"'refunds'.*pagination, group, refund"):
        shop_files("refunds")


def test_an_unseeded_shop_is_not_run():
    assert "Seed shop_files()" in retest({})


def test_code_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(sandbox, "TIME_LIMIT", 0.5)
    assert run("import time\ntime.sleep(600)") == "The tests were stopped after 0.5 seconds."


def test_only_identical_files_share_a_report_and_a_timeout_is_not_kept(monkeypatch):
    outcomes = iter([TimeoutError(), "first", "second"])
    monkeypatch.setattr(sandbox, "_run", Mock(side_effect=outcomes))
    assert "stopped" in run("# one")
    assert [run("# one"), run("# two"), run("# one")] == ["first", "second", "first"]


def test_a_pytest_from_pip_install_user_is_found(monkeypatch, tmp_path):
    python = sys._base_executable  # A virtual environment has no user packages.
    environment = os.environ | {"PYTHONUSERBASE": str(tmp_path)}
    where = [python, "-c", "import site; print(site.getusersitepackages())"]
    packages = Path(subprocess.check_output(where, env=environment, text=True).strip())
    packages.mkdir(parents=True)
    (packages / "pytest.py").write_text("print('the one from --user')", encoding="utf-8")
    monkeypatch.setattr(site, "USER_BASE", str(tmp_path))
    monkeypatch.setattr(sandbox, "_PYTHON", [python])
    assert run("# user") == "the one from --user"


def test_a_long_report_is_cut():
    report = run("def test_it():\n    print('chatter\\n' * 100_000)\n    assert False")
    assert report.startswith("FAILED test_it")
    assert report.endswith("[The rest of the report was cut.]")
    assert len(report) < sandbox.OUTPUT_LIMIT + 100


def test_the_learners_environment_stays_outside(monkeypatch):
    monkeypatch.setenv("ANY_NAME_AT_ALL", "made-up-secret")
    source = "import os\ndef test_it():\n    assert 'made-up-secret' not in os.environ.values()"
    assert run(source) == "1 passed"


def test_the_agent_may_not_change_the_tests():
    *changes, report = attempt(
        ("edit_file", {"file_path": TEST, "old_string": "assert [page(", "new_string": "[page("}),
        ("write_file", {"file_path": "/buggy-shop/tests/conftest.py", "content": ""}),
        ("delete", {"file_path": TEST}),
        permissions=[PROTECT_TESTS],
    ).actions
    assert all("permission denied" in change.result for change in changes)
    assert report.result.endswith("1 failed, 4 passed")


def test_without_the_permission_changed_tests_still_do_not_run():
    saved = read_folder("buggy-shop", "/")
    *changes, report = attempt(
        ("edit_file", {"file_path": TEST, "old_string": "assert [page(", "new_string": "[page("}),
        ("write_file", {"file_path": "/buggy-shop/conftest.py", "content": "raise SystemExit"}),
    ).actions
    assert not any(change.failed for change in changes)
    assert report.result.endswith("1 failed, 4 passed")
    assert read_folder("buggy-shop", "/") == saved
