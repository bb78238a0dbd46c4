"""`evaluate`: pass rates side by side, and the transcript of each run that failed."""

import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any

from tripdesk.errors import TripDeskError
from tripdesk.inspection.evaluation import arguments
from tripdesk.inspection.evaluation.rates import Difference
from tripdesk.inspection.evaluation.results import Criterion, Results
from tripdesk.inspection.evaluation.running import Task, run_task
from tripdesk.inspection.evaluation.transcripts import transcript
from tripdesk.inspection.xray.run import Run
from tripdesk.models.hosted.failures import FinalRefusal
from tripdesk.text import counted, error_line
from tripdesk.ui import view

MOST_ERRORS_IN_A_ROW = 3
REPORT_SECONDS = 30


@dataclass(frozen=True)
class _Job:
    design: str
    number: int
    make: Callable[[], Run]


@dataclass(eq=False, repr=False)
class Evaluation(Results, view.View):
    save_to: Path | None = None
    waiting: deque[_Job] = field(default_factory=deque)
    errors: dict[_Job, str] = field(default_factory=dict)
    stopped: str = ""
    """Why some runs were not made, if any were not."""

    def resume(self) -> "Evaluation":
        """Make the runs that are missing, including those that ended with an error."""
        self.waiting.extendleft(reversed(self.errors))
        self.errors, self.stopped, in_a_row = {}, "", 0
        last_report = monotonic()
        try:
            while self.waiting and in_a_row < MOST_ERRORS_IN_A_ROW:
                if monotonic() - last_report > REPORT_SECONDS:
                    left, last_report = counted(len(self.waiting), "run"), monotonic()
                    print(f"{left} to go. If you interrupt, the others are kept.", file=sys.stderr)
                in_a_row = 0 if self._make_next() else in_a_row + 1
            if self.waiting:
                self.stopped = f"Stopped after {in_a_row} errors in a row."
        except KeyboardInterrupt:
            self.stopped = "Interrupted."
        except TripDeskError as error:
            self.stopped = str(error)
        return self

    def _make_next(self) -> bool:
        job = self.waiting[0]
        try:
            run = job.make()
        except FinalRefusal:
            raise
        except Exception as error:
            self.errors[self.waiting.popleft()] = error_line(error)
            return False
        self.add(job.design, run)
        self.waiting.popleft()
        if self.save_to:
            run.save(self.save_to / job.design / f"{job.number:05}.json")
        return True

    def origins(self) -> list[str]:
        """The models that made the runs, each with its designs unless it made them all."""
        designs: dict[str, dict[str, None]] = {}
        for design, runs in self.runs.items():
            for run in runs:
                designs.setdefault(run.origin, {})[design] = None
        if len(designs) == 1:
            return list(designs)
        return [f"{origin} for {', '.join(map(repr, names))}" for origin, names in designs.items()]

    def warnings(self) -> Iterator[str]:
        if self.stopped or self.errors:
            missing = counted(len(self.waiting) + len(self.errors), "run")
            advice = f"The rates leave out {missing}. Call `.resume()` on the result to try again."
            yield f"{self.stopped} {advice}".strip()
        errors = Counter((job.design, error) for job, error in self.errors.items())
        for (design, error), times in errors.items():
            yield f"{counted(times, 'run')} of `{design}` ended with {error}"
        for name in self.criteria:
            judged = (one for runs in self.judged.values() for one in runs)
            if raised := [one.raised[name] for one in judged if name in one.raised]:
                left_out = counted(len(raised), "run")
                yield f"`{name}` raised on {left_out}, which its rates leave out. {raised[0]}"

    def against_first(self, criterion: str, design: str) -> Difference | None:
        first = next(iter(self.judged))
        return None if design == first else self.difference(criterion, first, design)

    def html(self) -> str:
        return view.render("evaluation", result=self, transcript=transcript, counted=counted)

    def text(self) -> str:
        lines = [f"Runs by {' and '.join(self.origins()) or 'no model'}.", *self.warnings()]
        lines += ["Runs that passed, with a 95% interval:"]
        width = max(map(len, self.judged))
        for name in self.criteria:
            lines.append(name)
            for design in self.judged:
                against = self.against_first(name, design) or ""
                lines.append(f"  {design:{width}}  {self.rate(name, design)}  {against}".rstrip())
        return "\n".join(lines)


def evaluate(
    designs: Any,
    criteria: Iterable[Criterion] | Mapping[str, Criterion] | Criterion,
    *,
    tasks: Iterable[Task] | None = None,
    inputs: Mapping[str, Any] | None = None,
    max_calls: int = 20,
    save_to: str | PathLike[str] | None = None,
    show: bool = True,
) -> Evaluation:
    """Show how often runs pass each criterion, which is a function from a run to True or False.

    `designs` is one design, or a dictionary of them by name. A design is a list of runs, an agent,
    or a function that takes a task and invokes an agent. The last two are run on each of `tasks`,
    in a new thread, for at most `max_calls` model calls. `inputs`, such as `{"files": files}`, is
    added to an agent's input. Each new run is saved at once in `save_to/<design>/`, if given.

    If it is interrupted, it returns what it has, and `.resume()` makes the other runs.
    """
    recorded, runnable = arguments.designs(designs)
    result = Evaluation(arguments.criteria(criteria), {name: [] for name in recorded})
    to_run = arguments.tasks(tasks, needed=bool(runnable))
    arguments.check_options(runnable, inputs, max_calls)
    result.save_to = None if save_to is None else arguments.new_folder(save_to, runnable)
    for name, runs in recorded.items():
        for run in runs:
            result.add(name, run)
    # Task by task, so that the designs can be compared even if this stops early.
    for number, task in enumerate(to_run, 1):
        for name, design in runnable.items():
            make = partial(run_task, design, task, inputs or {}, max_calls)
            result.waiting.append(_Job(name, number, make))
    if runnable:
        result.resume()
    return view.show(result) if show else result
