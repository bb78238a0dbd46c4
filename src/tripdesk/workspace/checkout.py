"""A course folder that is a git checkout of Trip Desk, as on Binder and JupyterHub."""

import io
import subprocess
import zipfile
from pathlib import Path

PACKAGE = "src/tripdesk"


def is_checkout(course: Path) -> bool:
    return (course / PACKAGE).is_dir()


def committed_files(course: Path) -> dict[str, bytes]:
    """The files as they were cloned or last pulled. None are known without git's history."""
    if not (is_checkout(course) and (course / ".git").exists()):
        return {}
    if not (archive := _git(course, "archive", "--format=zip", "-0", _as_received(course))):
        return {}
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        return {name: files.read(name) for name in files.namelist() if not name.endswith("/")}


def _as_received(course: Path) -> str:
    """The last commit that came from elsewhere. nbgitpuller commits the learner's work on top."""
    remote = _git(course, "for-each-ref", "--format=%(objectname)", "refs/remotes").decode().split()
    shared = _git(course, "merge-base", "HEAD", *remote) or _git(course, "reflog", "--format=%H")
    return shared.decode().split()[-1] if shared else "HEAD"


def _git(course: Path, *words: str) -> bytes:
    try:
        return subprocess.run(["git", *words], cwd=course, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return b""
