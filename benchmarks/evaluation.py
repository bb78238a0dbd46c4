"""`evaluate`, `run.save` and `load_runs`, on models that take no time."""

import tempfile
from pathlib import Path

from benchmarks.timing import Row, race
from tripdesk import PracticeModel, evaluate, load_runs, recorded_runs
from tripdesk.inspection.xray.saved_runs import save_runs
from tripdesk.lessons.evaluation.criteria import day_format, price_format, total_line
from tripdesk.lessons.evaluation.designs import designs

CRITERIA = [day_format, price_format, total_line]
TASKS = ["Plan two days in Paris, sights only."] * 20


def measure() -> list[Row]:
    planner, runs = designs("plans")["memory"].on(PracticeModel()), recorded_runs("plans", "memory")

    def bare() -> object:
        return list(map(planner, TASKS))

    def drawn(times: int) -> object:
        return evaluate({"a": runs * times, "b": runs * times}, CRITERIA).html()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "runs.json")
        return [
            race(
                "`evaluate` on 20 tasks, drawn, against invoking the agent",
                lambda: evaluate(planner, CRITERIA, tasks=TASKS).html(),
                bare,
            ),
            race("saving 21 runs, against making 20", lambda: save_runs(runs, path), bare),
            race("loading 21 runs, against making 20", lambda: load_runs(path), bare),
            race("`evaluate` on 4,200 runs, against 420", lambda: drawn(100), lambda: drawn(10)),
        ]
