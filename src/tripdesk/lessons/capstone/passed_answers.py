"""The pieces of a split that have passed their checks in this kernel."""

from collections.abc import Mapping
from typing import Any

from deepagents.backends.protocol import FileData

from tripdesk.desk import add_costs, search_travel
from tripdesk.inspection.probes import seeded
from tripdesk.inspection.scorecard.original import desk_prompt

_passed: dict[str, tuple[dict[str, Any], dict[str, str]]] = {}


def keep(piece: str, settings: Mapping[str, Any], files: Mapping[str, str]) -> None:
    _passed[piece] = dict(settings), dict(files)


def my_split() -> tuple[dict[str, Any], dict[str, FileData]]:
    """The old planner, with each capstone answer that has passed laid over it.

    Returns the arguments for `create_deep_agent`, and the files to seed.
    """
    settings = {"tools": [search_travel, add_costs], "system_prompt": desk_prompt().text}
    texts: dict[str, str] = {}
    for _, (more_settings, more_texts) in sorted(_passed.items()):
        settings |= more_settings
        texts |= more_texts
    return settings, seeded(texts)
