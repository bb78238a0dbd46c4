"""The real runs that the course ships, in `data/runs/`. scripts/record_runs.py made them."""

import re
from pathlib import Path

from tripdesk.errors import TripDeskError
from tripdesk.inspection.xray.saved_runs import load_runs
from tripdesk.inspection.xray.view import XRay
from tripdesk.paths import SHIPPED

FOLDER = SHIPPED / "data" / "runs"


def path_of(task_set: str, design: str) -> Path:
    return FOLDER / task_set / f"{re.sub(r'[^a-z]+', '-', design)}.json"


def recorded_runs(task_set: str, design: str) -> list[XRay]:
    """What a small language model did on each task, as in `recorded_runs("plans", "memory")`."""
    known = sorted(FOLDER.glob("*/*.json"))
    if (path := path_of(str(task_set), str(design))) not in known:
        choices = ", ".join(f"({file.parent.name!r}, {file.stem!r})" for file in known)
        raise TripDeskError(f"No runs were recorded under that name. Choose one of: {choices}.")
    return load_runs(path)
