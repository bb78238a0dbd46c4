"""Why a backend has nothing at a path: where it looked, and where the file really is."""

import difflib
import os
import posixpath
import re
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from deepagents.backends import FilesystemBackend, StateBackend, StoreBackend
from deepagents.backends.protocol import BackendProtocol

from tripdesk.compat import backends
from tripdesk.compat.backends import Location

_MOST_KEYS = 2000
_MOST_FOLDERS_ON_DISK = 500
_MOST_REMOTE_FOLDERS = 20
_NOT_SEARCHED = {".git", ".venv", "venv", "node_modules", "__pycache__", ".ipynb_checkpoints"}


def rooted(path: str) -> str:
    """`path` as `/a/b`, however it was written."""
    return posixpath.normpath("/" + path.replace("\\", "/").lstrip("/"))


def is_under(path: str, folder: str) -> bool:
    return f"{rooted(path)}/".startswith(f"{rooted(folder).rstrip('/')}/")


def shown(path: Path) -> str:
    """A place on the disk, relative to the working folder if it is inside it."""
    here = Path.cwd()
    inside = path.is_relative_to(here) and here != here.parent
    return f"./{path.relative_to(here).as_posix()}".removesuffix("/.") if inside else str(path)


@dataclass(frozen=True)
class MissingPath:
    """A file that was not found, or a source of skills that listed none."""

    backend: BackendProtocol
    path: str
    seeded: Collection[str] = ()
    """The paths in the input's `files`."""
    is_source: bool = False
    in_use: Collection[str] = ()
    """The agent's other paths of this kind, which are never suggested."""

    def cause(self) -> str:
        """The first explanation that the backend gives evidence of. Empty if there is none."""
        causes = (
            self._ignored_seed,
            self._other_system,
            self._missed_route,
            self._nearly_the_key,
            self._other_namespace,
            self._on_disk,
            self._elsewhere,
        )
        return next(filter(None, (cause() for cause in causes)), "")

    def where_it_looked(self) -> str:
        match backend := self._at.backend:
            case StateBackend():
                nothing = "Nothing under it was" if self.is_source else "No such file was"
                return (
                    f"{nothing} seeded: pass it in the input's `files`, made by `create_file_data`."
                )
            case StoreBackend():
                namespace = backends.store_and_namespace(backend)[1]
                key = "no key under" if self.is_source else "no key"
                return f"The store has {key} `{self._at.key}` in the namespace `{namespace}`."
            case FilesystemBackend() if place := backends.disk_path(backend, self._at.key):
                if place.is_dir() and self.is_source:
                    return f"The backend looked in `{shown(place)}`, which has no skill folder."
                return f"The backend looked at `{shown(place)}`, and nothing is there."
            case FilesystemBackend():
                return f"A path may not lead out of `root_dir`, which is `{shown(backend.cwd)}`."
        return f"`{type(backend).__name__}` has nothing at `{self._at.key}`."

    @cached_property
    def _at(self) -> Location:
        return backends.locate(self.backend, self.path)

    @cached_property
    def _keys(self) -> dict[str, str]:
        return self._candidates(self._at)

    def _candidates(self, at: Location) -> dict[str, str]:
        """The files that a backend holds or, for a source, each source with one of its skills."""
        if not self.is_source:
            return {key: key for key in _files(at)}
        skills = (key for key in _files(at) if posixpath.basename(key) == "SKILL.md")
        return {posixpath.join(PurePosixPath(key).parent.parent, ""): key for key in skills}

    def _ignored_seed(self) -> str:
        if isinstance(self._at.backend, StateBackend):
            return ""
        if not any(is_under(path, self.path) for path in self.seeded):
            return ""
        return (
            "You passed it in the input's `files`, which only a `StateBackend` reads. This path "
            f"goes to a `{type(self._at.backend).__name__}`, so put it there, as `upload_files` "
            "does."
        )

    def _other_system(self) -> str:
        backend = self._at.backend
        if self.path.startswith("~"):
            return f"Backends do not expand `~`. {self._on_disk() or self._elsewhere()}".strip()
        plain_disk = isinstance(backend, FilesystemBackend) and not backend.virtual_mode
        if not re.search(r"\\|^[A-Za-z]:/", self.path) or (plain_disk and os.name == "nt"):
            return ""
        found = self._on_disk() or self._elsewhere()
        return f"That is a Windows path, and this backend's paths are like `/a/b`. {found}".strip()

    def _missed_route(self) -> str:
        route = backends.locate(self.backend, rooted(self.path)).route
        if route == self._at.route or ".." in self.path:
            return ""
        return f"A path takes the route `{route}/` only if it starts with exactly that text."

    def _nearly_the_key(self) -> str:
        route, key = self._at.route, self._at.key
        for held, file in self._keys.items():
            if route and rooted(held) == rooted(route + key):
                return (
                    f"`CompositeBackend` removes the route's prefix, `{route}`, before it asks. "
                    f"So store `{file}` as `{rooted(file).removeprefix(route)}`."
                )
            if rooted(held).lower() == rooted(key).lower():
                seeded = isinstance(self._at.backend, StateBackend)
                has = f"You seeded `{file}`" if seeded else f"The backend has `{file}`"
                what = "The start of that path" if self.is_source else "That path"
                return f"{has}. {what} must match `{key}` exactly."
        return ""

    def _other_namespace(self) -> str:
        if not isinstance(self._at.backend, StoreBackend):
            return ""
        store, own = backends.store_and_namespace(self._at.backend)
        for namespace in store.list_namespaces(limit=20):
            if self.is_source:
                keys = [item.key for item in store.search(namespace, limit=100)]
                found = any(is_under(k, self._at.key) and k.endswith("/SKILL.md") for k in keys)
            else:
                found = store.get(namespace, self._at.key) is not None
            if found and namespace != own:
                return (
                    f"{self.where_it_looked()} `{namespace}` has it. If that namespace is not the "
                    "one you meant, write the file in this one too."
                )
        return ""

    def _on_disk(self) -> str:
        backend = self._at.backend
        if not (place := next(filter(self._is_wanted, self._host_paths()), None)):
            return ""
        if isinstance(backend, StateBackend):
            return (
                "It is on your disk, but the default backend sees only `files=`. "
                "Seed it there, or pass a `FilesystemBackend`."
            )
        if not isinstance(backend, FilesystemBackend):
            return f"It is on your disk, but this path goes to a `{type(backend).__name__}`."
        said = f"{self.where_it_looked()} It is at `{shown(place)}`"
        if not backend.virtual_mode:
            return f"{said}. With `virtual_mode=False`, give its full path on the disk."
        if place.is_relative_to(backend.cwd):
            inside = self._at.route + rooted(place.relative_to(backend.cwd).as_posix())
            return f"{said}. Paths start at `root_dir`, so write `{inside}`."
        return (
            f"{said}, outside `root_dir`. Change `root_dir`, or give that folder a route of its "
            "own in a `CompositeBackend`."
        )

    def _host_paths(self) -> Iterator[Path]:
        """What the writer of the path may have meant by it."""
        starts = [Path.cwd()]
        if isinstance(self._at.backend, FilesystemBackend):
            starts.append(self._at.backend.cwd)
        written = os.path.expanduser(self.path)  # noqa: PTH111 (it never raises)
        for path in (written, written.lstrip("/")):
            yield from (Path(os.path.realpath(start / path)) for start in starts)

    def _is_wanted(self, place: Path) -> bool:
        if not self.is_source:
            return os.path.isfile(place)  # noqa: PTH113 (it never raises)
        return any(place.glob("SKILL.md")) or any(place.glob("*/SKILL.md"))

    def _elsewhere(self) -> str:
        files = {self._at.route + key: self._at.route + file for key, file in self._keys.items()}
        for mount in backends.mounts(self.backend):
            if mount.route == self._at.route:
                continue
            for key, file in self._candidates(mount).items():
                if rooted(mount.route + key) == rooted(self.path):
                    return (
                        f"The `{type(mount.backend).__name__}` has it, but the route "
                        f"`{self._at.route}/` sends this path elsewhere. {self.where_it_looked()}"
                    )
                files[mount.route + key] = mount.route + file
        used = {rooted(path) for path in self.in_use if path != self.path}
        held = [path for path in files if rooted(path) not in used]
        deep = [p for p in held if is_under(p, self.path) and rooted(p) != rooted(self.path)]
        if self.is_source and deep:
            return (
                f"`{files[deep[0]]}` is too deep. A source is the folder just above a skill's "
                f"folder, here `{deep[0]}`."
            )
        name = posixpath.basename(rooted(self.path)).lower()
        same = [path for path in held if posixpath.basename(rooted(path)).lower() == name]
        near = difflib.get_close_matches(rooted(self.path), same or held, 1, 0 if same else 0.85)
        if not (found := near or (held if self.is_source else [])):
            return ""
        looked = "" if isinstance(self._at.backend, StateBackend) else f"{self.where_it_looked()} "
        return f"{looked}The backend has {'skills in ' if self.is_source else ''}`{found[0]}`."


