"""A digest of each file as Trip Desk wrote it, by which a learner's edit is recognised."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from tripdesk import journal
from tripdesk.paths import STATE

FILE = f"{STATE}/origins.jsonl"
OLD_PROJECT_FILE = ".exported.json"
"""Where version 0.1 kept the digests of an exported project."""


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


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
        """Whether the file differs both from what was written and from today's `original`."""
        if not (path := self.folder / name).is_file():
            return False
        found = digest(path.read_bytes())
        return found != self.digests.get(name) and (original is None or found != digest(original))

    def note(self, written: Mapping[str, bytes]) -> None:
        digests = {name: digest(content) for name, content in written.items()}
        records = [
            {"version": journal.VERSION, "file": name, "sha256": sha256}
            for name, sha256 in digests.items()
            if self.digests.get(name) != sha256
        ]
        if records and os.access(self.folder, os.W_OK):
            journal.write(self.folder / FILE, records)
        self.digests |= digests
