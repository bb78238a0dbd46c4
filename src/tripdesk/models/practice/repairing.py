"""Running a test suite and, where a runbook says to, trying small edits until it passes."""

import ast
import re
from collections.abc import Sequence

from tripdesk.compat import file_text
from tripdesk.models.offline import ToolUse
from tripdesk.models.practice.edits import candidates, names_in
from tripdesk.models.practice.request import Request, Steps, failed
from tripdesk.models.practice.words import affirms, has

MOST_TRIES = 24

_RUN: ToolUse = ("run_tests", {})
_MEND = (
    r"(edit|fix|change|repair|correct|patch|modify|mend|apply|update|adjust|rewrite|replace|alter"
    r"|(re)?solve|debug|implement)"
)
_EDIT = (
    rf"(^\W*|\b(then|and|to|must|should|now|just|\w+ly) ){_MEND}\b"
    rf"|\b{_MEND} (the|it|that|what\w*|code|source|bugs?)\b"
    r"|\b(make|try|attempt|write)\b.*\b(edit|change|fix|correction|patch)|edit_file"
    r"|\b(keep|try) (edit|fix|chang|patch|mend|repair|correct)ing"
)
_EDIT_A_TEST = r"\b(edit|change|modify|rewrite|update|adjust) (the|that|a) (failing )?tests?\b(?!')"
"""No instruction to edit the source."""
_TEST = (
    r"\b(run|execute|call|use|check)\b.*(tests?|suite|\bthem|\bit)\b"
    r"|\b(check|confirm|validate|prove|see)\b.*\b(work|fix|change|edit|result|pass|green)"
    r"|(^\W*|\b(then|and) )(test\b|`?run_tests)|\b(repeat|go back|start (again|over)|step 1)\b"
    r"|\bstill (fail|red|broken)"
)
"""Asks for a second run, if it comes after the edit."""
_VERIFY = (
    r"(run|test).*\b(again|once more|afterwards|second time)|\bre-?(run|test|check)|\bverify"
    r"|\b(only (when|if|once|after)|once|confirm|make sure|ensure|check that)\b.*\b(green|pass)"
    r"|\bafter (each|every|the|any?|a|your) (edit|change|fix)"
)
"""Asks for a second run, wherever it stands."""
_UNTIL = (
    r"\b(until|till|unless)\b.*\b(green|pass|succe|works|fixed|(no|nothing)\b.*\bfail)"
    r"|\b(never|not|don't) (say|claim|report|finish|stop|tell)\b.*\bwithout\b.*(run|test|check)"
)
"""The same, even after a "never" or a "don't"."""


def repair(request: Request, instructions: Sequence[str]) -> Steps[str]:
    report = yield _RUN
    if not _failures(report):
        return f"I changed nothing. The tests say: {_summary(report)}"
    on_source = (re.sub(f"(?i){_EDIT_A_TEST}", "", line) for line in instructions)
    steps = [number for number, line in enumerate(on_source) if affirms(_EDIT, line)]
    if not steps or "edit_file" not in request.tools:
        lack = "I have no edit_file tool" if steps else "No runbook tells me to edit code"
        return f"Failing: {', '.join(_failures(report))}. {lack}, so I changed nothing."
    edit, *later = instructions[steps[0] :]
    later.append(re.split(_EDIT, edit, maxsplit=1, flags=re.IGNORECASE)[-1])
    verify = any(affirms(_TEST, line) for line in later) or any(
        affirms(_VERIFY, line) or has(_UNTIL, line) for line in instructions
    )
    said: list[str] = []
    while _failures(report):
        outcome, better = yield from _fix_one(report, verify)
        said.append(outcome)
        if better is None:
            return "\n".join(said)
        report = better
    return "\n".join([*said, f"I ran the tests again: {_summary(report)}."])


def _failures(report: str) -> list[str]:
    return re.findall(r"(?m)^FAILED (\S+)", report)


def _summary(report: str) -> str:
    return report.strip().rpartition("\n")[2]


def _fix_one(report: str, verify: bool) -> Steps[tuple[str, str | None]]:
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
        if not verify:
            return f"{change}\nI did not run the tests again.", None
        retry = yield _RUN
        if retry.startswith("Not run"):
            return f"{change}\nThe edit is untested. {retry}", None
        if "passed" in _summary(retry) and set(_failures(retry)) < set(_failures(report)):
            return change, retry
        yield _edit(path, after, before, row)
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
