"""Runs of several designs, each judged by the same criteria."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tripdesk.errors import TripDeskError
from tripdesk.inspection.evaluation.rates import Difference, Rate
from tripdesk.inspection.xray.run import Run
from tripdesk.text import error_line

Criterion = Callable[[Run], object]


@dataclass(frozen=True)
class Judged:
    run: Run
    passed: dict[str, bool]
    """By criterion. One that raised an exception is in `raised` instead."""
    raised: dict[str, str]

    @property
    def failed(self) -> list[str]:
        return [name for name, passed in self.passed.items() if not passed]


@dataclass(eq=False, repr=False)
class Results:
    """Methods take a criterion or its name, and a design's name if there are several."""

    criteria: Mapping[str, Criterion]
    judged: dict[str, list[Judged]] = field(default_factory=dict)

    def add(self, design: str, run: Run) -> None:
        judged = Judged(run, {}, {})
        for name, criterion in self.criteria.items():
            try:
                judged.passed[name] = bool(criterion(run))
            except AssertionError:
                judged.passed[name] = False
            except Exception as error:  # A bug in a criterion must not lose runs that cost money.
                judged.raised[name] = error_line(error)
        self.judged[design].append(judged)

    @property
    def runs(self) -> dict[str, list[Run]]:
        """By design. Give this to `evaluate` to try other criteria without calling a model."""
        return {design: [one.run for one in judged] for design, judged in self.judged.items()}

    def rate(self, criterion: Criterion | str, design: str | None = None) -> Rate:
        verdicts = [passed for _, passed in self._verdicts(criterion, design)]
        return Rate(sum(verdicts), len(verdicts))

    def failures(self, criterion: Criterion | str, design: str | None = None) -> list[Run]:
        return [run for run, passed in self._verdicts(criterion, design) if not passed]

    def difference(self, criterion: Criterion | str, first: str, second: str) -> Difference | None:
        """Over the tasks that both designs were given. None if they share no task."""
        before, after = (self._by_task(criterion, design) for design in (first, second))
        changes = [after[task] - before[task] for task in before.keys() & after.keys()]
        if not changes:
            return None
        return Difference(sum(c > 0 for c in changes), sum(c < 0 for c in changes))

    def _by_task(self, criterion: Criterion | str, design: str) -> dict[str, float]:
        """Each task's pass rate. A task that was run many times is still only one task."""
        verdicts = self._verdicts(criterion, design)
        tried = Counter(run.task for run, _ in verdicts)
        passed = Counter(run.task for run, passed in verdicts if passed)
        return {task: passed[task] / times for task, times in tried.items()}

    def _verdicts(self, criterion: Criterion | str, design: str | None) -> list[tuple[Run, bool]]:
        name = next((n for n, known in self.criteria.items() if criterion in (n, known)), None)
        if name is None:
            raise TripDeskError(f"Name one of the criteria: {', '.join(self.criteria)}.")
        if design is None and len(self.judged) == 1:
            (design,) = self.judged
        if design not in self.judged:
            raise TripDeskError(f"Name one of the designs: {', '.join(map(repr, self.judged))}.")
        return [(one.run, one.passed[name]) for one in self.judged[design] if name in one.passed]
