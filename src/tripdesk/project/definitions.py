"""Finding the source code of a function or class, and the outside names that it uses."""

import ast
import inspect
import symtable
import sys
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tripdesk.ui.view import shell


@dataclass(frozen=True)
class Definition:
    name: str
    source: str
    namespace: Mapping[str, Any]

    @property
    def is_decorated(self) -> bool:
        return self.source.startswith("@")

    def uses(self) -> dict[str, Any]:
        """The value of each outside name."""
        names = _global_names(symtable.symtable(self.source, self.name, "exec")) - {self.name}
        return {name: self.namespace[name] for name in sorted(names & self.namespace.keys())}

    def keys_used(self, name: str) -> set[Any] | None:
        """The keys, if the dictionary `name` is only ever read as in `name["key"]`."""
        keys, mentions = [], 0
        for node in ast.walk(ast.parse(self.source)):
            match node:
                case ast.Subscript(ast.Name(used), ast.Constant(key), ast.Load()) if used == name:
                    keys.append(key)
                case ast.Name(used) if used == name:
                    mentions += 1
        return set(keys) if len(keys) == mentions else None

    def dotted_names(self) -> set[str]:
        """Such as `urllib.request`, which may need an import of its own."""
        nodes = ast.walk(ast.parse(self.source))
        return {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}


def find_definition(value: Any) -> Definition | None:
    """`value` is a function, a class, or the middleware that a decorator made of a function."""
    if inspect.isfunction(value):
        function = inspect.unwrap(value)
        with suppress(OSError, SyntaxError, ValueError):
            source = textwrap.dedent(inspect.getsource(function))
            if getattr(ast.parse(source).body[0], "name", None) == function.__name__:
                closure = inspect.getclosurevars(function).nonlocals
                return Definition(function.__name__, source, {**function.__globals__, **closure})
        return None
    name = value.__name__ if inspect.isclass(value) else type(value).__name__
    if (notebook := shell()) and notebook.user_ns.get(name) is value:
        # Python keeps no source for a class in a notebook, but the notebook remembers its cells.
        for cell in reversed(notebook.user_ns["In"]):
            if found := _defined_in(cell, name):
                return Definition(name, found, notebook.user_ns)
    with suppress(OSError, TypeError):
        source = textwrap.dedent(inspect.getsource(value))
        return Definition(name, source, vars(sys.modules[value.__module__]))
    return None


def _defined_in(cell: str, name: str) -> str:
    with suppress(SyntaxError):
        for node in reversed(ast.parse(cell).body):
            kinds = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
            if isinstance(node, kinds) and node.name == name:
                start = min(each.lineno for each in [node, *node.decorator_list])
                return "\n".join(cell.split("\n")[start - 1 : node.end_lineno]) + "\n"
    return ""


def _global_names(table: symtable.SymbolTable) -> set[str]:
    own = {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return own.union(*map(_global_names, table.get_children()))
