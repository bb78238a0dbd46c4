"""Finding and reading what a class handed in: exports, and course folders. No code is run."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from tripdesk import journal
from tripdesk.workspace import export_format, learner
from tripdesk.workspace.learner import Learner

DEEPEST = 2  # As in homes/NAME/course.
_OTHER_WORK = {".ipynb", ".7z", ".rar", ".gz", ".tgz", ".tar", ".crdownload", ".download", ".part"}


@dataclass(frozen=True)
class Submission:
    path: Path
    folder_name: str | None
    """What a folder is called in the report. None for a zip."""

    @property
    def is_export(self) -> bool:
        """A zip, or a folder that a zip was unpacked into, as some browsers do by themselves."""
        return self.folder_name is None or (self.path / export_format.MANIFEST).is_file()

    def read(self) -> tuple[Learner, list[journal.Record], list[int]]:
        """Whose it is, its progress, and the numbers of the progress lines that are damaged."""
        label = str(self.path)
        if self.folder_name is None:
            export = export_format.read_export(self.path, label, files=False)
            who = Learner(export.learner.name or self.path.stem, export.learner.ids)
            return who, export.records, export.damaged
        saved = self.path / export_format.PROGRESS
        if not self.is_export:
            who = Learner(self.folder_name, learner.of_course(self.path).ids)
        elif saved.exists():
            manifest = _contents(self.path / export_format.MANIFEST)
            who = export_format.read_manifest(manifest, label).learner
        else:
            raise export_format.no_progress(label)
        return who, *journal.decode_with_damage(_contents(saved), str(saved))


def find_submissions(paths: Iterable[Path], skipped: list[str]) -> list[Submission]:
    """Everything in `paths`, once each. `skipped` is told what was passed over, and why."""
    found: dict[Path, Path] = {}
    for path in paths:
        here = list(_search(path, DEEPEST, skipped))
        if not here:
            skipped.append(f"{path} holds no export and no course folder.")
        found |= {each.resolve(): each for each in here}
    folders = [place for place in found if _is_course(place)]
    names = _folder_names([f for f in folders if not (f / export_format.MANIFEST).is_file()])
    return [
        Submission(path, names.get(place, place.name) if place.is_dir() else None)
        for place, path in found.items()
    ]


def _is_course(path: Path) -> bool:
    return (path / "notebooks").is_dir() or (path / export_format.MANIFEST).is_file()


def _search(path: Path, depth: int, skipped: list[str], in_course: bool = False) -> Iterator[Path]:
    """A course folder is searched too, since a teacher may collect the zips in their own."""
    try:
        if not path.is_dir():
            yield path
            return
        is_course = _is_course(path)
        inside: list[Path] = []
        children = [c for c in sorted(path.iterdir()) if not c.name.startswith((".", "__MACOSX"))]
        for child in children:
            if child.is_dir() and depth:
                inside += _search(child, depth - 1, skipped, in_course or is_course)
            elif child.suffix.lower() == ".zip":
                inside.append(child)
            elif child.suffix.lower() in _OTHER_WORK and not (in_course or is_course):
                skipped.append(f"{child} is not an export. Ask for the zip that Trip Desk makes.")
            elif child.is_dir() and _is_course(child):
                skipped.append(f"{child} is too deep in the folder. Name it as a PATH.")
        # A course that only holds other people's zips is not one more learner.
        if is_course and (not inside or (path / export_format.PROGRESS).exists()):
            yield path
        yield from inside
    except OSError as error:
        skipped.append(str(error))


def _folder_names(folders: list[Path]) -> dict[Path, str]:
    """Name each folder by the part of its path that the others do not share."""
    if len(folders) < 2:
        return {}
    start = _shared(folder.parts for folder in folders)
    end = _shared(folder.parts[start:][::-1] for folder in folders)
    return {f: "/".join(f.parts[start : len(f.parts) - end]) or f.name for f in folders}


def _shared(paths: Iterable[tuple[str, ...]]) -> int:
    """How many parts all of `paths` begin with."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))


def _contents(path: Path) -> bytes:
    if not path.is_file():
        return b""
    export_format.check_size(str(path), path.stat().st_size, export_format.MOST_PROGRESS_BYTES)
    return path.read_bytes()
