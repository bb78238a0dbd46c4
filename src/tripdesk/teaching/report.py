"""A class's progress, gathered from exports and course folders. None of their code is run."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.workspace import export_format
from tripdesk.workspace.progress import Progress, summarise

DEEPEST = 2  # As in homes/NAME/course.


@dataclass(frozen=True)
class Learner:
    name: str
    progress: Progress

    def is_stuck(self, exercise: str) -> bool:
        """Tried, and not passed."""
        return (
            exercise in self.progress.diagnoses and exercise not in self.progress.passed_exercises
        )


@dataclass(frozen=True)
class Group:
    learners: list[Learner]
    problems: list[str]
    """Why each source that could not be read was left out."""


@dataclass(frozen=True)
class Missed:
    id: str
    missed: int
    tried: int
    commonest: str


def gather(paths: Iterable[Path]) -> Group:
    sources: dict[Path, Path] = {}
    problems: list[str] = []
    for path in paths:
        found = list(_sources(path, DEEPEST, problems))
        problems += [] if found else [f"{path} holds no export and no course folder."]
        sources |= {source.resolve(): source for source in found}
    folder_names = _folder_names([place for place in sources if place.is_dir()])
    # Two exports are one person's if they share a name and a first record.
    # Only summaries are kept, so a large class costs little memory, and a repeat is read again.
    people: dict[tuple[str, str], tuple[list[Path], Progress]] = {}
    for place, source in sources.items():
        try:
            name, records = _read(source, folder_names.get(place))
            person = name, min((str(record.get("at")) for record in records), default="")
            earlier = people[person][0] if records and person in people else []
            if earlier:
                seen = [r for old in earlier for r in _read(old, folder_names.get(old))[1]]
                records = list({json.dumps(r, sort_keys=True): r for r in seen + records}.values())
        except (TripDeskError, OSError) as error:
            problems.append(str(error))
            continue
        people[person] = [*earlier, place], summarise(records)
    namesakes = Counter(name for name, _ in people)
    learners = [
        Learner(f"{name} ({sources[places[-1]]})" if namesakes[name] > 1 else name, progress)
        for (name, _), (places, progress) in people.items()
    ]
    return Group(sorted(learners, key=lambda learner: learner.name.casefold()), problems)


def _sources(path: Path, depth: int, problems: list[str]) -> Iterator[Path]:
    try:
        if not path.is_dir() or (path / "notebooks").is_dir():
            yield path
        elif depth:
            for child in sorted(path.iterdir()):
                if not child.name.startswith(".") and (
                    child.suffix.lower() == ".zip" or child.is_dir()
                ):
                    yield from _sources(child, depth - 1, problems)
    except OSError as error:
        problems.append(str(error))


def _folder_names(folders: list[Path]) -> dict[Path, str]:
    """Name each folder by the part of its path that the others do not share."""
    if len(folders) < 2:
        return {folder: folder.name for folder in folders}
    start = _shared(folder.parts for folder in folders)
    end = _shared(folder.parts[start:][::-1] for folder in folders)
    return {f: "/".join(f.parts[start : len(f.parts) - end]) or f.name for f in folders}


def _shared(paths: Iterable[tuple[str, ...]]) -> int:
    """How many parts all of `paths` begin with."""
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False))))


def _read(source: Path, folder_name: str | None) -> tuple[str, list[journal.Record]]:
    if folder_name is None:
        export = export_format.read_export(source, str(source), files=False)
        return export.learner.name or source.stem, export.records
    manifest = _contents(source / export_format.MANIFEST)  # Some browsers unpack a download.
    name = export_format.read_manifest(manifest, str(source)).name if manifest else folder_name
    saved = source / export_format.PROGRESS
    if manifest and not saved.exists():
        raise export_format.no_progress(str(source))
    return name, journal.decode(_contents(saved), str(saved))


def _contents(path: Path) -> bytes:
    if not path.is_file():
        return b""
    export_format.check_size(str(path), path.stat().st_size, export_format.MOST_PROGRESS_BYTES)
    return path.read_bytes()


def stuck(learners: list[Learner], exercises: Iterable[str]) -> dict[str, list[Learner]]:
    """Who is stuck on each exercise, with the most crowded exercise first."""
    found = {id: [learner for learner in learners if learner.is_stuck(id)] for id in exercises}
    return dict(sorted(((id, who) for id, who in found.items() if who), key=lambda x: -len(x[1])))


def diagnoses(learners: list[Learner], exercises: Iterable[str]) -> list[tuple[str, str, int]]:
    """Each exercise and diagnosis, with how many learners met it, commonest first."""
    met = Counter(
        (id, diagnosis)
        for id in exercises
        for learner in learners
        for diagnosis in dict.fromkeys(learner.progress.diagnoses.get(id, ()))
    )
    return [(id, diagnosis, count) for (id, diagnosis), count in met.most_common()]


def missed(learners: list[Learner], questions: Iterable[str]) -> list[Missed]:
    """The questions that learners got wrong at their first try, most missed first."""
    first: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tried: Counter[str] = Counter()
    for learner in learners:
        tried.update(learner.progress.passed_questions | learner.progress.wrong_answers.keys())
        for id, answers in learner.progress.wrong_answers.items():
            first[id][answers[0]] += 1
    found = [
        Missed(id, first[id].total(), tried[id], first[id].most_common(1)[0][0])
        for id in questions
        if id in first
    ]
    return sorted(found, key=lambda question: -question.missed)
