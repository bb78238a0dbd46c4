"""Importing `FILE.py:FUNCTION`, and the modules beside it, from their current source."""

import importlib.util
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from tripdesk.errors import TripDeskError
from tripdesk.text import error_line


class _UncachedLoader(SourceFileLoader):
    """Python's cache misses an edit that keeps a file's size and is made within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def split_target(target: str) -> tuple[Path, str]:
    """The file and the function's name. With no `:FUNCTION`, the name is `build`."""
    file, _, name = target.rpartition(":")
    if target.endswith(".py"):
        file, name = target, "build"
    if not file.endswith(".py") or not name.isidentifier():
        raise TripDeskError(f"Write FILE.py:FUNCTION, such as agent.py:build. I got {target!r}.")
    if not (path := Path(file).expanduser()).is_file():
        raise TripDeskError(f"There is no file {file}.")
    return path.resolve(), name


@contextmanager
def load_build(target: str) -> Iterator[Callable[..., Any]]:
    """The function that `target` names. Use it inside the block, where its imports work.

    The project's own modules, such as `tools.py`, are imported afresh and forgotten afterwards.
    So an edit is always seen, and two projects can each have a module of the same name.
    """
    path, name = split_target(target)
    root = next(folder for folder in path.parents if not (folder / "__init__.py").is_file())
    with _own_modules(root):
        try:
            module = _import(path, ".".join(path.relative_to(root).with_suffix("").parts))
        except (Exception, SystemExit) as error:
            problem = describe_error(error)
            raise TripDeskError(f"{path.name} could not be imported. {problem}") from error
        if not callable(function := getattr(module, name, None)):
            raise TripDeskError(
                f"{path.name} has no function `{name}`. "
                f"It needs `def {name}(model):`, which returns the agent."
            )
        yield function


def describe_error(error: BaseException) -> str:
    return error_line(error) + own_line(error)


def own_line(error: BaseException) -> str:
    """The last line of the user's own code that led to `error`, in brackets, if there is one."""
    libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[2]), "<")
    own = [
        f" ({Path(frame.filename).name}, line {frame.lineno})"
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(libraries)
        and not any(part in frame.filename for part in ("site-packages", "ipykernel_"))
    ]
    return "".join(own[-1:])


def _import(path: Path, name: str) -> Any:
    loader = _UncachedLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    return module


@contextmanager
def _own_modules(root: Path) -> Iterator[None]:
    names = {file.stem for file in root.glob("*.py")}
    names |= {file.parent.name for file in root.glob("*/*.py")}
    names -= {*sys.stdlib_module_names, "__main__", "tripdesk"}
    # A folder such as `mcp/` must not make us forget the installed library of that name.
    names -= {n for n in names if "-packages" in str(getattr(sys.modules.get(n), "__file__", ""))}

    def take_out() -> dict[str, Any]:
        own = [name for name in sys.modules if name.partition(".")[0] in names]
        return {name: sys.modules.pop(name) for name in own}

    hidden, search_path, no_cache = take_out(), list(sys.path), sys.dont_write_bytecode
    sys.path.insert(0, str(root))
    sys.path_importer_cache[str(root)] = FileFinder(str(root), (_UncachedLoader, [".py"]))
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.path[:], sys.dont_write_bytecode = search_path, no_cache
        sys.path_importer_cache.pop(str(root), None)
        take_out()
        sys.modules.update(hidden)
