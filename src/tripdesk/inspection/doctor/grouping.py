"""Say a finding once when many files have it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tripdesk.inspection.doctor.findings import Finding
from tripdesk.inspection.doctor.report import FileReport

REPEATED = 4
"""The number of files from which one kind of finding is shown as a group."""
MESSAGES_SHOWN, PLACES_SHOWN = 20, 5


@dataclass(frozen=True)
class Group:
    """All the findings of one code and severity."""

    code: str
    severity: str
    files: int
    places: dict[Finding, list[str]]
    """Where each different message was found."""

    def shown(self) -> list[tuple[Finding, str]]:
        """The commonest messages, each with its first places."""
        commonest = sorted(self.places.items(), key=lambda item: -len(item[1]))
        return [(found, _some(places)) for found, places in commonest[:MESSAGES_SHOWN]]

    @property
    def left_out(self) -> int:
        return max(0, len(self.places) - MESSAGES_SHOWN)


def grouped(entries: Sequence[FileReport]) -> tuple[list[Group], list[FileReport]]:
    """The groups, errors first, and the files with findings that no group holds."""
    kinds: dict[tuple[str, str], list[tuple[str, Finding]]] = defaultdict(list)
    for entry in entries:
        for found in entry.findings:
            kinds[found.severity, found.code].append((entry.path, found))
    groups = {}
    for (severity, code), occurrences in sorted(kinds.items()):
        if (files := len({path for path, _ in occurrences})) >= REPEATED:
            places = defaultdict(list)
            for path, found in occurrences:
                place = f"{path}:{found.line}" if found.line else path
                places[replace(found, line=None)].append(place)
            groups[severity, code] = Group(code, severity, files, places)
    others = [e for e in entries if any((f.severity, f.code) not in groups for f in e.findings)]
    return list(groups.values()), [
        replace(e, findings=tuple(f for f in e.findings if (f.severity, f.code) not in groups))
        for e in others
    ]


def _some(places: list[str]) -> str:
    more = len(places) - PLACES_SHOWN
    return ", ".join(places[:PLACES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
