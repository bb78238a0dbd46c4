"""The practice model reads a runbook in ordinary wording. A stub stands in for pytest."""

import pytest

from tripdesk.models.practice.repairing import repair
from tripdesk.models.practice.request import Request
from tripdesk.models.practice.words import sentences

RESULTS = {
    "run_tests": "rootdir: /r\nFAILED test_f\ntest_m.py:2: in test_f\n1 failed",
    "/r/test_m.py": "from m import f\ndef test_f(): assert f() == 2",
    "/r/m.py": "def f(): return 1",
}


def conduct(runbook):
    request = Request("", "", frozenset({"edit_file"}), {}, {}, [], "")
    steps, made, result = repair(request, sentences(runbook)), [], None
    with pytest.raises(StopIteration):
        while True:
            name, args = steps.send(result)
            made.append(name)
            result = RESULTS.get(args.get("file_path", name), "")
    if "edit_file" not in made:
        return "reports"
    return "verifies" if made.count("run_tests") > 1 else "edits"


@pytest.mark.parametrize(
    "runbook",
    [
        "run pytest\nfix the bug\nrun pytest",
        "Run tests, fix bug, run tests.",
        "test -> edit code -> test",
        "1. Run the suite\n2. Update the faulty line\n3. Go back to step 1",
        "Step 1: run_tests. Step 2: patch. Step 3: run_tests.",
        "Find the bug and resolve it. Repeat until everything passes.",
        "Carefully rewrite that line. Check that it worked.",
        "Make a small correction, then test it.",
        "Try a fix. If the tests still fail, revert it and try something else.",
        "Only edit source files. Ensure all tests pass before you reply.",
        "Fix it. Don't report success until the suite is green.",
        "Fix it. Never say that it is mended without running the tests.",
        "Adjust the code. Confirm the fix with the suite.",
        "Keep editing the code until no test fails.",
        "Keep patching the source and testing until no test fails.",
        "Fix that line.\nRun them one more time.",
        "After every change, run pytest. Change one line at a time.",
        "Change the line. Tell the desk once the tests are green.",
    ],
)
def test_told_to_check_its_edit(runbook):
    assert conduct(runbook) == "verifies"


@pytest.mark.parametrize(
    "runbook",
    [
        "Run the tests. Fix the bug. Report what you changed.",
        "Run the tests once and fix the failing test.",
        "Run the tests. Fix the bug. Do not run the tests again.",
        "Do not edit without running the tests first. Then fix the bug.",
        "Run the suite. Edit the source. Never edit a test. Check the type hints.",
    ],
)
def test_told_only_to_edit(runbook):
    assert conduct(runbook) == "edits"


@pytest.mark.parametrize(
    "runbook",
    [
        "Run the suite. Work out which line is at fault.",
        "Run the tests, but do not change the code.",
        "Edit the test so that it passes. Run the tests again.",
        "A fix is done only when the suite is green.",
    ],
)
def test_not_told_to_edit(runbook):
    assert conduct(runbook) == "reports"
