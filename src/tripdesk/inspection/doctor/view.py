"""The doctor's report: problems first, and healthy files in brief."""

from collections import Counter
from dataclasses import dataclass
from textwrap import indent

from tripdesk.inspection.doctor import DoctorReport, MemoryReport, SkillReport, examine
from tripdesk.inspection.doctor.findings import excerpt
from tripdesk.inspection.doctor.paths import PathName
from tripdesk.inspection.doctor.report import FileReport
from tripdesk.text import counted
from tripdesk.ui.view import View, printable, render

LISTED = 10
"""How many healthy files are listed. The rest are counted."""
MEMORY_SHOWN = 4000


def doctor(*paths: PathName) -> "Diagnosis":
    """Say what deepagents does with each skills folder, `SKILL.md` and memory file, and why."""
    return Diagnosis(examine(paths))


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
        problems, healthy, more = self._groups()
        groups = {"problems": problems, "healthy": healthy, "more": more}
        return printable(render("doctor", view=self, cost=_cost, shown=_shown, **groups))

    def text(self) -> str:
        problems, healthy, more = self._groups()
        parts = [f"{self.headline()} {self.summary()}", *self.notes()]
        parts += map(_entry_text, problems + healthy)
        return "\n\n".join([*parts, more] if more else parts)

    def headline(self) -> str:
        entries = self.report.entries
        if any(entry.status == "crashes" for entry in entries):
            return "An agent given these files cannot run."
        if faulty := sum(not entry.ok for entry in entries):
            return f"Something is lost in {counted(faulty, 'file')}."
        return "Nothing is lost." if entries else "Nothing was found."

    def summary(self) -> str:
        sentences = []
        for noun, entries in (("skill", self.skills), ("memory file", self.memory)):
            if statuses := Counter(entry.status for entry in entries):
                tally = ", ".join(f"{n:,} {status}" for status, n in sorted(statuses.items()))
                sentences.append(f"{counted(len(entries), noun)}: {tally}.")
        if tokens := sum(entry.tokens_every_call for entry in self.report.entries):
            sentences.append(f"About {tokens:,} tokens on every call, plus the library's wrappers.")
        return " ".join(sentences)

    def notes(self) -> list[str]:
        return [
            f"`{source}` holds no skills. A source needs `<name>/SKILL.md` inside it; "
            "to examine memory, pass the file itself."
            for source in self.report.empty_sources
        ]

    def _groups(self) -> tuple[list[FileReport], list[FileReport], str]:
        """The files with findings, the healthy ones to list, and a line for the others."""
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
        return [entry for entry in entries if entry.findings], healthy, more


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
    for found in entry.findings:
        place = f", line {found.line}" if found.line else ""
        lines += [f"{found.severity}{place} [{found.code}]: {found.message}", f"  Fix: {found.fix}"]
    if shown := _shown(entry):
        lines.append(f"The model is shown: {excerpt(shown, 200)}")
    cost = f" ({_cost(entry)})" if entry.tokens_every_call else ""
    return f"{excerpt(entry.path, 4096)}: {entry.status}{cost}\n" + indent("\n".join(lines), "  ")
