"""Packing a learner's work into an export, and restoring one. Each says what it did, in lines."""

import io
import json
import os
import zipfile
from pathlib import Path
from typing import BinaryIO

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.paths import SHIPPED, STATE, is_course
from tripdesk.workspace import export_format, files, folder, origins, progress, redaction

_CACHES = {STATE, ".gitignore", *export_format.CLUTTER}
# On Binder and JupyterHub the course folder is a checkout. These parts of it are not the learner's.
_PROJECT = {
    *("src", "tests", "docs", "binder", "benchmarks", "jupyter-config", "solutions", "slides"),
    *("dist", "wheelhouse", "README.md", "LICENSE", "pyproject.toml", "requirements.txt"),
    *("launch.py", "hatch_build.py", "scripts", "CHANGELOG.md", folder.DEFAULT.name),
    *(".git", ".gitattributes", ".ci", ".github"),
}
# An old copy of these would not suit newer checks, so they travel only if the learner changed them.
_MATERIAL = ("solutions/", "data/exercises/", "data/quizzes/", "data/lessons.yaml")


def pack(course: Path, learner: str) -> tuple[bytes, list[str]]:
    """The export of `course`, with no key in it."""
    learner = " ".join(learner.split())
    if not 0 < len(learner) <= export_format.LONGEST_NAME:
        raise TripDeskError(f"Give your name, in at most {export_format.LONGEST_NAME} characters.")
    names, left_out = _survey(course)
    _check_limits(course, names)
    above = [place / ".env" for place in course.resolve().parents]
    known = redaction.known_keys(
        [*above, *(course / n for n in left_out if ".env" in Path(n).name)]
    )
    contents = {name: (course / name).read_bytes() for name in names} | {
        export_format.PROGRESS: journal.encode(journal.read(course / export_format.PROGRESS)),
        # Last, so that damage which cuts the zip's table short is noticed.
        export_format.MANIFEST: json.dumps(
            {"version": export_format.VERSION, "name": learner}
        ).encode(),
    }

    packed, notes, buffer = 0, [], io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            clean = redaction.without_keys(content, known)
            if redaction.holds_key(name.encode(), known) or (
                b"\0" in clean and redaction.holds_key(clean, known)
            ):
                notes += [f"Left out {name}, which holds a key."]
                continue
            if clean != content:
                notes += [f"Took a key out of the exported {name}. Your own file still has it."]
            archive.writestr(name, clean)
            packed += name not in (export_format.MANIFEST, export_format.PROGRESS)
    if left_out:
        notes += [f"Left out (hidden files, links, zips, environments): {', '.join(left_out)}"]
    return buffer.getvalue(), [f"Packed {packed} files and the progress of {learner}.", *notes]


def _survey(course: Path) -> tuple[list[str], list[str]]:
    """The learner's files, and what is left out that they might look for."""
    checkout = (course / "src" / "tripdesk").is_dir()
    foreign = {export_format.MANIFEST, *(_PROJECT if checkout else ())}
    known, names, left_out = origins.Origins(course), [], []
    waiting = [path for path in course.iterdir() if path.name not in foreign]
    while waiting:
        path = waiting.pop()
        name = path.relative_to(course).as_posix()
        if name != STATE and (path.parent / origins.FILE).is_file() and path.name == STATE:
            waiting.append(path.parent / origins.FILE)
        if path.name in _CACHES or (path.name.startswith(".") and path.name.endswith("_cache")):
            continue
        unfit = (
            path.is_symlink() or path.suffix.lower() == ".zip" or not export_format.may_travel(name)
        )
        if unfit or (path / "pyvenv.cfg").exists():
            left_out.append(name)
        elif path.is_dir():
            waiting += path.iterdir()
        elif path.is_file() and not (
            name.startswith(_MATERIAL)
            and (checkout or not known.is_edited(name, folder.original_of(course, name)))
        ):
            names.append(name)
    return sorted(names), sorted(left_out)


def _check_limits(course: Path, names: list[str]) -> None:
    """Refuse to make an export that could not be imported."""
    saved = course / export_format.PROGRESS
    recorded = saved.stat().st_size if saved.is_file() else 0
    export_format.check_size(str(saved), recorded, export_format.MOST_PROGRESS_BYTES)
    sizes = {name: (course / name).stat().st_size for name in names}
    # A megabyte is kept back for the zip's own tables.
    if (
        sum(sizes.values()) + recorded > export_format.MOST_BYTES - 10**6
        or len(names) > export_format.MOST_FILES - 2
    ):
        raise TripDeskError(
            f"{course} holds {len(names):,} files of {sum(sizes.values()):,} bytes. The limit is "
            f"{export_format.MOST_FILES:,} files and {export_format.MOST_BYTES // 10**6} MB, "
            f"so move some out. The largest is {max(sizes, key=sizes.__getitem__)}."
        )


def restore(source: Path | BinaryIO, label: str, course: Path) -> list[str]:
    """Put an export's files into `course`, made if need be, and merge its progress.

    Everything is read and checked before anything is written.
    """
    export = export_format.read_export(source, label)
    clash = files.first_clash(export.files)
    for name in export.files:
        _check_place(course, name, name == clash, label)
    new_records = progress.missing(course / "notebooks", export.records)
    if not is_course(course):
        folder.init(course)
    known, notes = origins.Origins(course), []
    taken = {course / name for name in export.files}
    for name, content in export.files.items():
        path = course / name
        if path.exists():
            if path.read_bytes() == content:
                continue
            if known.is_edited(name, folder.original_of(course, name)):
                kept = files.keep_copy(path, "before-import", taken)
                notes += [f"Kept your {name} as {kept.name}."]
        files.put(path, content)
    if new_records:
        journal.write(course / export_format.PROGRESS, new_records)
    return [
        f"Restored {len(export.files)} files of {export.learner}, "
        f"and added {len(new_records)} records of progress.",
        *notes,
    ]


def _check_place(course: Path, name: str, clash: bool, label: str) -> None:
    try:
        os.fsencode(path := course / name)
    except UnicodeEncodeError:
        raise TripDeskError(
            f"{label} holds {name!r}, which this locale cannot spell. Set PYTHONUTF8=1."
        ) from None
    if not files.stays_inside(course, name):
        raise TripDeskError(f"{label} holds {name!r}, which a link leads outside {course}.")
    above = [parent.as_posix() for parent in Path(name).parents]
    roots = [course] if is_course(course) else [course, SHIPPED]  # A new course is filled first.
    clash |= any((r / name).is_dir() or any((r / p).is_file() for p in above) for r in roots)
    if clash:
        raise TripDeskError(f"{label} holds {name!r}, and a file and a folder would share a name.")
    nearest = next(parent for parent in path.absolute().parents if parent.exists())
    if not os.access(nearest, os.W_OK):
        raise TripDeskError(f"{nearest} cannot be written to. Import into another folder.")
