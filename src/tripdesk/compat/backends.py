"""Where a backend keeps a path. The backends know, but only their private methods say."""

from dataclasses import dataclass
from pathlib import Path

from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend, StoreBackend
from deepagents.backends.composite import _route_for_path
from deepagents.backends.protocol import BackendProtocol
from langgraph.store.base import BaseStore


@dataclass(frozen=True)
class Location:
    """The backend that is asked for a path in the end, and what it is asked for."""

    backend: BackendProtocol
    key: str
    route: str = ""
    """The prefix that `CompositeBackend` removed, without its last slash."""


def locate(backend: BackendProtocol, path: str) -> Location:
    if not isinstance(backend, CompositeBackend):
        return Location(backend, path)
    inner, key, route = _route_for_path(
        default=backend.default, sorted_routes=backend.sorted_routes, path=path
    )
    found = locate(inner, key)
    return Location(found.backend, found.key, (route or "").rstrip("/") + found.route)


def mounts(backend: BackendProtocol, route: str = "") -> list[Location]:
    """Each backend inside a `CompositeBackend`, with its route."""
    if not isinstance(backend, CompositeBackend):
        return [Location(backend, "/", route)]
    inner = {"": backend.default, **backend.routes}
    return [m for prefix, each in inner.items() for m in mounts(each, route + prefix.rstrip("/"))]


def disk_path(backend: FilesystemBackend, key: str) -> Path | None:
    """None if the backend refuses the path, because it leads out of `root_dir`."""
    try:
        return backend._resolve_path(key)
    except ValueError:
        return None


def store_and_namespace(backend: StoreBackend) -> tuple[BaseStore, tuple[str, ...]]:
    return backend._get_store(), backend._get_namespace()


def state_paths(backend: StateBackend) -> list[str]:
    return list(backend._read_files())
