"""The doctor's report: problems first, and healthy files in brief."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import indent

from tripdesk.inspection.doctor import DoctorReport, MemoryReport, SkillReport, examine
from tripdesk.inspection.doctor.findings import excerpt
from tripdesk.inspection.doctor.grouping import Group, grouped
from tripdesk.inspection.doctor.paths import PathName
from tripdesk.inspection.doctor.projects import ProjectRoot
from tripdesk.inspection.doctor.report import FileReport
from tripdesk.text import counted
from tripdesk.ui.view import View, printable, render

LISTED = 10
"""How many healthy files are listed. The rest are counted."""
MEMORY_SHOWN = 4000


def doctor(*paths: PathName) -> "Diagnosis":
    """Say what deepagents does with each project, skills folder, `SKILL.md` or memory file."""
    return Diagnosis(examine(paths, search=True))


@dataclass(frozen=True, repr=False)
class Diagnosis(View):
    report: DoctorReport

    @property
    def skills(self) -> tuple[SkillReport, ...]:
        return self.report.skills

    @property
    def memory(self) -> tuple[MemoryReport, ...]:
        return self.report.memory

    @property
    def ok(self) -> bool:
        return self.report.ok

    def html(self) -> str:
        groups, problems = grouped(self.report.entries)
        healthy, more = self._healthy()
        parts = {"groups": groups, "problems": problems, "healthy": healthy, "more": more}
        return printable(render("doctor", view=self, cost=_cost, shown=_shown, **parts))

    def text(self) -> str:
        groups, problems = grouped(self.report.entries)
        healthy, more = self._healthy()
        texts = [(group.severity != "error", _group_text(group)) for group in groups]
        texts += [(entry.ok, _entry_text(entry)) for entry in problems + healthy]
        parts = [f"{self.headline()} {self.summary()}", *self.notes()]
        parts += (text for _, text in sorted(texts, key=lambda item: item[0]))
        return "\n\n".join([*parts, more] if more else parts)

    def headline(self) -> str:
        entries = self.report.entries
        if any(entry.status == "crashes" for entry in entries):
            return "An agent given these files cannot run."
        if with_errors := sum(not entry.ok for entry in entries):
            return f"Something is lost in {counted(with_errors, 'file')}."
        if ignoring := sum(any(found.ignored for found in entry.findings) for entry in entries):
            return f"No errors, but deepagents ignores something in {counted(ignoring, 'file')}."
        if warned := sum(bool(entry.findings) for entry in entries):
            return f"No errors, but there are warnings for {counted(warned, 'file')}."
        return "Nothing is lost." if entries else "Nothing was found."

    def summary(self) -> str:
        sentences = []
        for noun, entries in (("skill", self.skills), ("memory file", self.memory)):
            if statuses := Counter(entry.status for entry in entries):
                tally = ", ".join(f"{n:,} {status}" for status, n in sorted(statuses.items()))
                sentences.append(f"{counted(len(entries), noun)}: {tally}.")
        if tokens := sum(entry.tokens_every_call for entry in self.report.entries):
            cost = f"About {tokens:,} tokens on every call"
            given = " if one agent gets them all" if self.report.projects else ""
            sentences.append(f"{cost}{given}, plus the library's wrappers.")
        return " ".join(sentences)

    def notes(self) -> list[str]:
        return [_project_note(project) for project in self.report.projects] + [
            f"`{source}` holds no skills. A source needs `<name>/SKILL.md` inside it; "
            "to examine memory, pass the file itself."
            for source in self.report.empty_sources
        ]

    def _healthy(self) -> tuple[list[FileReport], str]:
        """The healthy files to list, and a line for the others."""
        entries = self.report.entries
        healthy = [entry for entry in entries if not entry.findings]
        more = ""
        if len(healthy) > LISTED:
            healthy.sort(key=lambda entry: -entry.tokens_every_call)
            more = (
                f"Of {len(healthy):,} healthy files, these cost most on every call. "
                "`--json` lists them all, as do `.skills` and `.memory` in Python."
            )
            healthy = healthy[:3]
        return healthy, more


def _project_note(project: ProjectRoot) -> str:
    def listed(paths: tuple[Path, ...]) -> str:
        names = ", ".join(f"`{path.as_posix()}`" for path in paths[:LISTED]) or "none"
        return f"{names} and {len(paths) - LISTED:,} more" if paths[LISTED:] else names

    return (
        f"`{project.root.as_posix()}` looks like a project, so I searched it. Skills sources: "
        f"{listed(project.sources)}. Memory (`AGENTS.md`): {listed(project.memory)}. deepagents "
        "does not search: an agent gets only what you list in `skills=[...]` and `memory=[...]`."
    )


def _group_text(group: Group) -> str:
    lines = []
    for fix, same_fix in groupby(group.shown(), lambda item: item[0].fix):
        for found, places in same_fix:
            lines += [found.message, f"  In {excerpt(places, 4096)}"]
        lines.append(f"  Fix: {fix}")
    if group.left_out:
        lines.append(f"`--json` lists {group.left_out:,} more like these.")
    heading = f"{group.files:,} files have the {group.severity} [{group.code}]:"
    return f"{heading}\n" + indent("\n".join(lines), "  ")


def _cost(entry: FileReport) -> str:
    if not entry.tokens_every_call:
        return ""
    opened = f", {entry.tokens_when_opened:,} when opened" if isinstance(entry, SkillReport) else ""
    return f"about {entry.tokens_every_call:,} tokens on every call{opened}"


def _shown(entry: FileReport) -> str:
    if isinstance(entry, MemoryReport):
        text = entry.shown.replace("\r\n", "\n")
        return text if len(text) <= MEMORY_SHOWN else f"{text[:MEMORY_SHOWN]}..."
    return entry.index_entry if isinstance(entry, SkillReport) else ""


def _entry_text(entry: FileReport) -> str:
    lines = []
    for fix, same_fix in groupby(entry.findings, lambda found: found.fix):
        for found in same_fix:
            place = f", line {found.line}" if found.line else ""
            lines.append(f"{found.severity}{place} [{found.code}]: {found.message}")
        lines.append(f"  Fix: {fix}")
    if shown := _shown(entry):
        lines.append(f"The model is shown: {excerpt(shown, 200)}")
    cost = f" ({_cost(entry)})" if entry.tokens_every_call else ""
    return f"{excerpt(entry.path, 4096)}: {entry.status}{cost}\n" + indent("\n".join(lines), "  ")
