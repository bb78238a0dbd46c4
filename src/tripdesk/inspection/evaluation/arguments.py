"""Checking the arguments of `evaluate`, before any model is called."""

from collections.abc import Iterable, Mapping
from inspect import iscoroutinefunction
from os import PathLike
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import Runnable

from tripdesk.errors import TripDeskError
from tripdesk.files import is_safe
from tripdesk.inspection.evaluation.results import Criterion
from tripdesk.inspection.evaluation.running import Task
from tripdesk.inspection.xray.run import Run

ONLY_DESIGN = "runs"


def designs(given: Any) -> tuple[dict[str, list[Run]], dict[str, Any]]:
    """The runs that each design has already, and the designs that must be run."""
    recorded: dict[str, list[Run]] = {}
    runnable = {}
    for key, design in (given if isinstance(given, Mapping) else {ONLY_DESIGN: given}).items():
        name = str(key)
        if (callable(design) or isinstance(design, Runnable)) and not isinstance(
            design, BaseChatModel
        ):
            recorded[name], runnable[name] = [], design
        else:
            recorded[name] = list(design) if isinstance(design, Iterable) else [design]
            if not all(isinstance(run, Run) for run in recorded[name]):
                raise TripDeskError(
                    "A design is an agent, a function of a task, or a list of runs from `xray` or "
                    '`load_run`. Give several designs as a dictionary: {"old": ..., "new": ...}.'
                )
    if not runnable and not any(recorded.values()):
        raise TripDeskError("There are no runs to evaluate.")
    return recorded, runnable


def criteria(given: Any) -> dict[str, Criterion]:
    if isinstance(given, Mapping):
        named = [(str(name), criterion) for name, criterion in given.items()]
    else:
        listed = given if isinstance(given, Iterable) else [given]
        named = [(getattr(criterion, "__name__", "criterion"), criterion) for criterion in listed]
    if not named or not all(callable(criterion) for _, criterion in named):
        raise TripDeskError(
            "Give `criteria` as a list of functions, each from a run to True or False. "
            "Tasks go in `tasks=`."
        )
    if any(map(iscoroutinefunction, dict(named).values())):
        raise TripDeskError("A criterion must be a plain function, not an `async` one.")
    if len(dict(named)) < len(named):
        raise TripDeskError(
            "Two criteria have the same name. Give them as a dictionary, such as "
            '{"is short": lambda run: len(run.reply) < 500}.'
        )
    return dict(named)


def tasks(given: Any, *, needed: bool) -> list[Task]:
    if not needed:
        if given is not None:
            raise TripDeskError("`tasks` are for an agent to run, and you gave only finished runs.")
        return []
    is_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    listed = list(given) if is_list else []
    if not listed or not all(isinstance(task, str | Mapping) for task in listed):
        raise TripDeskError(
            'An agent needs a list of tasks, such as tasks=["Plan a day in Paris."].'
        )
    return listed


def check_options(runnable: Mapping[str, Any], inputs: Any, max_calls: Any) -> None:
    if not isinstance(max_calls, int) or max_calls < 1:
        raise TripDeskError("`max_calls` must be a whole number, 1 or more.")
    if inputs is None:
        return
    if not isinstance(inputs, Mapping):
        raise TripDeskError('`inputs` must be a dictionary, such as {"files": files}.')
    if not any(isinstance(design, Runnable) for design in runnable.values()):
        raise TripDeskError("`inputs` is added to an agent's input, and no design is an agent.")


def new_folder(save_to: str | PathLike[str], runnable: Iterable[str]) -> Path:
    """Runs of an earlier design must neither be overwritten nor be mixed with these."""
    folder = Path(save_to).expanduser().resolve()
    for name in runnable:
        if "/" in name or not is_safe(name):
            raise TripDeskError(f"{name!r} cannot be a folder's name. Rename that design.")
        if any((folder / name).glob("*.json")):
            raise TripDeskError(
                f"{Path(save_to, name)} already holds runs. Read them with `load_runs`, "
                "or give `save_to` a new folder."
            )
    return folder
