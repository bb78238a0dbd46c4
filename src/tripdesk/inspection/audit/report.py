"""What an audit found. The JSON has the same field names."""

from dataclasses import asdict, dataclass, field
from typing import Any

VERSION = 1


@dataclass(frozen=True)
class AgentRow:
    """One agent or subagent. Every list is sorted. If it was not `examined`, they are all empty."""

    name: str
    examined: bool = True
    model: str | None = None
    """None for the model that `build` was given."""
    memory: list[str] = field(default_factory=list)
    """The memory files that are in its first request."""
    skills: list[str] = field(default_factory=list)
    """The names in its skill index."""
    tools: list[str] = field(default_factory=list)
    """The tools that its first request offers."""
    hidden_tools: list[str] = field(default_factory=list)
    """Tools that it was given, and that its middleware keeps out of the first request."""
    needs_approval: list[str] = field(default_factory=list)
    """Tools that always wait for a person."""
    may_need_approval: list[str] = field(default_factory=list)
    """Tools that wait for a person only on some arguments."""
    can_rewrite: list[str] = field(default_factory=list)
    """Memory and skill files, of any agent, that it can change or delete with no approval."""
    can_rewrite_with_approval: list[str] = field(default_factory=list)
    may_rewrite: list[str] = field(default_factory=list)
    """Files that no permission protects, where the answer depends on code that was not run."""
    can_add_skills: list[str] = field(default_factory=list)
    """Skills sources in which it can create a skill with no approval."""
    always_on_tokens: int = 0
    """An estimate for the system message and the tool schemas."""
    unknown: list[str] = field(default_factory=list)
    """What the audit could not find out, and why."""


@dataclass(frozen=True)
class AgentNote:
    """A note on an agent's first request, its skills or its approval rules."""

    agent: str
    code: str
    title: str
    advice: str


@dataclass(frozen=True)
class FileFinding:
    """A finding of the doctor."""

    path: str
    code: str
    severity: str
    line: int | None
    message: str
    fix: str


@dataclass(frozen=True, repr=False)
class AuditReport:
    agents: list[AgentRow]
    """`main` first, then the subagents by name."""
    notes: list[AgentNote]
    findings: list[FileFinding]

    def as_json(self) -> dict[str, Any]:
        return {"version": VERSION} | asdict(AuditReport(self.agents, self.notes, self.findings))
