"""Deciding which submissions are one person's, so that each learner is counted once."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tripdesk.errors import TripDeskError
from tripdesk.teaching.submissions import Submission, find_submissions
from tripdesk.workspace.learner import Learner, name_words, same_name
from tripdesk.workspace.progress import Progress, summarise


@dataclass(frozen=True)
class Member:
    name: str
    progress: Progress

    def is_stuck(self, exercise: str) -> bool:
        """Tried, and not passed."""
        return (
            exercise in self.progress.diagnoses and exercise not in self.progress.passed_exercises
        )


@dataclass(frozen=True)
class Roster:
    learners: list[Member]
    problems: list[str]
    """What was left out, and why."""
    merged: list[str]
    """Each person who was found in several submissions, with their paths."""


@dataclass(frozen=True, eq=False)
class _Summary:
    """The records are not kept, so that a large class needs little memory."""

    submission: Submission
    who: Learner
    started: str
    """The time of the first record, to the microsecond. Empty if there is none."""
    size: int
    progress: Progress


def gather(paths: Iterable[Path]) -> Roster:
    problems: list[str] = []
    summaries = []
    for submission in find_submissions(paths, problems):
        try:
            who, records, damaged = submission.read()
        except (TripDeskError, OSError) as error:
            problems.append(str(error))
            continue
        if damaged:
            lines = ", ".join(map(str, damaged[:10]))
            problems.append(f"{submission.path}: damaged progress was skipped, on line {lines}.")
        started = min((str(record.get("at")) for record in records), default="")
        summaries.append(_Summary(submission, who, started, len(records), summarise(records)))
    people = _by_person(summaries)
    namesakes = Counter(name_words(person[0].who.name) for person in people)
    learners, merged = [], []
    for person in people:
        name = person[0].who.name
        if namesakes[name_words(name)] > 1 and name_words(name):
            name += f" ({person[0].submission.path})"
        learners.append(Member(name, _all_progress(person)))
        if len(person) > 1:
            sources = (f"{each.submission.path} ({each.who.name})" for each in person)
            merged.append(f"{name}: {', '.join(sources)}")
    return Roster(sorted(learners, key=lambda each: each.name.casefold()), problems, merged)


def _by_person(summaries: list[_Summary]) -> list[list[_Summary]]:
    """The submissions of each person. The first is the export with the most work in it."""
    person = {each: [each] for each in summaries}

    def join(one: _Summary, other: _Summary) -> None:
        both = person[one] + person[other]
        # Two working folders are two accounts, even if one imported the other's export.
        if person[one] is not person[other] and sum(not s.submission.is_export for s in both) < 2:
            person.update(dict.fromkeys(both, both))

    by_id: dict[str, _Summary] = {}
    by_start: defaultdict[str, list[_Summary]] = defaultdict(list)
    by_name: dict[frozenset[str], _Summary] = {}
    for each in sorted(summaries, key=lambda each: -each.size):
        for one_id in each.who.ids:
            join(each, by_id.setdefault(one_id, each))
        # A version 1 export has no id, and neither has a folder before its first export.
        for other in by_start[each.started] if each.started else ():
            unnamed = not (each.submission.is_export and other.submission.is_export)
            if unnamed or same_name(each.who.name, other.who.name):
                join(each, other)
        by_start[each.started].append(each)
        # An export with no work in it has only its name to go by.
        namesake = by_name.setdefault(name_words(each.who.name), each)
        if not each.size and len(person[each]) == 1 and name_words(each.who.name):
            join(each, namesake)
    groups = {id(group): group for group in person.values()}.values()
    return [sorted(g, key=lambda s: (not s.submission.is_export, -s.size)) for g in groups]


def _all_progress(person: list[_Summary]) -> Progress:
    if len(person) == 1:
        return person[0].progress
    records = (record for each in person for record in each.submission.read()[1])
    return summarise({json.dumps(record, sort_keys=True): record for record in records}.values())
