"""Writing files safely: only inside a folder, whole or not at all, and with the old one kept."""

import contextlib
import itertools
import os
import re
from collections.abc import Callable, Container, Iterable
from pathlib import Path

from tripdesk.errors import TripDeskError

# Absolute, on a drive, hidden or climbing (both begin with a dot), or with an empty part.
_UNSAFE = re.compile(r"^[A-Za-z]:|(?:^|/)(?:[./]|$)|[\\\x00-\x1f\ud800-\udfff]|[^/]{256}")
_UNSAFE_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ](?:/|$)|(?:^|/)(?:CON|PRN|AUX|NUL|COM\d|LPT\d)(?:[./]|$)', re.IGNORECASE
)


def is_safe(name: str, *, windows: bool = os.name == "nt") -> bool:
    """Whether `name` is a visible file's path that stays inside the folder it is joined to."""
    return not (_UNSAFE.search(name) or (windows and _UNSAFE_ON_WINDOWS.search(name)))


def stays_inside(folder: Path, name: str) -> bool:
    """False if a symbolic link on the way leads out of `folder`."""
    return (folder / name).resolve().is_relative_to(folder.resolve())


def first_clash(names: Iterable[str]) -> str | None:
    """A name that is given twice, or is also the folder of another."""
    listed = list(names)
    taken = {parent.as_posix() for name in listed for parent in Path(name).parents}
    for name in listed:
        if name in taken:
            return name
        taken.add(name)
    return None


def check_replaceable(path: Path, is_ours: Callable[[Path], bool], what: str) -> None:
    """Refuse to write over a file that is not `what`, such as "an earlier report"."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    with contextlib.suppress(TripDeskError):
        if path.is_file() and is_ours(path):
            return
    raise TripDeskError(f"{path} exists and is not {what}. Choose another name.")


def put(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".tripdesk-{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_copy(path: Path, label: str, taken: Container[Path] = ()) -> Path:
    """Copy `path` to a free name beside it, such as 02_memory.before-reset.ipynb."""
    labels = itertools.chain([label], (f"{label}-{n}" for n in itertools.count(2)))
    names = (path.with_name(f"{path.stem}.{each}{path.suffix}") for each in labels)
    copy = next(name for name in names if name not in taken and not os.path.lexists(name))
    put(copy, path.read_bytes())
    return copy