def _files(at: Location) -> Iterator[str]:
    """The keys of a backend's files. The search of a large one is cut short."""
    match at.backend:
        case StateBackend():
            yield from backends.state_paths(at.backend)
        case StoreBackend():
            store, namespace = backends.store_and_namespace(at.backend)
            items = store.search(namespace, limit=_MOST_KEYS)
            yield from (item.key for item in items if item.namespace == namespace)
        case FilesystemBackend():
            root = at.backend.cwd.as_posix()
            prefix = root.rstrip("/") if at.backend.virtual_mode else ""
            for path in _walk(None, root, _MOST_FOLDERS_ON_DISK):
                yield path.removeprefix(prefix)
        case _:
            yield from _walk(at.backend, posixpath.dirname(rooted(at.key)), _MOST_REMOTE_FOLDERS)


def _walk(backend: BackendProtocol | None, start: str, most: int) -> Iterator[str]:
    """The files under `start`, nearest first, in a backend or else on the disk."""
    folders = deque([start])
    for _ in range(most):
        for path, is_folder in sorted(_entries(backend, folders.popleft())) if folders else ():
            if not is_folder:
                yield path
            elif posixpath.basename(path.rstrip("/")) not in _NOT_SEARCHED:
                folders.append(path)


def _entries(backend: BackendProtocol | None, folder: str) -> list[tuple[str, bool]]:
    if backend:
        return [(e["path"], bool(e.get("is_dir"))) for e in backend.ls(folder).entries or []]
    try:
        with os.scandir(folder) as entries:
            return [
                (posixpath.join(folder, e.name), e.is_dir(follow_symlinks=False)) for e in entries
            ]
    except OSError:
        return []
