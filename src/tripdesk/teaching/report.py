"""What a class report counts: who is stuck, the commonest mistakes, and the missed questions."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tripdesk.teaching.roster import Member


@dataclass(frozen=True)
class Missed:
    id: str
    missed: int
    tried: int
    commonest: str


def stuck(learners: list[Member], exercises: Iterable[str]) -> dict[str, list[Member]]:
    """Who is stuck on each exercise, with the most crowded exercise first."""
    found = {id: [learner for learner in learners if learner.is_stuck(id)] for id in exercises}
    return dict(sorted(((id, who) for id, who in found.items() if who), key=lambda x: -len(x[1])))


def diagnoses(learners: list[Member], exercises: Iterable[str]) -> list[tuple[str, str, int]]:
    """Each exercise and diagnosis, with how many learners met it, commonest first."""
    met = Counter(
        (id, diagnosis)
        for id in exercises
        for learner in learners
        for diagnosis in dict.fromkeys(learner.progress.diagnoses.get(id, ()))
    )
    return [(id, diagnosis, count) for (id, diagnosis), count in met.most_common()]


def missed(learners: list[Member], questions: Iterable[str]) -> list[Missed]:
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
