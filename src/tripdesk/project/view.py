"""Exporting an agent as a project, and the report on it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tripdesk.errors import TripDeskError
from tripdesk.inspection.scorecard.split import read_split
from tripdesk.project.files import project_files
from tripdesk.project.writing import write_project
from tripdesk.ui.view import Notice, show


def export_project(
    folder: str | os.PathLike[str],
    settings: Mapping[str, Any],
    files: Mapping[str, Any] | None = None,
) -> Notice:
    """Write the agent to `folder` as a project of its own. A file that you edited is left alone."""
    if not isinstance(folder, str | os.PathLike) or not Path(folder).name:
        raise TripDeskError('Name a folder for the project first, such as "my-desk".')
    project = project_files(read_split(settings, files or {}))
    written = write_project(Path(folder).expanduser(), project)
    message = f"The project is in `{folder}`. Its README says how to test it and run it."
    if written.kept:
        message += (
            " Files marked as kept differ from this export because you changed or made them. "
            "To have one replaced, delete it and export again."
        )
    names = sorted({*written.files, *written.kept})
    listing = "\n".join(name + "  (kept)" * (name in written.kept) for name in names)
    return show(Notice("warn" if written.kept else "good", "Exported.", message, listing))
