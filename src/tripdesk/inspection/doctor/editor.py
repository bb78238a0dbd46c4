"""A `SKILL.md` judged twice, by the specification and by deepagents: still, or live as you type."""

from dataclasses import dataclass
from typing import Any

from tripdesk.inspection.doctor import SkillReport, examine_text
from tripdesk.inspection.doctor.fields import LIMITS
from tripdesk.ui.view import View, printable, render

EXAMPLE = """\
---
name: refunds
description: Work out a refund. Use when a traveller cancels or asks for money back.
---
Check the fare rules, then quote the refund.
"""


def verdicts(text: str, folder: str) -> "Verdicts":
    """Both verdicts on `text`, saved as `/skills/<folder>/SKILL.md`."""
    return Verdicts(examine_text(text, folder))


def frontmatter_editor(text: str = EXAMPLE, folder: str = "refunds") -> "Editor":
    """An editor for a `SKILL.md` that gives both verdicts as you type."""
    return Editor(text, folder)


@dataclass(frozen=True, repr=False)
class Verdicts(View):
    report: SkillReport
    detailed: bool = False
    """Whether to add the counters, and the fix for every finding."""

    def html(self) -> str:
        return printable(render("verdicts", view=self, report=self.report, limits=LIMITS))

    def text(self) -> str:
        report = self.report
        counters = ", ".join(f"{key} {n:,}/{LIMITS[key]:,}" for key, n in report.lengths.items())
        lines = [counters] if self.detailed else []
        lines.append(f"The specification: {self.validity()}")
        lines += [f"  {breach}" for breach in report.breaches]
        lines.append(f"deepagents: {self.outcome()}")
        lines += [f"  {found.message}" for found in report.errors]
        return "\n".join(lines)

    def validity(self) -> str:
        if self.report.breaches:
            return "invalid"
        return "valid" if self.report.meets_specification else "not checked"

    def outcome(self) -> str:
        if self.report.status != "loaded":
            return "skips it" if self.report.status == "skipped" else "crashes"
        if not self.report.ok:
            return "loads it, but not as you wrote it"
        return "loads it and logs a warning" if self.report.logged else "loads it"


class Editor(View):
    """`source`, `folder` and `report` follow what is typed."""

    def __init__(self, source: str, folder: str) -> None:
        self.source, self.folder = source, folder
        self.report = examine_text(source, folder)
        self._widget: Any = None

    def html(self) -> str:
        source = self.source.replace("\r\n", "\n")
        file = printable(render("editor", path=self.report.path, source=source))
        return file + self._verdicts().html()

    def text(self) -> str:
        return f"{self.report.path}\n{self.source}\n{self._verdicts().text()}"

    def widget(self) -> Any:
        self._widget = self._widget or self._build()
        return self._widget

    def _verdicts(self) -> Verdicts:
        return Verdicts(self.report, detailed=True)

    def _build(self) -> Any:
        import ipywidgets as widgets

        wide = {"width": "auto", "margin": "2px 0"}
        folder = widgets.Text(self.folder, description="Folder", layout=wide)
        source = widgets.Textarea(self.source, description="SKILL.md", rows=8, layout=wide)
        result = widgets.HTML(self._verdicts().html(), layout=wide)
        style = widgets.HTML(render("editor_style"), layout={"display": "none"})

        def update(_: object) -> None:
            self.source, self.folder = source.value, folder.value
            self.report = examine_text(self.source, self.folder)
            result.value = self._verdicts().html()

        folder.observe(update, "value")
        source.observe(update, "value")
        box = widgets.VBox([folder, source, result, style], layout={"max_width": "900px"})
        return box.add_class("tripdesk-editor")
