"""How well a learner who knows nothing does on the quizzes, by each habit of guessing.

python tests/support/guessing.py [LESSON]...
"""

import math
import re
import sys
from dataclasses import dataclass, field

from tripdesk.course.outline import find_lesson, lessons
from tripdesk.quizzes.marking import shown_options
from tripdesk.quizzes.questions import lesson_questions

NOISE = 2.5
"""In standard deviations, either way: a habit that always loses tells a guesser what to avoid."""
BEST_KNOWN = {"shortest": 2, "longest": 2, 'has ", as ..."': 2}
"""The habits that people try first are held to a tighter limit."""
NOISE_OF_PLACES = 3
"""Wider, since places are shuffled. These habits are many, and no author can change their luck."""


@dataclass
class Score:
    limit: float
    points: float = 0
    chance: float = 0
    variance: float = 0
    questions: int = 0
    wins: list = field(default_factory=list)
    losses: list = field(default_factory=list)

    def add(self, id, kept, among, hit):
        """The habit kept `kept` of `among` answers, and picks one of those at random."""
        if 0 < kept < among:
            self.points += hit / kept
            self.chance += 1 / among
            self.variance += 1 / (kept * among) - 1 / among**2
            self.questions += 1
            (self.wins if hit else self.losses).append(id)

    @property
    def deviations(self):
        return (self.points - self.chance) / math.sqrt(self.variance) if self.variance else 0

    def __str__(self):
        share, chance = (value / max(self.questions, 1) for value in (self.points, self.chance))
        return f"{share:4.0%} against {chance:.0%} on {self.questions}, {self.deviations:+.1f} sd"


def best(measure):
    def habit(texts, question):
        values = [measure(text, question) for text in texts]
        return [n for n, value in enumerate(values) if value == max(values)]

    return habit


def having(pattern):
    return best(lambda text, _: bool(re.search(pattern, text)))


def words(text):
    return set(re.findall(r"\w{4,}", text.lower()))


WORDING = {
    "shortest": best(lambda text, _: -len(text)),
    "longest": best(lambda text, _: len(text)),
    'has ", as ..."': having(r", as\b"),
    "gives any reason": having(r"\b(because|since)\b|, (as|so|for)\b"),
    "has a comma": having(","),
    "has code": having("`"),
    "says always, never, only or all": having(r"(?i)\b(always|never|only|all|every)\b"),
    "echoes the question": best(lambda text, question: len(words(text) & words(question.ask))),
}


def scores(chosen):
    """By habit. A question counts only if the habit narrows its options."""
    found = {}

    def add(name, limit, id, kept, among, right):
        found.setdefault(name, Score(limit)).add(id, len(kept), among, right in kept)

    before = None
    for question in (q for lesson in chosen for q in lesson_questions(lesson).values()):
        options = shown_options(question)
        count, right = len(options), [n for n, option in enumerate(options) if option.right]
        if question.kind == "several":
            for number in range(1, count + 1):
                add(f"several means {number}", NOISE, question.id, [number], count, len(right))
        if question.kind != "one":
            continue
        for name, habit in WORDING.items():
            kept = habit([option.text for option in options], question)
            add(name, BEST_KNOWN.get(name, NOISE), question.id, kept, count, right[0])
        places = {f"place {n + 1}": n for n in range(count)} | {"last place": count - 1}
        if before is not None:
            steps = {"same place again": 0, "next place": 1, "previous place": -1}
            places |= {name: (before + step) % count for name, step in steps.items()}
        for name, place in places.items():
            add(name, NOISE_OF_PLACES, question.id, [place], count, right[0])
        before = right[0]
    return found


if __name__ == "__main__":
    for name, score in scores(list(map(find_lesson, sys.argv[1:])) or lessons()).items():
        line = f"{'!' if abs(score.deviations) > score.limit else ' '} {name:32}{score}"
        if sys.argv[1:] and score.limit <= NOISE and abs(score.deviations) > 1:
            ids = score.wins if score.deviations > 0 else score.losses
            line += f"  {'wins' if score.deviations > 0 else 'loses'} on {', '.join(ids)}"
        if score.questions:
            print(line)
