"""Stopping model calls, tool runs and writes before they happen.

The methods are replaced only for the length of a `with` block, and they stop only the code that
the block started. An agent that runs in another thread at the same time is not affected.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any
from unittest.mock import patch

from deepagents.backends import CompositeBackend, StateBackend
from deepagents.backends.protocol import BackendProtocol, SandboxBackendProtocol
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore

from tripdesk.compat.building import MODEL_CALLS
from tripdesk.inspection.audit.held_writes import Held, held_for, merged, note_new_store, reads

MODEL = "calls a model"
TOOL = "runs a tool"
COMMAND = "runs a command"
STORE = "writes to a store"
FILE = "writes a file"
STATE = "writes a file in the agent's state"

WHILE_BUILDING = frozenset({MODEL, TOOL})
WHILE_RUNNING = WHILE_BUILDING | {COMMAND, STORE, FILE}
WHILE_PROBING = WHILE_RUNNING | {STATE}

_WRITES = ("write", "edit", "delete", "upload_files")
_READS = ("ls", "read", "glob", "grep", "download_files")

_forbidden: ContextVar[frozenset[str]] = ContextVar("tripdesk_forbidden", default=frozenset())
_lock = threading.RLock()


class Blocked(BaseException):
    """Not an `Exception`, so that no retry or fallback in the user's code can swallow it."""

    def __init__(self, action: str, method: Callable[..., Any]) -> None:
        self.action, self.method = action, method


def active() -> bool:
    """Whether the calling code was started by the audit."""
    return bool(_forbidden.get())


@contextmanager
def forbidding(actions: frozenset[str]) -> Iterator[None]:
    """Change what is forbidden, inside a `guarded` block."""
    token = _forbidden.set(actions)
    try:
        yield
    finally:
        _forbidden.reset(token)


@contextmanager
def guarded(actions: frozenset[str]) -> Iterator[None]:
    """Raise `Blocked` in place of each of these actions."""
    with _lock, ExitStack() as patches, forbidding(actions):
        for owner, name, wrap in _methods():
            if callable(method := vars(owner).get(name)):
                patches.enter_context(patch.object(owner, name, wraps(method)(wrap(method))))
        yield


def _methods() -> Iterator[tuple[type, str, Callable[..., Any]]]:
    for model in _family(BaseChatModel):
        yield from ((model, name, _stop(MODEL)) for name in MODEL_CALLS)
    for tool in _family(BaseTool):
        yield from ((tool, name, _stop(TOOL)) for name in _with_async("run"))
    for store in _family(BaseStore):
        yield from ((store, name, _stop(STORE)) for name in _with_async("put", "delete"))
        yield from ((store, name, _stop_puts) for name in _with_async("batch"))
    yield InMemoryStore, "__init__", note_new_store
    # These two pass a write on to another method, or to another backend.
    for backend in _family(BackendProtocol) - {BackendProtocol, CompositeBackend}:
        action = STATE if issubclass(backend, StateBackend) else FILE
        yield from ((backend, name, _stop(action)) for name in _with_async(*_WRITES))
        yield from ((backend, name, _stop(COMMAND)) for name in _with_async("execute"))
        if issubclass(backend, SandboxBackendProtocol):
            yield from ((backend, name, _allow_commands) for name in _READS)


def _stop(action: str) -> Callable[..., Any]:
    def wrap(method: Callable[..., Any]) -> Callable[..., Any]:
        def stop(*args: Any, **kwargs: Any) -> Any:
            if action in _forbidden.get():
                raise Blocked(action, method)
            return method(*args, **kwargs)

        return stop

    return wrap


def _stop_puts(method: Callable[..., Any]) -> Callable[..., Any]:
    """While `build` runs, a put is held back instead, so that the agent can still read it."""

    def prepare(store: BaseStore, ops: list[Any]) -> Held | None:
        if STORE in _forbidden.get() and len(reads(ops)) < len(ops):
            raise Blocked(STORE, method)
        return held_for(store)

    def batch(store: BaseStore, ops: Any) -> Any:
        if (held := prepare(store, ops := list(ops))) is None:
            return method(store, ops)
        return merged(held, ops, method(store, reads(ops)))

    async def abatch(store: BaseStore, ops: Any) -> Any:
        if (held := prepare(store, ops := list(ops))) is None:
            return await method(store, ops)
        return merged(held, ops, await method(store, reads(ops)))

    return batch if method.__name__ == "batch" else abatch


def _allow_commands(method: Callable[..., Any]) -> Callable[..., Any]:
    """A sandbox lists and reads its files by running commands of its own."""

    def read(*args: Any, **kwargs: Any) -> Any:
        with forbidding(_forbidden.get() - {COMMAND}):
            return method(*args, **kwargs)

    return read


def _with_async(*names: str) -> list[str]:
    return [*names, *(f"a{name}" for name in names)]


def _family(base: type) -> set[type]:
    return {base}.union(*map(_family, base.__subclasses__()))
