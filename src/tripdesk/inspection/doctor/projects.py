"""Find the skills sources and memory files in a project, when the doctor is given its root."""

import os
from dataclasses import dataclass
from pathlib import Path

from tripdesk.inspection.doctor.disk import SKILL_FILE, real
from tripdesk.inspection.doctor.misplaced import EXAMPLE_FOLDERS, MAX_DEPTH, TOOL_FOLDERS

MEMORY_FILE = "AGENTS.md"
_SIGNS = (MEMORY_FILE, "CLAUDE.md", ".git", "pyproject.toml", "langgraph.json", "agent.py")


@dataclass(frozen=True)
class ProjectRoot:
    root: Path
    sources: tuple[Path, ...]
    memory: tuple[Path, ...]


def find_project(folder: Path) -> ProjectRoot | None:
    """What `folder` holds, or None if it is one skills source and not a project's root."""
    skills, memory = _search(folder)
    parents = dict.fromkeys(skill.parent if skill != folder else folder for skill in skills)
    named = [p for p in parents if "skills" in p.relative_to(folder).as_posix().lower()]
    has_sign = any(os.path.lexists(folder / sign) for sign in _SIGNS)
    if not has_sign and (not named or "skills" in real(folder).name.lower()):
        return None
    # A skill in a folder below a source is too deep, and makes no source of its own.
    inner = dict.fromkeys(named) if folder in parents else parents
    sources = [source for source in inner if not any(up in inner for up in source.parents)]
    return ProjectRoot(folder, (*sources, *({folder} & parents.keys())), tuple(memory))


def _search(root: Path) -> tuple[list[Path], list[Path]]:
    """The folders that hold a skill, and the memory files."""
    skills, memory = [], []
    for name, folders, files in os.walk(root):
        folder = Path(name)
        is_skill = SKILL_FILE.lower() in map(str.lower, files)
        if "pyvenv.cfg" in files or len(folder.relative_to(root).parts) >= MAX_DEPTH:
            folders.clear()
        left_out = TOOL_FOLDERS | EXAMPLE_FOLDERS if is_skill else TOOL_FOLDERS
        folders[:] = sorted(set(folders) - left_out)
        if is_skill:
            skills.append(folder)
        if MEMORY_FILE in files:
            memory.append(folder / MEMORY_FILE)
        # The walk does not follow links, and people link skills into a source.
        links = (folder / each for each in folders if os.path.islink(folder / each))  # noqa: PTH114
        skills += [link for link in links if os.path.lexists(link / SKILL_FILE)]
    return skills, memory
