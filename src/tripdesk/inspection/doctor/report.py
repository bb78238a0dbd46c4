"""The doctor's results."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tripdesk.inspection.doctor.findings import Finding
from tripdesk.inspection.doctor.projects import ProjectRoot


@dataclass(frozen=True)
class FileReport:
    """What is known of any one file."""

    path: str
    status: str
    """`loaded`, `shadowed`, `skipped` or `crashes`."""
    findings: tuple[Finding, ...] = ()
    tokens_every_call: int = 0

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(found for found in self.findings if found.severity == "error")

    @property
    def ok(self) -> bool:
        """Whether nothing that the author wrote is lost."""
        return all(found.severity != "error" for found in self.findings)

    def as_json(self) -> dict[str, Any]:
        keys = ("code", "severity", "line", "message", "fix")
        return {
            "path": self.path,
            "status": self.status,
            "findings": [{key: getattr(found, key) for key in keys} for found in self.findings],
            "tokens_every_call": self.tokens_every_call,
        }


@dataclass(frozen=True)
class SkillReport(FileReport):
    name: str | None = None
    description: str | None = None
    """The name and description as the library read them; None if it did not."""
    index_entry: str = ""
    """This skill's lines in the system prompt."""
    tokens_when_opened: int = 0
    logged: tuple[str, ...] = ()
    """The library's own warnings."""
    lengths: dict[str, int] = field(default_factory=dict)
    """Characters in `name`, `description` and `compatibility` before the library cuts any."""

    @property
    def breaches(self) -> tuple[str, ...]:
        """The demands of the Agent Skills specification that the file does not meet."""
        return tuple(dict.fromkeys(found.rule for found in self.findings if found.rule))

    @property
    def meets_specification(self) -> bool:
        """False too where the frontmatter could not be examined."""
        return not self.breaches and any(self.lengths.values())

    def as_json(self) -> dict[str, Any]:
        keys = ("name", "description", "index_entry", "tokens_when_opened", "breaches", "logged")
        return super().as_json() | {key: getattr(self, key) for key in keys}


@dataclass(frozen=True)
class MemoryReport(FileReport):
    shown: str = ""
    """What the model is shown of the file."""


@dataclass(frozen=True)
class DoctorReport:
    skills: tuple[SkillReport, ...]
    memory: tuple[MemoryReport, ...]
    empty_sources: tuple[str, ...] = ()
    """Folders that hold nothing like a skill."""
    projects: tuple[ProjectRoot, ...] = ()
    """Folders that were searched as a project's root."""

    @cached_property
    def entries(self) -> list[FileReport]:
        """Every file, worst first."""
        return sorted(
            [*self.skills, *self.memory],
            key=lambda entry: (entry.status != "crashes", entry.ok, not entry.findings),
        )

    @property
    def ok(self) -> bool:
        return all(entry.ok for entry in self.entries)

    @property
    def wrong_call(self) -> bool:
        """Whether a path was not there, or was neither a source, a skill nor memory."""
        codes = {found.code for entry in self.entries for found in entry.errors}
        return bool(codes & {"not-found", "not-markdown"})

    def as_json(self) -> dict[str, Any]:
        return {
            "skills": [skill.as_json() for skill in self.skills],
            "memory": [memory.as_json() for memory in self.memory],
            "empty_sources": self.empty_sources,
            "found_sources": [s.as_posix() for project in self.projects for s in project.sources],
        }
