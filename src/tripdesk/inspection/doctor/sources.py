"""A folder taken as one entry of `skills=[...]`, and which of two skills of one name wins."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from deepagents.backends.protocol import FileDownloadResponse

from tripdesk.inspection.doctor.disk import SKILL_FILE, Disk, real, status_after
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding
from tripdesk.inspection.doctor.loader import files_sought
from tripdesk.inspection.doctor.misplaced import candidates, is_archive, why_passed_over
from tripdesk.inspection.doctor.report import SkillReport
from tripdesk.inspection.doctor.skill import examine_file


@dataclass(frozen=True)
class Found:
    """A skill's report, with what is needed to compare it with the others."""

    report: SkillReport
    file: Path
    source: Path
    reached: bool = False
    """Whether the loader looks at this file at all."""
    ordered: bool = True
    """False if a search found its source, so that nobody has said which sources go together."""

    @property
    def slot(self) -> tuple[str | None, Path | None]:
        """Of the loaded skills with the same slot, the last hides the others."""
        return self.report.name, None if self.ordered else self.source


def examine_source(source: Path) -> Iterator[Found]:
    """Everything like a skill under `source`, with those that load in the library's order."""
    disk = Disk(source)
    try:
        sought = files_sought(disk.backend, disk.virtual(disk.folder))
    except ValueError as error:
        report = SkillReport(
            source.as_posix(), "crashes", (disk.obstacle(disk.folder, str(error)),)
        )
        yield Found(report, disk.folder, disk.folder)
        return
    files = {}
    top, skip, order = disk.virtual(disk.folder).rstrip("/"), len(source.parts), set(sought)
    for path, depth in candidates(source):
        virtual = "/".join((top, *path.parts[skip:]))
        if virtual not in order and (target := real(path.parent)).is_relative_to(disk.root):
            virtual = disk.virtual(target / path.name)  # A link may be listed as its target.
        files[virtual] = path, depth
    reached = [(virtual, *files.pop(virtual)) for virtual in sought if virtual in files]
    own = next((path for _, path, depth in reached if not depth), None)

    for path, depth in files.values():
        yield _passed_over(path, depth, disk, behind=own if depth else None)
    for virtual, path, depth in reached:
        found = _in_place(path, disk.root / virtual[1:], disk)
        parent = Path(os.path.normpath(source / "..")).as_posix()
        yield found if depth else _noted(found, finding("source-is-a-skill", parent=parent))


def examine_single(path: Path) -> Found:
    """One file, as a skill in the source two levels up."""
    folder = Path(os.path.abspath(path)).parent  # noqa: PTH100 (keeps links as they are)
    disk = Disk(folder.parent)
    if path.name == SKILL_FILE:
        return _in_place(path, disk.folder / folder.name / SKILL_FILE, disk)
    return _passed_over(path, 1, disk)


def settle(found: list[Found]) -> tuple[SkillReport, ...]:
    """Keep one entry for each file, and mark the skills that a later one of the same name hides."""
    files: dict[Path, Found] = {}
    for item in found:
        if item.reached or item.file not in files:
            files.pop(item.file, None)
            files[item.file] = item
    winners = {item.slot: item for item in files.values() if item.report.status == "loaded"}
    return tuple(
        _shadowed(item, winners[item.slot])
        if item.report.status == "loaded" and winners[item.slot] is not item
        else item.report
        for item in files.values()
    )


def _in_place(path: Path, file: Path, disk: Disk) -> Found:
    shown, folder = path.as_posix(), file.parent
    download = disk.download(file)
    if isinstance(download, Finding):
        report = SkillReport(shown, status_after(download), (download,))
    elif download.error:
        report = SkillReport(shown, "skipped", (disk.obstacle(file, download.error),))
    else:
        report = examine_file(download, shown, (folder, disk))
    if not os.path.islink(path.parent) and not os.path.islink(file):  # noqa: PTH114 (never raises)
        return Found(report, file, disk.folder, reached=True)
    found = Found(report, real(folder) / SKILL_FILE, disk.folder, reached=True)
    leaves = report.status == "loaded" and not real(file).is_relative_to(disk.folder)
    return _noted(found, finding("link")) if leaves else found


def _passed_over(path: Path, depth: int, disk: Disk, *, behind: Path | None = None) -> Found:
    """A file that the loader never opens. Its content is checked too, to save a second visit."""
    shown, file = path.as_posix(), real(path.parent) / path.name
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        found = [disk.obstacle(path, "it cannot be listed")]
    else:
        found = [finding("behind-a-skill", skill=behind.as_posix())] if behind else []
        found += why_passed_over(path, depth)
        found = found or [disk.obstacle(path, "deepagents does not list its folder")]
        download = Disk(file.parent).download(file)
        if not isinstance(download, Finding) and download.content and not is_archive(path):
            moved = FileDownloadResponse(f"/{file.parent.name}/{SKILL_FILE}", download.content)
            found += examine_file(moved, shown).errors
    return Found(SkillReport(shown, "skipped", tuple(found)), file, disk.folder)


def _noted(found: Found, note: Finding) -> Found:
    return replace(found, report=replace(found.report, findings=(*found.report.findings, note)))


def _shadowed(loser: Found, winner: Found) -> SkillReport:
    code = "duplicate-name" if loser.source == winner.source else "overridden"
    hidden = finding(code, name=excerpt(str(loser.report.name)), winner=winner.report.path)
    return replace(
        loser.report,
        status="shadowed",
        findings=(hidden, *loser.report.findings),
        index_entry="",
        tokens_every_call=0,
        tokens_when_opened=0,
    )
