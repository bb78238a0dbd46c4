"""The memory and skill files of an agent, fetched from its backends and shown to the doctor."""

import posixpath
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from deepagents import MemoryMiddleware
from deepagents.backends import FilesystemBackend
from deepagents.backends.protocol import BackendProtocol
from deepagents.backends.utils import validate_path
from deepagents.middleware.skills import SkillsMiddleware

from tripdesk import compat
from tripdesk.compat.building import backend_of
from tripdesk.errors import TripDeskError
from tripdesk.inspection.audit.replica import Replica
from tripdesk.inspection.audit.report import FileFinding
from tripdesk.inspection.doctor import examine

MOST_FILES = 20_000


@dataclass(eq=False)
class Source:
    """One entry of `memory=` or of `skills=`."""

    path: str
    kind: str
    """`memory` or `skills`."""
    backend: BackendProtocol
    owner: Replica
    files: dict[str, bytes | None] = field(default_factory=dict)
    """Only Markdown is fetched. None stands for a file that the backend would not give."""
    problem: str = ""

    @property
    def place(self) -> str:
        """The path as a file tool needs it. A backend on the real disk also takes relative ones."""
        if isinstance(self.backend, FilesystemBackend) and not self.backend.virtual_mode:
            return (self.backend.cwd / self.path).as_posix()
        return self.path


def find_sources(agents: Iterable[Replica]) -> list[Source]:
    sources: dict[tuple[str, str, int], Source] = {}
    for agent in agents:
        for kind, middleware in (("memory", MemoryMiddleware), ("skills", SkillsMiddleware)):
            for each in agent.all_of(middleware):
                backend = backend_of(each)  # type: ignore[arg-type]
                # `skills="/skills/"` is taken letter by letter, which the X-ray's notes explain.
                paths = list(each.sources)  # type: ignore[attr-defined]
                for path in [] if len(paths) > 1 and len("".join(paths)) == len(paths) else paths:
                    sources.setdefault(
                        (kind, path, id(backend)), Source(path, kind, backend, agent)
                    )
    for source in sources.values():
        source.owner.context.run(_fetch, source)
    return list(sources.values())


def _fetch(source: Source) -> None:
    paths = [source.place]
    if source.kind == "skills":
        found = source.backend.glob("**/*", source.place)
        if found.error or found.truncated:
            source.problem = found.error or "The backend cut the list short."
        paths = [match["path"] for match in found.matches or []]
        paths = [path for path in paths if "/__pycache__/" not in path]
        listed = (skill["path"] for skill in compat.loaded_skills(source.owner.call.state))
        paths += [path for path in listed if path.startswith(source.place)]
    source.files = dict.fromkeys(sorted(paths), b"")
    if len(source.files) > MOST_FILES:
        raise TripDeskError(
            f"`{source.path}` holds more than {MOST_FILES:,} files. "
            "A skills source should be a folder that holds only skills."
        )
    wanted = [
        path for path in source.files if source.kind == "memory" or path.lower().endswith(".md")
    ]
    for path, download in zip(wanted, source.backend.download_files(wanted), strict=True):
        source.files[path] = download.content


def doctor_findings(sources: list[Source]) -> Iterator[FileFinding]:
    """The doctor reads a disk, so each backend's files are copied to a temporary folder."""
    for backend in {id(source.backend): source.backend for source in sources}.values():
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch).resolve()
            copied = [_copy(source, root) for source in sources if source.backend is backend]
            # One at a time, because two sources may belong to different agents.
            for path in filter(None, dict.fromkeys(copied)):
                for entry in examine(path).entries:
                    for found in entry.findings:
                        texts = (entry.path, found.message, found.fix)
                        name, message, fix = (t.replace(root.as_posix(), "") for t in texts)
                        yield FileFinding(
                            name, found.code, found.severity, found.line, message, fix
                        )


def _copy(source: Source, root: Path) -> Path | None:
    def place(path: str) -> Path:
        return root / validate_path(posixpath.normpath(f"/{path}")).lstrip("/")

    try:
        for path, content in source.files.items():
            if content is not None:
                place(path).parent.mkdir(parents=True, exist_ok=True)
                place(path).write_bytes(content)
        return place(source.place) if place(source.place).exists() else None
    except (OSError, ValueError):
        source.problem = "It has a path that cannot be a file's name on this computer."
        return None
