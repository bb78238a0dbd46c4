"""Calling the hooks of the user's middleware, whether they are written with `async` or not."""

import asyncio
import copy
import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from langchain.agents.middleware import AgentMiddleware
from langchain_core.runnables.config import ContextThreadPoolExecutor

from tripdesk.inspection.audit.guard import Blocked

Middleware = AgentMiddleware[Any, Any, Any]


def finished(result: Any) -> Any:
    """`result`, awaited if need be. A notebook's own event loop is busy, so this takes a thread."""
    if not inspect.iscoroutine(result):
        return result
    with ContextThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, result).result()


def find_hook(middleware: Middleware, name: str) -> Callable[..., Any] | None:
    """The class's own `name` or `aname` method, as a plain function that takes `self` first."""
    plain, awaited = (getattr(type(middleware), each) for each in (name, f"a{name}"))
    if plain is not getattr(AgentMiddleware, name):
        return plain  # type: ignore[no-any-return]
    if awaited is getattr(AgentMiddleware, f"a{name}"):
        return None

    @wraps(awaited)
    def hook(*args: Any, **kwargs: Any) -> Any:
        if name.startswith("wrap_"):
            args = (*args[:-1], partial(asyncio.to_thread, args[-1]))
        return finished(awaited(*args, **kwargs))

    return hook


def skippable(middleware: Middleware, skipped: list[str]) -> Middleware:
    """A copy in which a hook that the guard stops does nothing, and is added to `skipped`."""

    def wrap(name: str, original: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(original)
        def hook(self: Middleware, *args: Any, **kwargs: Any) -> Any:
            try:
                return original(self, *args, **kwargs)
            except Blocked as blocked:
                skipped.append(f"`{self.name}.{name}` {blocked.action}")
            return args[1](args[0]) if name == "wrap_model_call" else None

        return hook

    names = ("before_agent", "before_model", "wrap_model_call")
    hooks = {name: wrap(name, hook) for name in names if (hook := find_hook(middleware, name))}
    kind, duplicate = type(middleware), copy.copy(middleware)
    members = {"__slots__": (), "__module__": kind.__module__, **hooks}
    object.__setattr__(duplicate, "__class__", type(kind.__name__, (kind,), members))
    return duplicate
