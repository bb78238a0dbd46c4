"""Reading files as an agent's `FilesystemBackend` would, without its ways of hanging."""

import os
import stat
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from deepagents.backends import FilesystemBackend
from deepagents.backends.protocol import FileDownloadResponse

from tripdesk.inspection.doctor.findings import Finding, finding

SKILL_FILE = "SKILL.md"
SUPPORT_FOLDERS = ("references", "scripts", "assets")
MAX_FILE_BYTES = 10 * 1024 * 1024


def real(path: Path) -> Path:
    """Where `path` leads. Unlike `Path.resolve`, this survives a link loop on every Python."""
    return Path(os.path.realpath(path))


class Disk:
    """A backend for `folder`, rooted at the current directory if that holds it, else its parent."""

    def __init__(self, folder: Path) -> None:
        self.folder, here = real(folder), real(Path.cwd())
        in_project = self.folder.is_relative_to(here) and not os.path.lexists(here / SKILL_FILE)
        self.root = here if in_project else self.folder.parent
        self.backend = FilesystemBackend(root_dir=self.root, virtual_mode=True)

    @cached_property
    def support_files(self) -> dict[str, str]:
        """Each path such as `scripts/run.py` that a skill here holds, with that skill's folder."""
        files = (file for name in SUPPORT_FOLDERS for file in self.folder.glob(f"*/{name}/**/*"))
        parts = sorted(file.relative_to(self.folder).parts for file in files)
        return {"/".join(rest): skill for skill, *rest in parts}

    def virtual(self, path: Path) -> str:
        """The agent's name for a path under the root."""
        return "/" + "/".join(path.parts[len(self.root.parts) :])

    def download(self, path: Path) -> FileDownloadResponse | Finding:
        """The file at `path`, or the reason why the library must not be asked for it."""
        with suppress(OSError):  # The backend has its own word for each such failure.
            facts = path.stat()
            if not stat.S_ISREG(facts.st_mode) and not stat.S_ISDIR(facts.st_mode):
                return finding("not-a-file")
            if facts.st_size > MAX_FILE_BYTES:
                return finding("file-too-large", size=facts.st_size, limit=MAX_FILE_BYTES)
        try:
            return self.backend.download_files([self.virtual(path)])[0]
        except OSError as error:
            return finding("read-fails", reason=error.strerror)

    def obstacle(self, path: Path, error: str) -> Finding:
        """Why the backend cannot reach `path`."""
        try:
            path.stat()
        except OSError as failure:
            if os.path.islink(path):  # noqa: PTH114 (never raises)
                return finding("broken-link", reason=failure.strerror)
            return finding("unreadable", reason=failure.strerror)
        if not real(path).is_relative_to(self.root):
            return finding("link-outside-root")
        if ".." in self.virtual(path):
            return finding("two-dots")
        if error == "is_directory":
            return finding("is-a-folder")
        if not path.is_file() and not path.is_dir():
            return finding("not-a-file")
        return finding("unreadable", reason=error.replace("_", " "))


def status_after(refusal: Finding) -> str:
    """What becomes of an agent that is given a file which `download` refused."""
    return "skipped" if refusal.code == "file-too-large" else "crashes"
