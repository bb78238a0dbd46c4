"""Showing a trigger test."""

import math
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel

from tripdesk.inspection.triggers.cases import Cases
from tripdesk.inspection.triggers.judge import ACCURACY, THRESHOLD, Similarity
from tripdesk.inspection.triggers.runner import Outcome, Trial, TriggerReport, run_triggers
from tripdesk.inspection.triggers.subjects import Skills
from tripdesk.text import counted
from tripdesk.ui.view import View, printable, render, show

_PLURALS: dict[Outcome, str] = {
    "hit": "hits",
    "quiet": "quiet",
    "miss": "misses",
    "wrong skill": "wrong skills",
    "false fire": "false fires",
    "error": "errors",
}


@dataclass(frozen=True)
class _Row:
    """A trial in words. Repeats that came out the same share a row."""

    right: bool
    outcome: str
    prompt: str
    expected: str
    opened: str
    why: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class TriggerView(View):
    """A trigger test's results, wrong ones first. The figures are in `report`."""

    report: TriggerReport

    def headline(self) -> str:
        return f"{self.report.right} of {len(self.report.trials)} right."

    def tally(self) -> str:
        counts = {outcome: self.report.count(outcome) for outcome in _PLURALS}
        return ", ".join(
            f"{n} {outcome if n == 1 else _PLURALS[outcome]}"
            for outcome, n in counts.items()
            if n or outcome in ("hit", "miss", "false fire")
        )

    def judge(self) -> str:
        if not self.report.by_embedding:
            return f"Decided by {self.report.model}."
        return (
            f"Decided by {self.report.model}, not by a language model. The closest description "
            f"opens if its similarity is {THRESHOLD:.2f} or more. {ACCURACY}"
        )

    def notes(self) -> list[str]:
        report = self.report
        notes = [
            f"Collision: `{opened}` opened for {counted(n, 'prompt')} meant for `{expected}`."
            for (expected, opened), n in report.collisions.items()
        ]
        if report.unlisted:
            names = ", ".join(f"`{name}`" for name in report.unlisted)
            notes.append(f"Not loaded, so not in the test: {names}. The doctor says why.")
        if report.stopped:
            notes.insert(
                0, f"Stopped at {len(report.trials)} of {report.planned}. {report.stopped}"
            )
        return [*notes, *report.notes]

    def rows(self, *, right: bool) -> Counter[_Row]:
        return Counter(_row(t, self.report) for t in self.report.trials if t.right == right)

    def html(self) -> str:
        return render("triggers", view=self)

    def text(self) -> str:
        lines = [f"{self.headline()} {self.tally()}.", self.judge(), *self.notes()]
        for row, times in (self.rows(right=False) + self.rows(right=True)).items():
            repeats = f" ({times} times)" if times > 1 else ""
            lines += ["", f"{row.outcome}{repeats}: {' '.join(row.prompt.split())}"]
            lines.append(f"  expected {row.expected}, opened {row.opened}")
            lines += [f"  {reason}" for reason in row.why]
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        report = self.report
        counts = {name.replace(" ", "_"): report.count(kind) for kind, name in _PLURALS.items()}
        return asdict(report) | {
            "passed": report.passed,
            "judge": self.judge(),
            "counts": counts,
            "collisions": [
                {"expected": expected, "opened": opened, "count": count}
                for (expected, opened), count in report.collisions.items()
            ],
            "trials": [{"outcome": trial.outcome} | asdict(trial) for trial in report.trials],
        }


def _row(trial: Trial, report: TriggerReport) -> _Row:
    opened = ", ".join(trial.opened) or "none"
    if trial.error is not None:
        opened, why = "unknown", [trial.error]
    elif report.by_embedding:
        why = [_similarity(match) for match in trial.matches]
    else:
        why = [f"called {', '.join(trial.other_calls)} first"] if trial.other_calls else []
    expected = trial.expected or (f"not {trial.forbidden}" if trial.forbidden else "none")
    return _Row(trial.right, trial.outcome, trial.prompt, expected, opened, tuple(why))


def _similarity(match: Similarity) -> str:
    reason = ', but its "not for" part is closer' if match.excluded else ""
    # Rounded down, so that a score below the threshold never looks equal to it.
    return f"{match.name}: {math.floor(round(match.score * 100, 2)) / 100:.2f}{reason}"


def _announce(report: TriggerReport) -> None:
    """Before a hosted model is asked anything, say what it will cost; then count the requests."""
    if not report.hosted:
        return
    if not report.trials:
        cost = f"about {report.estimated_tokens:,} tokens (an estimate), plus the replies"
        print(printable(f"Requests to {report.model}: {report.planned}, {cost}."), file=sys.stderr)
    count = f"Request {len(report.trials) + 1} of {report.planned}"
    print(count, end="\r", file=sys.stderr, flush=True)


def triggers(
    skills: Skills,
    cases: Cases,
    model: BaseChatModel | str | None = None,
    repeat: int = 1,
    *,
    lean: bool = False,
    skill: str | None = None,
    **inputs: Any,
) -> TriggerView:
    """Test which skill each prompt opens, on a real deep agent that runs no tool.

    `skills` is a folder, `{path: text}` as in `files=`, `{name: description}`, or a function
    `build(model)`, whose `files`, `context` and `config` can be given too. `cases` is a YAML or
    JSON file, or `{prompt: the name of a skill or a subagent, or None}`. `skill` names the skill
    that skill-creator's cases are about.

    `model` is `get_model()` unless given. In place of the practice model, an embedding model
    decides. `lean` swaps the library's prompts for short ones, which cost fewer tokens.
    """
    report = run_triggers(
        skills, cases, model, repeat, lean=lean, skill=skill, on_progress=_announce, **inputs
    )
    if report.hosted:
        print(file=sys.stderr)
    return show(TriggerView(report))
