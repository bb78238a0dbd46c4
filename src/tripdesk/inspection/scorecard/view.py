"""The scorecard, as a page and as text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tripdesk.inspection.scorecard.scoring import Criterion, Score, score
from tripdesk.inspection.scorecard.split import read_split
from tripdesk.inspection.triggers.cases import Cases
from tripdesk.models.request_parts import PARTS
from tripdesk.ui.view import View, render, show

SHOWN = 3
"""Faults shown for each test. The rest are one click away."""


@dataclass(frozen=True, repr=False)
class Scorecard(View):
    score: Score

    @property
    def passed(self) -> bool:
        return self.score.passed

    def headline(self) -> str:
        marks = self.score.marks.values()
        passed, skipped = sum(m.passed for m in marks), sum(not m.scored for m in marks)
        tally = f"{passed} of {len(marks)} passed" + f", {skipped} not scored" * bool(skipped)
        return f"{tally}. " + ("Nothing to mend." if self.passed else "Mend them from the top.")

    def verdict(self, mark: Criterion) -> tuple[str, str]:
        """A word, and its tone."""
        if not mark.scored:
            return "not scored", "plain"
        return ("passed", "good") if mark.passed else ("not yet", "warn")

    def whereabouts(self) -> dict[str, str]:
        return {
            item.section.name: ", ".join(f"{p.home} {p.name}".strip() for p in item.holders)
            or "nowhere"
            for item in self.score.traced
        }

    def html(self) -> str:
        calls = self.score.requests.values()
        parts = [part for part in PARTS if any(call.tokens[part] for call in calls)]
        scale = max(call.total for call in calls)
        return render("scorecard", view=self, parts=parts, scale=scale, shown=SHOWN)

    def text(self) -> str:
        lines = [f"Scorecard: {self.headline()}"]
        for mark in self.score.marks.values():
            lines.append(f"[{self.verdict(mark)[0]}] {mark.title}. {mark.summary}".strip())
            lines += [f"    - {fault}" for fault in mark.faults]
        sizes = (f"{label}: {call.total:,}" for label, call in self.score.requests.items())
        lines.append(f"Estimated tokens in the first request. {'; '.join(sizes)}")
        lines += [f"{name} -> {places}" for name, places in self.whereabouts().items()]
        return "\n".join(lines)


def scorecard(
    settings: Mapping[str, Any],
    files: Mapping[str, Any] | None = None,
    *,
    original: str | None = None,
    cases: Cases | None = None,
) -> Scorecard:
    """Run the agent that `settings` and `files` make, and score it against the prompt it replaces.

    That is the desk's long prompt, or else your own `original`, whose skills are tried on `cases`.
    No hosted model is called.
    """
    return show(Scorecard(score(read_split(settings, files or {}), original, cases)))
