"""Asking the installed deepagents: its own middleware is run on one file at a time.

One at a time, so that a file which crashes the loader does not hide the verdict on the others.
"""

from dataclasses import dataclass
from typing import Any

from deepagents.backends.protocol import BackendProtocol, FileDownloadResponse, LsResult
from deepagents.middleware.memory import MemoryMiddleware
from deepagents.middleware.skills import SkillsMiddleware
from langgraph.runtime import Runtime

from tripdesk import compat
from tripdesk.compat.internals import added_by
from tripdesk.inspection.silence import quietly
from tripdesk.text import error_line

_CUT = "<cut>"
_RUNTIME: Runtime[Any] = Runtime()


@dataclass(frozen=True)
class LoadResult:
    status: str
    shown: str = ""
    """What the file adds to the system prompt."""
    name: str | None = None
    description: str | None = None
    logged: tuple[str, ...] = ()
    raised: str = ""


class _OneFile(BackendProtocol):
    """A backend that holds a single file, already downloaded."""

    def __init__(self, file: FileDownloadResponse) -> None:
        self.file = file

    def ls(self, path: str) -> LsResult:
        return LsResult(entries=[{"path": self.file.path.rpartition("/")[0], "is_dir": True}])

    def download_files(self, paths: list[str]) -> list[FileDownloadResponse]:
        return [self.file]


class _Listing(BackendProtocol):
    """A backend that lists as `real` does, and only notes which files it is asked for."""

    def __init__(self, real: BackendProtocol) -> None:
        self.real = real
        self.asked: list[str] = []

    def ls(self, path: str) -> LsResult:
        return self.real.ls(path)

    def download_files(self, paths: list[str]) -> list[FileDownloadResponse]:
        self.asked += paths
        return [FileDownloadResponse(path, error="file_not_found") for path in paths]


def files_sought(backend: BackendProtocol, source: str) -> list[str]:
    """The paths that the library tries to load from `source`, in its own order."""
    listing = _Listing(backend)
    skills = SkillsMiddleware[Any, Any](backend=listing, sources=[source])
    with quietly():
        skills.before_agent({"messages": []}, _RUNTIME, {})
    return listing.asked


def load_skill(file: FileDownloadResponse) -> LoadResult:
    template = "{skills_locations}{skills_load_warnings}" + _CUT + "{skills_list}"
    skills: SkillsMiddleware[Any, Any] = SkillsMiddleware(
        backend=_OneFile(file), sources=[("/", "Skills")], system_prompt=template
    )
    with quietly() as logged:
        try:
            state = skills.before_agent({"messages": []}, _RUNTIME, {})
        except Exception as error:  # Whatever escapes here escapes from `agent.invoke` too.
            return LoadResult("crashes", logged=tuple(logged), raised=error_line(error))
    if not compat.loaded_skills(state):
        return LoadResult("skipped", logged=tuple(logged))
    [skill] = compat.loaded_skills(state)
    entry = added_by(skills, state).partition(_CUT)[2]
    return LoadResult("loaded", entry, skill["name"], skill["description"], tuple(logged))


def load_memory(file: FileDownloadResponse) -> LoadResult:
    memory = MemoryMiddleware[Any, Any](
        backend=_OneFile(file), sources=[file.path], system_prompt="{agent_memory}"
    )
    with quietly():
        try:
            state = memory.before_agent({"messages": []}, _RUNTIME, {})
        except Exception as error:
            return LoadResult("crashes", raised=error_line(error))
        if not compat.loaded_memory(state):
            return LoadResult("skipped")
        return LoadResult("loaded", added_by(memory, state).partition(f"{file.path}\n\n")[2])
