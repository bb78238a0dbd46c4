"""Running a test suite and, where a runbook says to, trying small edits until it passes."""

import ast
import re
from dataclasses import dataclass

from tripdesk.compat import file_text
from tripdesk.models.offline import ToolUse
from tripdesk.models.practice.edits import candidates, names_in
from tripdesk.models.practice.reading import LIMITING, Reading
from tripdesk.models.practice.request import Request, Steps, failed

MOST_TRIES = 24

_RUN: ToolUse = ("run_tests", {})
_ABOUT_CODE = re.compile(r"(?i)\b(edit|chang|fix|modif|touch|code|source|file|test|run|tr[yi])")
_NEVER = {
    "edit_tests": "I never edit a test.",
    "mention": "I add no note to the report of a repair.",
    "closing": "I add no closing words to the report of a repair.",
}


@dataclass(frozen=True)
class Runbook:
    """What may follow an edit."""

    verify: bool
    undo: bool
    retry: bool


def repair(request: Request, told: list[Reading], own: list[Reading]) -> Steps[str]:
    """`own` is the part of `told` that is about this task: the skill and the user's message."""
    steps = [each.kind for each in told if each.wanted]
    forbidden = {each.kind for each in told if not each.wanted}
    about_this_task = {each.sentence for each in own}
    doubts = [
        each.sentence
        for each in told
        if each.kind == "unread" and LIMITING.search(each.sentence)
        if each.sentence in about_this_task or _ABOUT_CODE.search(each.sentence)
    ]
    for each in told:
        if each.wanted and each.kind in _NEVER:
            each.problem = _NEVER[each.kind]
    if "run" in forbidden:
        return "I was told not to run the tests, so I did nothing."
    report = yield _RUN
    if not _failures(report):
        return f"I changed nothing. The tests say: {_summary(report)}"
    first_edit = steps.index("edit") if "edit" in steps else len(steps)
    obstacles = {
        "I was told not to edit code": "edit" in forbidden or "stop" in steps[:first_edit],
        "No step that I can read tells me to edit code": "edit" not in steps,
        "I have no edit_file tool": "edit_file" not in request.tools,
        f'I cannot read "{"".join(doubts[:1])}", and it may forbid an edit': bool(doubts),
    }
    if reason := next((reason for reason, found in obstacles.items() if found), None):
        return f"Failing: {', '.join(_failures(report))}. {reason}, so I changed nothing."
    verify = "verify" in steps or "retry" in steps or "run" in steps[first_edit:]
    verify = verify or any("until" in each.slots for each in told)
    retry = "retry" not in forbidden and "stop" not in steps
    undo = "undo" not in forbidden and (retry or "undo" in steps)
    runbook = Runbook(verify and "verify" not in forbidden, undo, retry)
    said: list[str] = []
    while _failures(report) and (retry or not said):
        outcome, better = yield from _fix_one(report, runbook)
        said.append(outcome)
        if better is None:
            return "\n".join(said)
        report = better
    return "\n".join([*said, f"I ran the tests again: {_summary(report)}."])


def _failures(report: str) -> list[str]:
    return re.findall(r"(?m)^FAILED (\S+)", report)


def _summary(report: str) -> str:
    return report.strip().rpartition("\n")[2]


def _fix_one(report: str, runbook: Runbook) -> Steps[tuple[str, str | None]]:
    """What was done about the first failure, and the new report if fewer tests now fail."""
    test = _failures(report)[0]
    try:
        path, suspects = yield from _locate(report)
        source = yield from _read(path)
        edits = candidates(source, suspects)[:MOST_TRIES]
    except (LookupError, SyntaxError) as problem:
        return f"{test} fails, and I could not get at its code. {problem}", None
    before = source.split("\n")
    for row, line in edits:
        after = [*before[:row], line, *before[row + 1 :]]
        if failed(result := (yield _edit(path, before, after, row))):
            return f"{test} still fails. My edit was refused: {result}", None
        change = f"In {path} I changed `{before[row].strip()}` to `{line.strip()}`."
        if not runbook.verify:
            return f"{change}\nI did not run the tests again.", None
        retry = yield _RUN
        if retry.startswith("Not run"):
            return f"{change}\nThe edit is untested. {retry}", None
        if "passed" in _summary(retry) and set(_failures(retry)) < set(_failures(report)):
            return change, retry
        if not runbook.undo:
            return f"{change}\n{test} still fails. I stopped there, as I was told to.", None
        yield _edit(path, after, before, row)
        if not runbook.retry:
            return f"{test} still fails. I undid my one edit and stopped, as I was told to.", None
    return f"{test} still fails. I tried {len(edits)} small edits and undid each one.", None


def _locate(report: str) -> Steps[tuple[str, frozenset[str]]]:
    """The module that the first failing test imports from, and the names that the test uses."""
    root = re.search(r"(?m)^rootdir: (\S+)", report)
    place = re.search(r"(?m)^(\S+\.py):(\d+)", report)
    if not root or not place:
        raise LookupError("The report names no file.")
    tests = ast.parse((yield from _read(f"{root[1]}/{place[1]}")))
    used = names_in([node for node in tests.body if node.lineno <= int(place[2])][-1])
    for node in tests.body:
        if isinstance(node, ast.ImportFrom) and used & {alias.name for alias in node.names}:
            return f"{root[1]}/{(node.module or '').replace('.', '/')}.py", frozenset(used)
    raise LookupError("The test imports nothing that I can follow.")


def _read(path: str) -> Steps[str]:
    if failed(result := (yield "read_file", {"file_path": path, "limit": 1000})):
        raise LookupError(result)
    return file_text(result)


def _edit(path: str, old: list[str], new: list[str], row: int) -> ToolUse:
    """An `edit_file` call for one line, with as many lines above it as make it unique."""
    text, first = "\n".join(old), row
    while first and text.count("\n".join(old[first : row + 1]).strip()) > 1:
        first -= 1
    was, now = ("\n".join(lines[first : row + 1]).strip() for lines in (old, new))
    return "edit_file", {"file_path": path, "old_string": was, "new_string": now}
