"""The capstone's scorecard, and the report on an exported project."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tripdesk.errors import TripDeskError
from tripdesk.inspection.scorecard.scoring import Mark, Score, score
from tripdesk.inspection.scorecard.split import read_split
from tripdesk.inspection.triggers.cases import Cases
from tripdesk.inspection.xray.parts import PARTS
from tripdesk.project.files import project_files
from tripdesk.project.writing import write_project
from tripdesk.ui.view import Notice, View, render, show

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

    def verdict(self, mark: Mark) -> tuple[str, str]:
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


def export_project(
    folder: str | os.PathLike[str],
    settings: Mapping[str, Any],
    files: Mapping[str, Any] | None = None,
) -> Notice:
    """Write the agent to `folder` as a project of its own. A file that you edited is left alone."""
    if not isinstance(folder, str | os.PathLike) or not Path(folder).name:
        raise TripDeskError('Name a folder for the project first, such as "my-desk".')
    project = project_files(read_split(settings, files or {}))
    written = write_project(Path(folder).expanduser(), project)
    message = f"The project is in `{folder}`. Its README says how to test it and run it."
    if written.kept:
        message += (
            " Files marked as kept differ from this export because you changed or made them. "
            "To have one replaced, delete it and export again."
        )
    names = sorted({*written.files, *written.kept})
    listing = "\n".join(name + "  (kept)" * (name in written.kept) for name in names)
    return show(Notice("warn" if written.kept else "good", "Exported.", message, listing))
