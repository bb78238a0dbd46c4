"""Reading and writing a notebook file."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tripdesk.errors import TripDeskError


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise TripDeskError(f"{path} is not a valid notebook: {error}") from None
    return notebook


def as_saved(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
