"""The capstone answers that have passed their checks, saved beside the learner's progress."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deepagents.backends.protocol import FileData

from tripdesk import journal
from tripdesk.compat.constructors import CLASSES, arguments_of
from tripdesk.desk import add_costs, search_travel
from tripdesk.errors import TripDeskError
from tripdesk.inspection.probes import seeded
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.paths import STATE
from tripdesk.ui.view import notebook_folder

_TOOLS = {"search_travel": search_travel, "add_costs": add_costs}
_in_kernel: dict[tuple[Path, str], dict[str, Any]] = {}
"""Settings that hold something which cannot be saved as data, such as a learner's own function."""


def keep(piece: str, settings: Mapping[str, Any], files: Mapping[str, str]) -> None:
    try:
        saved = _as_data(dict(settings))
    except TypeError:
        saved, _in_kernel[_file(), piece] = None, dict(settings)
    record = {"piece": piece, "settings": saved, "files": dict(files)}
    if not record.items() <= _latest().get(piece, {}).items():
        journal.append(_file(), record)


def my_split() -> tuple[dict[str, Any], dict[str, FileData]]:
    """The old planner, changed by each capstone answer that has passed its check.

    Returns the arguments for `create_deep_agent`, and the files to seed. The answers are saved on
    the disk, so they are still there after the kernel restarts.
    """
    settings = {"tools": list(_TOOLS.values()), "system_prompt": desk_prompt().text}
    texts: dict[str, str] = {}
    for piece, record in sorted(_latest().items()):
        if record["settings"] is not None:
            settings |= _from_data(record["settings"])
        elif (_file(), piece) in _in_kernel:
            settings |= _in_kernel[_file(), piece]
        else:
            raise TripDeskError(
                f"Your answer to `capstone.{piece}` holds code of your own, which could not be "
                "saved. Run that exercise's cell again, so that it passes, and then this one."
            )
        texts |= record["files"]
    return settings, seeded(texts)


def _file() -> Path:
    return notebook_folder() / STATE / "capstone.jsonl"


def _latest() -> dict[str, Any]:
    records: list[Any] = journal.read(_file())
    return {
        each["piece"]: each for each in records if {"piece", "settings", "files"} <= each.keys()
    }


def _as_data(value: Any) -> Any:
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, list | tuple):
        return [_as_data(item) for item in value]
    if isinstance(value, dict):
        return {"dict": {key: _as_data(item) for key, item in value.items()}}
    if any(value is tool for tool in _TOOLS.values()):
        return {"tool": value.__name__}
    if (arguments := arguments_of(value)) is None:
        raise TypeError(type(value))
    return {"class": type(value).__name__} | _as_data(arguments)


def _from_data(data: Any) -> Any:
    match data:
        case list():
            return [_from_data(item) for item in data]
        case {"tool": name}:
            return _TOOLS[name]
        case {"dict": items}:
            values = {key: _from_data(item) for key, item in items.items()}
            return {kind.__name__: kind for kind in CLASSES}.get(data.get("class", ""), dict)(
                **values
            )
    return data
