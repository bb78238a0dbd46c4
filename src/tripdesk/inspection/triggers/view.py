"""Showing a trigger test."""

import sys
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from langchain_core.language_models import BaseChatModel

from tripdesk.inspection.triggers.cases import Cases
from tripdesk.inspection.triggers.decision import Skills
from tripdesk.inspection.triggers.runner import Outcome, Trial, TriggerReport, run_triggers
from tripdesk.models.practice.routing import Match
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
        caveat = ": word matching, not a language model" if self.report.word_matching else ""
        return f"Decided by {self.report.model}{caveat}."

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
        return notes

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
    elif report.word_matching:
        why = [_words(match) for match in trial.matches] or ["no word shared with any description"]
    else:
        why = [f"called {', '.join(trial.other_calls)} first"] if trial.other_calls else []
    expected = trial.expected or "none"
    return _Row(trial.right, trial.outcome, trial.prompt, expected, opened, tuple(why))


def _words(match: Match) -> str:
    parts = [", ".join(match.shared)] if match.shared else []
    if match.against:
        parts.append(f"not for {', '.join(match.against)}")
    weak = "" if match.fires or match.against else " (too little)"
    return f"{match.name}: {'; '.join(parts)}{weak}"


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
) -> TriggerView:
    """Test which skill each prompt opens, on a real deep agent that runs no tool.

    `skills` is a folder, `{path: text}` as in `files=`, or `{name: description}`. `cases` is a YAML
    file or `{prompt: skill name or None}`. `model` is `get_model()` unless given. `lean` swaps the
    library's prompts for short ones, which cost fewer tokens.
    """
    report = run_triggers(skills, cases, model, repeat, lean=lean, on_progress=_announce)
    if report.hosted:
        print(file=sys.stderr)
    return show(TriggerView(report))
