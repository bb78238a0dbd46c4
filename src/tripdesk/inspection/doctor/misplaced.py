"""Files that were meant as skills, but whose name or place makes the loader pass over them."""

import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tripdesk.inspection.doctor.disk import SKILL_FILE, SUPPORT_FOLDERS
from tripdesk.inspection.doctor.findings import Finding, finding

MAX_DEPTH = 6
TEXT_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".txt")

_NEAR_NAME = re.compile(
    r"(?:.*[ ._-]skill\.md|\W*(?:skil{1,3}s?|sklil|sikll|skiil)"
    r"(?:[ _-]*(?:\(\d+\)|copy|md))?\s*(?:\.(?:md|markdown|mdx|mdown|txt|rtf|docx?|ya?ml))*)[\s.]*",
    re.IGNORECASE,
)
_MEMORY_NAMES = ("agents.md", "claude.md", "memory.md")
TOOL_FOLDERS = {".git", ".ipynb_checkpoints", ".venv", "__MACOSX", "__pycache__", "node_modules"}
EXAMPLE_FOLDERS = {*SUPPORT_FOLDERS, "examples", "templates", "tests"}


def looks_like_skill(path: Path) -> bool:
    """Whether the name is a near miss for `SKILL.md`, or the content is a skill's."""
    name = path.name.lower()
    if name.startswith("._"):  # What macOS leaves beside each file on a foreign disk.
        return False
    if _NEAR_NAME.fullmatch(name):
        return True
    if name in _MEMORY_NAMES or not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return False
    try:
        if is_archive(path):
            with zipfile.ZipFile(path) as archive:
                return any(member.endswith(SKILL_FILE) for member in archive.namelist())
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            head = file.read(4096).lstrip()
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False
    keys = re.findall(r"^(\w+):", head.partition("\n---")[0].lower(), re.MULTILINE)
    return head.startswith("---") and {"name", "description"} <= set(keys)


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".skill")


def candidates(folder: Path, depth: int = 0, in_skill: bool = False) -> Iterator[tuple[Path, int]]:
    """Everything under a source that is, or may hide, a skill; and how many folders down it is."""
    try:
        with os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)
    except OSError:
        if depth <= 1:
            yield folder, depth - 1
        return
    in_skill = in_skill or any(entry.name == SKILL_FILE for entry in entries)
    for entry in entries:
        path = folder / entry.name
        if entry.name == SKILL_FILE:
            yield path, depth
        elif os.path.isdir(entry):  # noqa: PTH112 (never raises)
            examples = in_skill and entry.name in EXAMPLE_FOLDERS
            if examples or entry.name in TOOL_FOLDERS or _leads_back(entry, folder, depth):
                if not depth and os.path.lexists(path / SKILL_FILE):
                    yield path / SKILL_FILE, 1
            elif depth < MAX_DEPTH:
                yield from candidates(path, depth + 1, in_skill)
        elif (
            (not depth and not os.path.exists(entry))  # noqa: PTH110 (never raises)
            or entry.name.lower() == "skill.md"
            or (not in_skill and looks_like_skill(path))
        ):
            yield path, depth


def why_passed_over(path: Path, depth: int) -> list[Finding]:
    """What is wrong with the name and the place of a file that is `depth` folders into a source."""
    if is_archive(path):
        return [finding("archive")]
    found = []
    if path.name != SKILL_FILE and (depth or _NEAR_NAME.fullmatch(path.name)):
        code = "file-name-case" if path.name.lower() == "skill.md" else "file-name"
        found.append(finding(code, name=path.name))
    if depth > 1:
        levels = "one level" if depth == 2 else f"{depth - 1} levels"
        found.append(finding("too-deep", levels=levels, source=path.parent.parent.as_posix()))
    elif not depth and not _NEAR_NAME.fullmatch(path.name):
        found.append(finding("too-shallow", source=path.parent.as_posix()))
    return found


def _leads_back(entry: os.DirEntry[str], folder: Path, depth: int) -> bool:
    """Whether a link could send the search round in circles."""
    return entry.is_symlink() and (
        depth > 0 or folder.resolve().is_relative_to(Path(entry).resolve())
    )
