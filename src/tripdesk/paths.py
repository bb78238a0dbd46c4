"""Where the course's files are: the shipped originals, and a learner's copy of them."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

SHIPPED = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parents[1]
"""The folder with the original notebooks/, solutions/ and data/: in the wheel, or the checkout."""

STATE = ".tripdesk"
"""The hidden folder in which Trip Desk keeps its records."""


def on_binder() -> bool:
    return any(name.startswith("BINDER_") for name in os.environ)


def is_course(folder: Path) -> bool:
    signs = (folder / "data" / name for name in ("lessons.yaml", "quizzes"))  # 0.1.0 had both.
    return (folder / "notebooks").is_dir() and any(sign.exists() for sign in signs)


def enclosing_course(start: Path | None = None) -> Path | None:
    """The course folder that holds `start` (by default the working directory), if any does."""
    start = (start or Path.cwd()).resolve()
    return next(filter(is_course, [start, *start.parents]), None)


def data_path(name: str, near: Path | None = None) -> Path:
    """`data/<name>` from the learner's course folder, or the shipped one if it has none."""
    own = (enclosing_course(near) or SHIPPED) / "data" / name
    return own if own.exists() else SHIPPED / "data" / name


def visible_files(folder: Path) -> list[Path]:
    """The files below `folder`, relative to it and sorted, without hidden files and caches."""
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(
        (path for path in found if not any(p.startswith((".", "__pycache__")) for p in path.parts)),
        key=Path.as_posix,
    )
