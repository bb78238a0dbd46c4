"""A digest of each file as Trip Desk wrote it, by which a learner's edit is recognised."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tripdesk import journal
from tripdesk.paths import STATE

FILE = f"{STATE}/origins.jsonl"
OLD_PROJECT_FILE = ".exported.json"
"""Where version 0.1 kept the digests of an exported project."""


def digest(content: bytes) -> str:
    """The same for two files with the same text, and for two notebooks with the same cells."""
    if cells := _cells(content):
        sources = [[cell["cell_type"], cell["source"]] for cell in cells if cell["source"]]
        content = json.dumps(sources).encode()
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def has_outputs(content: bytes) -> bool:
    return any(cell.get("outputs") for cell in _cells(content))


def _cells(content: bytes) -> list[dict[str, Any]]:
    """A notebook's cells, each with its source as one string. Any other file has none."""
    try:
        notebook = json.loads(content) if b'"nbformat"' in content else {}
        return [
            {**cell, "cell_type": cell["cell_type"], "source": "".join(cell["source"]).rstrip()}
            for cell in notebook["cells"]
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        return []


@cache
def released() -> dict[str, str]:
    """The digests of version 0.1's files. Its exports had none, and its folders none of cells."""
    return dict(json.loads(Path(__file__).with_name("digests-0.1.json").read_bytes()))


class Origins:
    """The record of a course folder, or of an exported project."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.digests: dict[str, str] = {}
        with contextlib.suppress(OSError, ValueError, TypeError):
            self.digests.update(json.loads((folder / OLD_PROJECT_FILE).read_bytes()))
        if (path := folder / FILE).is_file():
            records = journal.decode(path.read_bytes(), str(path))
            self.digests |= {str(each.get("file")): str(each.get("sha256")) for each in records}

    def is_edited(self, name: str, original: bytes | None) -> bool:
        """Whether the file differs from what was written, and from today's `original`."""
        if not (path := self.folder / name).is_file() or (content := path.read_bytes()) == original:
            return False
        unedited = {self.digests.get(name), released().get(name)}
        if original is not None:
            unedited.add(digest(original))
        return digest(content) not in unedited

    def note(self, digests: Mapping[str, str]) -> None:
        records = [
            {"version": journal.VERSION, "file": name, "sha256": sha256}
            for name, sha256 in digests.items()
            if self.digests.get(name) != sha256
        ]
        if records and os.access(self.folder, os.W_OK):
            journal.write(self.folder / FILE, records)
        self.digests |= digests
