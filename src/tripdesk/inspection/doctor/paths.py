"""Taking each path that the user gave as a skills source, one skill, or memory."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.disk import real
from tripdesk.inspection.doctor.findings import Finding, finding
from tripdesk.inspection.doctor.memory import examine_memory
from tripdesk.inspection.doctor.misplaced import TEXT_SUFFIXES, looks_like_skill
from tripdesk.inspection.doctor.projects import ProjectRoot, find_project
from tripdesk.inspection.doctor.report import DoctorReport, MemoryReport, SkillReport
from tripdesk.inspection.doctor.sources import Found, examine_single, examine_source, settle

PathName = str | os.PathLike[str]


def examine(paths: PathName | Iterable[PathName], *, search: bool = False) -> DoctorReport:
    """Examine sources, skills and memory files, in the order that an agent would be given them.

    With `search`, a folder that looks like a project's root is searched for them.
    """
    skills: list[Found] = []
    memory: dict[Path, MemoryReport] = {}
    empty, projects = [], []
    for path in _checked(paths):
        shown, problem, is_folder = path.as_posix(), *_look(path)
        if is_folder and search and (project := find_project(path)):
            projects.append(project)
            skills += _examine_project(project)
            memory |= {
                real(file.parent) / file.name: examine_memory(file) for file in project.memory
            }
        elif is_folder:
            skills += (found := list(examine_source(path)))
            empty += [] if found else [shown]
        elif (is_skill := looks_like_skill(path)) and not problem:
            skills.append(examine_single(path))
        elif not is_skill and path.name.lower().endswith(TEXT_SUFFIXES):
            memory[real(path.parent) / path.name] = (
                MemoryReport(shown, "skipped", (problem,)) if problem else examine_memory(path)
            )
        else:
            problem = problem or finding("not-markdown")
            skills.append(Found(SkillReport(shown, "skipped", (problem,)), real(path), path))
    return DoctorReport(settle(skills), tuple(memory.values()), tuple(empty), tuple(projects))


def _examine_project(project: ProjectRoot) -> Iterator[Found]:
    for source in project.sources:
        for found in examine_source(source):
            # At the root, any other file with frontmatter belongs to the rest of the project.
            if source != project.root or found.file.name.lower() == "skill.md":
                yield replace(found, ordered=False)


def _checked(paths: PathName | Iterable[PathName]) -> list[Path]:
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in given or [""]:
        if not isinstance(path, str | os.PathLike) or not path or {"\n", "\0"} & set(str(path)):
            raise TripDeskError(
                "Give the doctor one or more paths, each a skills folder, a SKILL.md or a memory "
                'file: doctor("skills", "AGENTS.md"). For text, use frontmatter_editor.'
            )
    return [Path(os.path.expanduser(path)) for path in given]  # noqa: PTH111 (never raises)


def _look(path: Path) -> tuple[Finding | None, bool]:
    """What stops us from examining `path`, and whether it is a folder."""
    try:
        return None, stat.S_ISDIR(path.stat().st_mode)
    except OSError as error:
        if not os.path.lexists(path):
            denied = isinstance(error, PermissionError)
            return finding("unreadable" if denied else "not-found", reason=error.strerror), False
        if path.name.lower().endswith(TEXT_SUFFIXES):
            return None, False  # The library has a verdict on a broken link to a file.
        return finding("broken-link", reason=error.strerror), False
