"""Telling an untouched starter from an attempt. This never decides whether an answer passes."""

import ast
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

_DEEPEST = 8
_PLAIN = str | bytes | int | float | None
_STAMPS = ("created_at", "modified_at")


def answer_of(cell: str, namespace: Mapping[str, Any]) -> Any:
    """What an exercise's cell hands to `check`, when it is run on a copy of `namespace`."""
    answers = []
    scope = {**namespace, "check": lambda id, answer: answers.append(answer)}
    # One statement at a time, as IPython compiles them, so that equal functions have equal code.
    for statement in ast.parse(cell).body:
        exec(compile(ast.Module([statement], []), "<starter>", "exec"), scope)
    return answers[0]


def untouched(answer: Any, starter: str, namespace: Mapping[str, Any]) -> bool:
    """Whether `answer` is what the starter gives, or still has a `...` to fill."""
    shape = list(_shape(answer, _DEEPEST))
    if any(item is ... for item in shape):
        return True
    try:
        return shape == list(_shape(answer_of(starter, namespace), _DEEPEST))
    except Exception:  # The starter needs a cell that has not been run.
        return False


def _shape(value: Any, depth: int) -> Iterator[object]:
    """A value as a flat sequence, without what differs between two runs of the same code."""
    inside: Any = ()
    if value is ... or isinstance(value, _PLAIN):
        yield value
    elif isinstance(value, Mapping):
        inside = [item for item in value.items() if item[0] not in _STAMPS]
    elif isinstance(value, list | tuple | set | frozenset):
        inside = value
    elif isinstance(value, FunctionType):
        used = (value.__globals__.get(name) for name in value.__code__.co_names)
        inside = [value.__code__, *(v for v in used if isinstance(v, str | list | dict))]
    elif isinstance(value, CodeType):
        inside = [value.co_code, value.co_names, *value.co_consts]
    elif not isinstance(value, type):
        fields = getattr(value, "__dict__", {})
        inside = [v for v in fields.values() if isinstance(v, _PLAIN | list) or v is ...]
    yield type(value).__name__
    for item in inside if depth else ():
        yield from _shape(item, depth - 1)
