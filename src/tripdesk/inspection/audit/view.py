"""The audit as a table, a saved file and a comparison."""

import json
import os
import posixpath
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from deepagents import FsToolName

from tripdesk.errors import TripDeskError
from tripdesk.files import put
from tripdesk.inspection.audit import file_probes
from tripdesk.inspection.audit.changes import find_changes, read_report
from tripdesk.inspection.audit.examine import Agents, Build, report_on, started
from tripdesk.inspection.audit.replica import Replica
from tripdesk.inspection.audit.report import AgentRow, AuditReport
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray.run import Call
from tripdesk.text import counted
from tripdesk.ui import view

COLUMNS = ("Memory", "Skills", "Tools", "Needs approval", "Can rewrite", "Always-on tokens")
SHOWN = 6
"""Items shown in a cell. The page hides the rest behind a click, and the JSON has them all."""
SCOPE = (
    "This is each agent's first request, and what its file tools can write. "
    "Your own tools were not run, and may do more."
)


@dataclass(frozen=True, repr=False)
class Audit(AuditReport, view.View):
    _agents: Agents = field(compare=False)

    def __getitem__(self, name: str) -> AgentRow:
        for row in self.agents:
            if row.name == name:
                return row
        known = ", ".join(row.name for row in self.agents)
        raise TripDeskError(f"There is no agent named {name!r}. The agents are: {known}.")

    def request(self, name: str = "main") -> Call:
        """An agent's first request, as the X-ray records it."""
        return self._replica(name).call

    def write_access(self, name: str, paths: Iterable[str]) -> dict[str, file_probes.Access]:
        """Whether each path is `open`, `closed`, needs `approval` or is `unknown` to an agent."""
        with quietly():
            return file_probes.write_access(self._replica(name), paths)

    def read(self, name: str, paths: Iterable[str]) -> dict[str, str]:
        """The text of each of these files that an agent can read."""
        with quietly():
            return file_probes.read_files(self._replica(name), paths)

    def json(self) -> str:
        return json.dumps(self.as_json(), indent=2) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        put(Path(path), self.json().encode())

    def changes(self, saved: str | os.PathLike[str] | AuditReport) -> list[str]:
        """What differs from an earlier audit or its file, in sentences. Empty if nothing does."""
        return find_changes(saved if isinstance(saved, AuditReport) else read_report(saved), self)

    def headline(self) -> str:
        unknown = sum(len(row.unknown) for row in self.agents)
        counts = [counted(len(self.agents), "agent"), counted(len(self.remarks()[0]), "note")]
        counts.append(f"{counted(len(self.findings), 'finding')} in the files")
        if unknown:
            counts.append(f"{counted(unknown, 'thing')} not found out")
        return ", ".join(counts) + "."

    def remarks(self) -> tuple[list[str], list[str]]:
        """The notes and the unknowns. One that holds for several agents is given once."""
        notes = [(note.agent, f"{note.title} {note.advice}") for note in self.notes]
        unknown = [(row.name, text) for row in self.agents for text in row.unknown]
        return _grouped(notes), _grouped(unknown)

    def html(self) -> str:
        values = {"columns": COLUMNS, "cells": _cells, "shown": SHOWN, "scope": SCOPE}
        return view.printable(view.render("audit", audit=self, **values))

    def text(self) -> str:
        notes, unknown = self.remarks()
        findings = [
            f"{found.path}{f', line {found.line}' if found.line else ''}: {found.severity} "
            f"[{found.code}]: {found.message} Fix: {found.fix}"
            for found in self.findings
        ]
        parts = [f"Audit: {self.headline()}", _table(self.agents)]
        for title, lines in (("Notes", notes), ("Files", findings), ("Not found out", unknown)):
            if lines:
                parts.append("\n".join([f"{title}:", *(f"- {line}" for line in lines)]))
        return "\n\n".join([*parts, SCOPE])

    def _replica(self, name: str) -> Replica:
        if not isinstance(agent := self._agents[self[name].name], Replica):
            raise TripDeskError(f"`{name}` was not examined. {agent}")
        return agent


def audit(
    build: Build,
    *,
    files: Mapping[str, Any] | None = None,
    context: Any = None,
    config: Any = None,
    show: bool = True,
) -> Audit:
    """Show what each agent and subagent of `build(model)` is given, and what it may change.

    `build` is a function, or `"FILE.py:FUNCTION"`. `files`, `context` and `config` are what you
    would pass to `invoke`. Without `files`, a `seed()` function beside `build` supplies them.
    No model is called, no tool of yours is run, and nothing is written to a backend or a store.
    """
    with started(build, files=files, context=context, config=config) as agents:
        report = report_on(agents)
    result = Audit(report.agents, report.notes, report.findings, agents)
    return view.show(result) if show else result


def _cells(row: AgentRow) -> list[list[str]]:
    if not row.examined:
        return [["?"] for _ in COLUMNS]
    file_tools = [name for name in row.tools if name in get_args(FsToolName) and name != "execute"]
    tools = [name for name in row.tools if name not in file_tools]
    tools += [f"{name} (hidden)" for name in row.hidden_tools]
    tools += file_tools if len(file_tools) < 4 else [f"{len(file_tools)} file tools"]
    approval = [*row.needs_approval, *(f"{name} (some calls)" for name in row.may_need_approval)]
    rewrites = _by_folder(row.can_rewrite)
    rewrites += [f"new skills in {source}" for source in row.can_add_skills]
    rewrites += [f"{name} (if approved)" for name in _by_folder(row.can_rewrite_with_approval)]
    if row.may_rewrite:
        rewrites.append("? (see below)")
    cells = [row.memory, row.skills, tools, approval, rewrites, [f"{row.always_on_tokens:,}"]]
    return [cell or ["none"] for cell in cells]


def _by_folder(paths: list[str]) -> list[str]:
    """The paths, with three or more under one top folder given as a count."""
    groups: dict[str, list[str]] = {}
    for path in paths:
        groups.setdefault(path.lstrip("/").partition("/")[0], []).append(path)
    items = []
    for group in groups.values():
        if len(group) < 3:
            items += group
        else:
            items.append(
                f"{len(group):,} files in {posixpath.commonprefix(group).rpartition('/')[0]}/"
            )
    return items


def _grouped(remarks: list[tuple[str, str]]) -> list[str]:
    agents: dict[str, list[str]] = {}
    for agent, text in remarks:
        agents.setdefault(text, []).append(f"`{agent}`")
    return [f"{', '.join(names)}: {text}" for text, names in agents.items()]


def _table(agents: list[AgentRow]) -> str:
    rows = [[[title] for title in ("Agent", *COLUMNS[:-1], "Tokens")]]
    for row in agents:
        cells = [[row.name, *([f"({row.model})"] if row.model else [])], *_cells(row)]
        rows.append([_lines(cell) for cell in cells])
    widths = [
        max(len(line) for cell in column for line in cell) for column in zip(*rows, strict=True)
    ]
    lines = []
    for cells in rows:
        for number in range(max(map(len, cells))):
            texts = ("".join(cell[number : number + 1]) for cell in cells)
            lines.append("  ".join(map(str.ljust, texts, widths)).rstrip())
        lines.append("  ".join("-" * width for width in widths))
    return "\n".join(lines[:-1])


def _lines(cell: list[str]) -> list[str]:
    items = cell if len(cell) <= SHOWN + 1 else [*cell[:SHOWN], f"and {len(cell) - SHOWN:,} more"]
    wrap = textwrap.TextWrapper(
        22, subsequent_indent=" ", break_long_words=False, break_on_hyphens=False
    )
    return [line for item in items for line in wrap.wrap(item)]
