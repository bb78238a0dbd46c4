"""The reference pages, made from the signatures, docstrings and help texts in the code."""

import inspect
import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import click

import tripdesk
from tripdesk import desk
from tripdesk.authoring.site.lesson_page import fenced


def python_reference() -> str:
    pages = [text for module in (tripdesk, desk) for text in _module(module)]
    return "\n\n".join(["# Python reference", *pages])


def command_reference(commands: click.Group) -> str:
    pages = ["# Command reference"]
    root = click.Context(commands, info_name="tripdesk", terminal_width=88)
    for name, command in commands.commands.items():
        usage = command.get_help(click.Context(command, root, info_name=name))
        pages += [f"## tripdesk {name}", fenced("text", usage)]
    return "\n\n".join(pages)


def _module(module: ModuleType) -> Iterator[str]:
    yield f"## `{module.__name__}`"
    for name in sorted(module.__all__, key=str.lower):
        value = getattr(module, name)
        yield f"### `{name}`"
        if not callable(value):
            yield fenced("python", f"{name} = {value!r}")
            continue
        yield from _described(name, value)
        returned = getattr(value, "__annotations__", {}).get("return")
        if inspect.isclass(returned) and returned.__module__.startswith("tripdesk."):
            yield from _result(returned)


def _described(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        yield fenced("python", f"class {name}({', '.join(b.__name__ for b in value.__bases__)})")
    else:
        signature = re.sub(r"\b(?:[a-z_]\w*\.)+(?=[A-Z])", "", str(inspect.signature(value)))
        yield fenced("python", f"{name}{signature}")
    yield inspect.getdoc(value) or ""


def _result(kind: type) -> Iterator[str]:
    """The documented methods and properties of what a function returns."""
    members = [
        f"- `{name}`: {' '.join(member.__doc__.split())}"
        for name, member in inspect.getmembers_static(kind)
        if not name.startswith("_")
        and (inspect.isfunction(member) or isinstance(member, property))
        and name not in ("html", "text", "widget")
        and member.__doc__
    ]
    if members:
        yield f"The `{kind.__name__}` that it returns has:"
        yield "\n".join(members)
