"""Packing what a learner made or changed into an export."""

import io
import os
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.paths import STATE, is_course
from tripdesk.redaction import REMOVED, Redactor, env_files_above
from tripdesk.text import counted
from tripdesk.workspace import checkout, export_format, folder, learner, origins, progress
from tripdesk.workspace.export_format import MANIFEST, PROGRESS
from tripdesk.workspace.file_redaction import remove_secrets

_BUILT = {"dist", "site", "slides", "wheelhouse"}


@dataclass(frozen=True)
class Selection:
    names: list[str] = field(default_factory=list)
    origins: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """The reason, by name."""


def pack(course: Path, name: str | None) -> tuple[bytes, list[str]]:
    """The export of `course`, and the lines that say what it holds."""
    before, who = learner.of_course(course), learner.for_export(course, name)
    originals = folder.originals_of(course)
    chosen = _select(course, originals)
    _check_limits(course, chosen.names)
    contents = {name: (course / name).read_bytes() for name in chosen.names}
    contents[PROGRESS] = journal.encode(journal.read(course / PROGRESS))
    env_files = [course / name for name in chosen.left_out if ".env" in Path(name).name]
    redactor = Redactor([*env_files_above(course), *env_files], _course_text(course, originals))
    contents, removals = remove_secrets(contents, redactor)

    manifest = export_format.Manifest(
        version=export_format.VERSION,
        name=redactor.clean(who.name),
        ids=sorted(who.ids),
        origins=chosen.origins,
    )
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
        # Last, so that damage which cuts the zip's table short is noticed.
        archive.writestr(MANIFEST, manifest.model_dump_json())
    learner.remember(course, who)

    lines = [f"Packed {counted(len(contents) - 1, 'file')} and the progress of {who.name}."]
    if before.ids & who.ids and not learner.same_name(before.name, who.name):
        lines += [
            f"This folder was last exported by {before.name}, and a report counts both names as "
            "one learner. Another person needs a folder of their own: tripdesk init FOLDER"
        ]
    if removals:
        lines += [
            f"Secrets were found. The export has {REMOVED} in their place, and your own files "
            "are unchanged. A scanner can miss some, so look before you share it.",
            *removals,
        ]
    for reason in dict.fromkeys(chosen.left_out.values()):
        names = sorted(name for name, why in chosen.left_out.items() if why == reason)
        lines += [redactor.clean(f"Left out ({reason}): {', '.join(names)}")]
    return buffer.getvalue(), [*lines, *filter(None, [progress.new_damage(course / "notebooks")])]


def is_earlier_export(path: Path, course: Path, who: learner.Learner) -> bool:
    """Whether the file is this learner's export, of work that `course` has too."""
    old = export_format.read_export(path, str(path), files=False)
    lacking = progress.missing(course / "notebooks", old.records)  # Version 1 has no ids.
    return (
        learner.same_name(old.learner.name, who.name)
        and old.learner.ids <= who.ids
        and (bool(old.learner.ids) or (bool(old.records) and not lacking))
    )


def _select(course: Path, originals: dict[str, bytes]) -> Selection:
    """Every file that is not the course's own as it came, and each lesson that was run."""
    known, chosen, waiting = origins.Origins(course), Selection(), list(course.iterdir())
    while waiting:
        path = waiting.pop()
        name = path.relative_to(course).as_posix()
        if name in (MANIFEST, PROGRESS, STATE, ".git") or export_format.is_clutter(name):
            continue
        if reason := _why_left_out(course, name, originals):
            chosen.left_out[name] = reason
        elif path.is_dir():
            waiting += path.iterdir()
        elif not path.is_file():
            continue
        elif path.stat().st_size > export_format.MOST_BYTES:
            chosen.names.append(name)  # To be refused by name, and never read.
        elif known.is_edited(name, originals.get(name)):
            chosen.names.append(name)
            if name in originals:
                chosen.origins[name] = known.digests.get(name) or origins.digest(originals[name])
        elif name.startswith("notebooks/") and origins.has_outputs(content := path.read_bytes()):
            chosen.names.append(name)
            chosen.origins[name] = origins.digest(content)
    chosen.names.sort()
    return chosen


def _why_left_out(course: Path, name: str, originals: dict[str, bytes]) -> str:
    path = course / name
    if path.is_symlink():
        return "links"
    if not os.access(path, os.R_OK):
        return "not readable"
    if path.is_file() and name in originals and path.read_bytes() == originals[name]:
        return ""
    if path.name == "node_modules" or (path / "pyvenv.cfg").exists():
        return "installed packages"
    if not export_format.may_travel(name):
        return "hidden" if path.name.startswith(".") else "names that some systems refuse"
    if path.suffix.lower() == ".zip":
        return "zips, which are not searched for secrets"
    if is_course(path):
        return "other course folders, to export by themselves"
    if checkout.is_checkout(course) and name in _BUILT:
        return "made by a build"
    if name == checkout.PACKAGE and f"{name}/__init__.py" not in originals:
        return "Trip Desk's own code, as this folder has no git history to compare it with"
    return ""


def _course_text(course: Path, originals: dict[str, bytes]) -> str:
    """Text that Trip Desk published, in which nothing is a secret."""
    texts = [text for name, text in originals.items() if name.startswith(("solutions/", "data/"))]
    if not texts:  # The solutions may have been edited, so trust a line only if its lesson agrees.
        for name, text in originals.items():
            if (course / name).is_file():
                texts += set(text.splitlines()) & set((course / name).read_bytes().splitlines())
    return b"\n".join(texts).decode("utf-8", "replace")


def _check_limits(course: Path, names: list[str]) -> None:
    """Refuse to make an export that could not be imported."""
    saved = course / PROGRESS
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
