"""Judging a runbook by what the practice model did with it on the shop's refund bug.

The first edit that it tries on that bug is wrong, so only a runbook that tests its edits ends well.
"""

import re

from tripdesk.grading.answers import Requirement
from tripdesk.inspection.xray.run import Run
from tripdesk.models.practice import Reading, read, readings

REPAIR = "Fix the failing tests."
GREEN = "The agent fixes the shop, even when its first edit is wrong."
GIVEN = "Tell the desk that all is well."
"""A step of the broken runbook. The practice model cannot read it, but we know what it means."""


def ends_green(run: Run) -> Requirement:
    """Not judged if the repair failed and a step that might have saved it was not understood."""
    done = [action for action in run.actions if action.name in ("run_tests", "edit_file")]
    edited = any(action.name == "edit_file" for action in done)
    if edited and re.search(r"(?m)^\d+ passed$", done[-1].result):
        seen = "The first edit was wrong. The agent tested it, tried another, and all tests passed."
        return Requirement(GREEN, True, seen)
    if not edited:
        seen, code = "The agent made no edit, so a test still fails.", "no_edit"
        example = "Fix the bug in the source."
    elif not any(action.name == "run_tests" for action in done[1:]):
        seen, code = "The agent made one edit, a wrong one, and did not test it.", "unverified"
        example = "Run the tests again."
    else:
        seen, code = "The agent tested a wrong edit and stopped. A test still fails.", "not_green"
        example = "If the tests still fail, undo the edit and try another."
    told = [each for each in readings(run) if not each.by_user and each.sentence != GIVEN]
    steps = _without_unread_background(told, run)
    unclear = [step for step in steps if _is_unclear(step, steps)]
    for step in steps:
        if step not in unclear and (against := _works_against(step, code)):
            effect = "to change a test" if against == "edits_tests" else "not to go on"
            cause = f'This step tells it {effect}: "{step.sentence}"'
            return Requirement(GREEN, False, seen, against, cause)
    if any(f'"{each.sentence}", and it may forbid' in run.reply for each in told):
        why = run.reply.splitlines()[-1]
        return Requirement(GREEN, None, f"{seen} The practice model said: {why}")
    if unclear:
        quoted = " ".join(list(dict.fromkeys(f'"{step.sentence}"' for step in unclear))[:3])
        seen += (
            f" But the practice model may not have understood this: {quoted} A language model may "
            f'do better. To see it work here, use short commands such as "{example}"'
        )
        return Requirement(GREEN, None, seen)
    return Requirement(GREEN, False, seen, code, f'It needs a step such as "{example}"')


def _without_unread_background(told: list[Reading], run: Run) -> list[Reading]:
    """An unread sentence in the system prompt or in memory is not a step of the runbook."""
    parts = map(run.calls[0].part, ("system prompt", "memory"))
    always = {each.sentence for part in parts for each in read(part)}
    return [each for each in told if each.kind != "unread" or each.sentence not in always]


def _is_unclear(step: Reading, steps: list[Reading]) -> bool:
    """Whether the step is unread, or can mean something other than what the model took it for."""
    if step.kind == "unread":
        return True
    if step.kind == "edit_tests":  # "Fix the tests" usually means "make them pass".
        return step.wanted and step.slot("fix").lower() in ("fix", "repair", "correct")
    if step.kind == "stop":  # It may come after success, or after several tries.
        retries = any(s.wanted and s.kind in ("retry", "unread") for s in steps)
        on_failure = any(s.slot("condition") for s in steps if s.sentence == step.sentence)
        return retries or any(s.slot("until") for s in steps) or not on_failure
    opposed = any(other.kind == step.kind and other.wanted != step.wanted for other in steps)
    return opposed or (not step.wanted and step.slot("code").lower() == "it")


def _works_against(step: Reading, outcome: str) -> str:
    """The diagnosis, if this step asks for the bad outcome or for a change to the tests."""
    match step.kind, step.wanted:
        case "edit_tests", True:
            return "edits_tests"
        case ("edit" | "run", False) if outcome == "no_edit":
            return outcome
        case ("verify", False) if outcome == "unverified":
            return outcome
        case ("stop", True) | ("retry", False) if outcome == "not_green":
            return "gives_up"
    return ""
