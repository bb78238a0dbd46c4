"""Two runs side by side: what changed in the request, and in what the agent did."""

import difflib
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from tripdesk.errors import TripDeskError
from tripdesk.inspection.xray.rows import deed
from tripdesk.inspection.xray.view import XRay
from tripdesk.models.request_parts import PARTS
from tripdesk.ui.view import View, render, show


@dataclass(frozen=True, repr=False)
class Comparison(View):
    runs: tuple[XRay, XRay]
    labels: tuple[str, str]

    @property
    def changes(self) -> dict[str, tuple[int, int]]:
        """The parts of the first request that differ, with their tokens on each side."""
        old, new = (run.turns[0] for run in self.runs)
        return {p: (old.tokens[p], new.tokens[p]) for p in PARTS if old.part(p) != new.part(p)}

    @property
    def same_outcome(self) -> bool:
        old, new = (
            ([(action.name, action.args, action.failed) for action in run.actions], run.reply)
            for run in self.runs
        )
        return old == new and not any(run.stopped for run in self.runs)

    def diff(self) -> str:
        old, new = (
            "\n".join(piece.text for piece in run.turns[0].new).splitlines() for run in self.runs
        )
        lines = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
        return "\n".join(line for line in lines if line[1:].strip() and not line.startswith("@@"))

    def steps(self, run: XRay) -> list[str]:
        """A run's tool calls. A long opening that both runs share is cut to the tools' names."""
        old, new = ([(a.call.agent, a.name, a.args) for a in r.actions] for r in self.runs)
        shared = len(list(takewhile(bool, map(eq, old, new))))
        shared = shared if shared > 2 else 0
        opening = [f"on both sides: {', '.join(name for _, name, _ in old[:shared])}"]
        return opening * bool(shared) + [
            f"{action.call.agent}: " * bool(action.call.parent) + deed(action)
            for action in run.actions[shared:]
        ]

    def html(self) -> str:
        return render("compare", view=self, scale=max(run.turns[0].total for run in self.runs))

    def text(self) -> str:
        changes = [f"{part} {old:,} -> {new:,}" for part, (old, new) in self.changes.items()]
        lines = [f"First request, estimated tokens: {', '.join(changes) or 'no change'}"]
        for label, run in zip(self.labels, self.runs, strict=True):
            lines += [f"\n{label}: {run.headline}", *(f"Note: {n.title}" for n in run.notes)]
            lines += [*(f"-> {step}" for step in self.steps(run)), run.stopped or run.reply]
        return "\n".join(lines)


def compare(before: XRay, after: XRay, labels: tuple[str, str] = ("Before", "After")) -> Comparison:
    """Set two runs side by side. Make them with `xray(..., show=False)` to see them only here."""
    if not all(isinstance(run, XRay) and run.turns for run in (before, after)):
        raise TripDeskError(
            "compare takes two runs from xray, each with at least one turn of an agent."
        )
    if isinstance(labels, str) or len(labels) != 2:
        raise TripDeskError('compare takes two labels, as in ("Without", "With").')
    return show(Comparison((before, after), labels))
