"""Seconds for a plan on the small local model: `lean` against the default recipe, on one thread.

A server's prompt cache saves it from reading again the start of a request that it has just seen.
That changes the result a great deal, so each case has its own rows. Each plan is made once.
"""

import sys
import time
from dataclasses import dataclass

import psutil

from benchmarks import ROOT
from benchmarks.timing import Row
from tripdesk.inspection.evaluation.running import run_task
from tripdesk.inspection.silence import quietly
from tripdesk.lessons.evaluation.criteria import searched
from tripdesk.lessons.evaluation.designs import designs, tasks

sys.path.append(str(ROOT / "scripts"))

import record_runs
import small_model


@dataclass(frozen=True)
class Cost:
    seconds: float
    server_seconds: float


def cost(server: small_model.Server, design: str, plans: list[str], *, cache: bool) -> Cost:
    """The mean for one of these plans."""
    model = record_runs.client(server, extra_body={"cache_prompt": cache})
    planner, process = designs("plans")[design].on(model), psutil.Process(server.pid)
    start, used = time.perf_counter(), sum(process.cpu_times()[:2])
    for plan in plans:
        run = run_task(planner, plan, {}, record_runs.MAX_CALLS)
        if not (searched(run) and run.reply):
            raise RuntimeError(f"With {design!r}, the model did not do the task:\n{run}")
    seconds, used = time.perf_counter() - start, sum(process.cpu_times()[:2]) - used
    return Cost(seconds / len(plans), used / len(plans))


def measure() -> list[Row]:
    first, *later = tasks("plans")[:6]
    cases = {
        "The first plan, prompt cache on": ([first], True),
        f"Each of the next {len(later)} plans, prompt cache on": (later, True),
        "A plan, prompt cache off": ([first], False),
    }
    small_model.get()
    costs = []
    for design in ("memory, lean", "memory"):
        with small_model.serving() as server, quietly():  # A new server has an empty cache.
            costs.append(
                {n: cost(server, design, plans, cache=on) for n, (plans, on) in cases.items()}
            )
    rows = []
    for name in cases:
        lean, default = (each[name] for each in costs)
        rows.append((name, lean.seconds, default.seconds))
        rows.append(("the server's CPU seconds", lean.server_seconds, default.server_seconds))
    return rows
