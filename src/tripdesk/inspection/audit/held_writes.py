"""Keeping what `build` puts in a store out of the real store, while the agent still sees it.

Many `build` functions seed a store. In an audit, that must not replace what the store has learned.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from langgraph.store.base import BaseStore, GetOp, PutOp, SearchItem, SearchOp

Held = dict[tuple[tuple[str, ...], str], SearchItem | None]
"""Items by namespace and key. None stands for one that was deleted."""

_held: ContextVar[dict[int, tuple[BaseStore, Held | None]] | None] = ContextVar(
    "tripdesk_held_writes", default=None
)


@contextmanager
def holding_writes() -> Iterator[None]:
    token = _held.set({})
    try:
        yield
    finally:
        _held.reset(token)


def note_new_store(init: Callable[..., None]) -> Callable[..., None]:
    """An in-memory store that `build` makes has nothing to lose, so it takes its writes."""

    def new(store: BaseStore, *args: Any, **kwargs: Any) -> None:
        if (stores := _held.get()) is not None:
            stores[id(store)] = store, None
        init(store, *args, **kwargs)

    return new


def held_for(store: BaseStore) -> Held | None:
    stores = _held.get()
    return None if stores is None else stores.setdefault(id(store), (store, {}))[1]


def reads(ops: list[Any]) -> list[Any]:
    return [op for op in ops if not isinstance(op, PutOp)]


def merged(held: Held, ops: list[Any], results: list[Any]) -> list[Any]:
    """The result of each of `ops`, given the real store's `results` for their `reads`."""
    real = iter(results)
    return [_hold(held, op) if isinstance(op, PutOp) else _read(held, op, next(real)) for op in ops]


def _hold(held: Held, op: PutOp) -> Any:
    now = datetime.now(UTC)
    item = None if op.value is None else SearchItem(op.namespace, op.key, dict(op.value), now, now)
    held[op.namespace, op.key] = item


def _read(held: Held, op: Any, real: Any) -> Any:
    if isinstance(op, GetOp):
        return held.get((op.namespace, op.key), real)
    if not isinstance(op, SearchOp):
        return real
    items = {(item.namespace, item.key): item for item in real}
    for place, item in held.items():
        is_inside = place[0][: len(op.namespace_prefix)] == op.namespace_prefix
        if place in items or (is_inside and not op.offset):
            items[place] = item
    return [item for item in items.values() if item is not None]
