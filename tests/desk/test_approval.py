"""Code that a hosted model wrote runs only after a yes, by whatever route it got there."""

import io
import subprocess
import sys

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data
from langchain_groq import ChatGroq

from groq_fixtures import fix_shop, server  # noqa: F401
from groq_server import KEY, MODEL
from tripdesk import PracticeModel, ScriptedModel, get_model
from tripdesk.desk import approval, retest, shop, shop_files

pytestmark = pytest.mark.usefixtures("server")

PATH = "/buggy-shop/shop/pagination.py"
FIX = ("edit_file", {"file_path": PATH, "old_string": "size - 1]", "new_string": "size]"})
DELEGATE = ("task", {"description": "Fix it.", "subagent_type": "fixer"})


class Learner:
    def __init__(self):
        self.says, self.diffs = False, []

    def __call__(self, diff):
        self.diffs.append(diff)
        return self.says


@pytest.fixture(autouse=True)
def learner(monkeypatch):
    monkeypatch.setattr(approval, "approver", learner := Learner())
    return learner


@pytest.fixture
def hosted(request):
    """Makes a ChatGroq, not from get_model(), that plays these turns."""

    def make(*turns):
        stand_in = request.getfixturevalue("server")
        stand_in.model = ScriptedModel([*turns, "Done."])
        stand_in.limits["TPM"].size = 100_000
        return ChatGroq(model=MODEL, base_url=stand_in.url)

    return make


def run(model, files=None, **options):
    inputs = {"messages": "Go.", "files": files or shop_files()}
    return create_deep_agent(model, **options).invoke(inputs)


def test_a_yes_runs_the_edit_and_is_asked_for_once(learner):
    learner.says = True
    assert retest(fix_shop(get_model())).endswith("5 passed")
    (diff,) = learner.diffs
    changed = [line for line in diff.splitlines()[2:] if line.startswith(("-", "+"))]
    assert [line[0] + line[-9:] for line in changed] == ["-size - 1]", "+t + size]"]


def test_the_diff_is_of_the_edit_even_if_it_restores_the_saved_code(learner):
    fix_shop(get_model(), shop_files("group"))
    (diff,) = learner.diffs
    assert "-    return travellers > GROUP_SIZE\n+    return travellers >= GROUP_SIZE" in diff
    assert "pagination" not in diff


def test_a_no_runs_nothing_and_the_agent_is_told(monkeypatch):
    ran, real = [], shop.run_pytest
    monkeypatch.setattr(shop, "run_pytest", lambda files: ran.append(files) or real(files))
    state = fix_shop(get_model())
    assert "nobody approved" in state["messages"][-2].text
    assert ["size - 1]" in files["shop/pagination.py"] for files in ran] == [True]


def test_a_yes_does_not_cover_the_next_edit(learner, hosted):
    learner.says = True
    retest(state := run(hosted(FIX)))
    learner.says = False
    more = ("edit_file", {"file_path": PATH, "old_string": "size]", "new_string": "size + 1]"})
    assert retest(run(hosted(more), state["files"])).startswith("Not run")


def test_a_hosted_subagent_of_an_offline_parent_needs_a_yes(hosted):
    fixer = {"name": "fixer", "description": "Fixes.", "system_prompt": "Fix."}
    state = run(ScriptedModel([DELEGATE, "Done."]), subagents=[fixer | {"model": hosted(FIX)}])
    assert retest(state).startswith("Not run")


def test_an_offline_edit_on_top_does_not_hide_a_hosted_one(hosted):
    note = ("edit_file", {"file_path": PATH, "old_string": "size]", "new_string": "size]  # ok"})
    state = run(ScriptedModel([note, "Done."]), run(hosted(FIX))["files"])
    assert retest(state).startswith("Not run")


def test_a_file_deleted_and_written_afresh_needs_a_yes_without_its_conversation(hosted):
    write = ("write_file", {"file_path": PATH, "content": "x = 1\n"})
    state = run(hosted(("delete", {"file_path": PATH}), write))
    assert retest({"files": state["files"]}).startswith("Not run")


@pytest.mark.parametrize("times", [{}, dict.fromkeys(["created_at", "modified_at"], "2020-01-01")])
def test_a_file_from_before_this_process_needs_a_yes(times):
    files = shop_files() | {PATH: {"content": "x = 1\n", "encoding": "utf-8", **times}}
    assert retest({"files": files}).startswith("Not run")


def test_offline_work_never_meets_the_gate_even_after_a_hosted_edit(learner, hosted):
    run(hosted(FIX))
    assert retest(fix_shop(PracticeModel(), shop_files("group"))).endswith("5 passed")
    fixer = {"name": "fixer", "description": "Fixes.", "system_prompt": "Fix."}
    state = run(ScriptedModel([DELEGATE, FIX, "Fixed.", "Done."]), subagents=[fixer])
    assert retest(state).endswith("5 passed")
    assert "error" in retest({"files": shop_files() | {PATH: create_file_data("mine = 1\n")}})
    assert learner.diffs == []


@pytest.mark.parametrize(
    ("typed", "runs"),
    [("y\n", True), (" Yes \n", True), ("\n", False), ("n\n", False), ("", False)],
)
def test_the_question_shows_the_whole_diff_and_defaults_to_no(typed, runs, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert approval.ask("+a = 1\r\x1b[2K") is runs
    assert "+a = 1\\r\\x1b[2K" in capsys.readouterr().out


def test_the_key_does_not_reach_the_tests():
    code = create_file_data("import os\nraise SystemError('saw', sorted(os.environ.items()))\n")
    report = retest({"files": shop_files() | {PATH: code}})
    assert "('COLUMNS', '80')" in report
    assert KEY not in report


def test_the_witness_forgets_old_writes_and_still_asks_about_them(hosted, monkeypatch):
    monkeypatch.setattr(witness := approval.watch(), "hosted_writes", {})
    monkeypatch.setattr(witness, "unseen_until", witness.unseen_until)
    monkeypatch.setattr(approval, "_REMEMBERED", 1)
    first, _ = run(hosted(FIX)), run(hosted(FIX))
    assert len(witness.hosted_writes) == 1
    assert retest(first).startswith("Not run")


@pytest.mark.ci
def test_importing_the_package_adds_no_callback_to_other_runs():
    code = (
        "from tripdesk import *; from tripdesk.desk import *\n"
        "from langchain_core.callbacks import CallbackManager\n"
        "print(CallbackManager.configure().handlers)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
