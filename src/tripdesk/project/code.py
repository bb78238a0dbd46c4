"""Writing the objects of a notebook out as Python modules, with all that they depend on."""

import inspect
import math
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import StructuredTool

from tripdesk.compat.constructors import arguments_of
from tripdesk.data import read_data
from tripdesk.desk import search_travel
from tripdesk.errors import TripDeskError
from tripdesk.models.lean import lean
from tripdesk.project.definitions import Definition, find_definition

AGENT, TOOLS, WRAPPERS = "agent", "tools", "wrappers"


@dataclass
class Module:
    imports: set[tuple[str, str]] = field(default_factory=set)
    """A module, and the name to take from it. With no name, the module itself is imported."""
    blocks: list[Callable[[], str]] = field(default_factory=list)
    """Each is turned into text last of all, when every use of it is known."""


class Writer:
    """Each name is defined once, in the first module that needs it. So add the tools first."""

    def __init__(self) -> None:
        self.modules: dict[str, Module] = defaultdict(Module)
        self.names: dict[str, tuple[Any, str]] = {}
        self.variables: dict[str, str] = {}
        """The code of each variable's value, which the notebook's own text may not show."""
        self.keys: dict[str, dict[Any, str]] = defaultdict(dict)

    def expression(self, value: Any, module: str) -> str:
        """Code that gives `value` in `module`. Text only ever goes through `repr`."""
        if type(value) is str:
            lines = re.findall(r"(?s).{1,72}?\n|.{1,72}(?:\s|\Z)|.{1,72}", value)
            return repr(value) if len(value) < 72 else _block("(", list(map(repr, lines)), ")", "")
        if value is None or type(value) in (bool, int, bytes):
            return repr(value)
        if type(value) is float:
            return repr(value) if math.isfinite(value) else f"float('{value}')"
        if type(value) in (list, tuple, set, frozenset):
            items = [self.expression(item, module) for item in value]
            listed = _block(
                "[", sorted(items) if isinstance(value, set | frozenset) else items, "]"
            )
            return listed if type(value) is list else f"{type(value).__name__}({listed})"
        if type(value) is dict:
            return _block("{", [self._pair(*pair, module) for pair in value.items()], "}")
        if isinstance(value, BaseChatModel):
            return repr(_model_name(value))
        if isinstance(value, StructuredTool):
            return self._tool(value, module)
        if (arguments := arguments_of(value)) is not None:
            return self._call(self.reference(type(value), module), arguments, module)
        has_no_state = getattr(value, "__dict__", None) == {} and not inspect.isfunction(value)
        if has_no_state and not _is_installed(type(value).__module__):
            return f"{self.reference(type(value), module)}()"
        return self.reference(value, module)

    def reference(self, value: Any, module: str) -> str:
        """The name of a function or class, after importing it or copying its source."""
        if found := _importable(value):
            self.modules[module].imports.add(found)
            return found[1]
        if value is search_travel:
            if self._claim("search_travel", value, TOOLS, module):
                self.modules[TOOLS].imports |= {
                    ("json", ""),
                    ("pathlib", "Path"),
                    ("typing", "Literal"),
                }
                source = read_data("project/search_travel.py.txt", shipped=True)
                self.modules[TOOLS].blocks.append(lambda: source)
            return "search_travel"
        definition = find_definition(value)
        if definition is None or not _may_be_copied(value):
            _refuse(getattr(value, "__name__", f"{type(value).__name__}(...)"))
        home = WRAPPERS if value is lean else module
        if self._claim(definition.name, value, home, module):
            for name, used in definition.uses().items():
                self._provide(name, used, definition, home)
            self.modules[home].blocks.append(lambda: definition.source)
        return definition.name

    def text(self, name: str, *more_imports: tuple[str, str]) -> str:
        """The imports and the definitions of one module."""
        taken: dict[str, list[str]] = defaultdict(list)
        for source, item in sorted({*self.modules[name].imports, *more_imports}):
            taken[source].append(item)
        groups: dict[int, list[str]] = defaultdict(list)
        for source, items in taken.items():
            top = re.split(r"[. ]", source)[0]
            lines = groups[0 if top in sys.stdlib_module_names else 2 if top in self.modules else 1]
            if "" in items:
                lines.append(f"import {source}")
            if named := ", ".join(filter(None, items)):
                lines.append(f"from {source} import {named}")
        imports = "\n\n".join(
            "\n".join(sorted(groups[n], key=lambda line: line[0] != "i")) for n in sorted(groups)
        )
        blocks = [block().strip() for block in self.modules[name].blocks]
        return "\n\n\n".join(filter(None, [imports, *blocks])) + "\n"

    def _provide(self, name: str, value: Any, user: Definition, module: str) -> None:
        """Make `name` mean `value` in `module`."""
        if inspect.ismodule(value):
            if not _is_installed(value.__name__):
                _refuse(
                    name, "It is a module that the project will not have. Import names from it."
                )
            alias = "" if name == value.__name__ else f" as {name}"
            inner = {
                n for n in user.dotted_names() if n.startswith(f"{name}.") and n in sys.modules
            }
            self.modules[module].imports |= {(n, "") for n in (value.__name__ + alias, *inner)}
        elif type(value) is dict:
            # Only the entries that are used, so that `part["Role"]` does not copy a whole prompt.
            is_new, wanted = self._claim(name, value, module, module), user.keys_used(name)
            for key in (key for key in value if wanted is None or key in wanted):
                if key not in self.keys[name]:
                    self.keys[name][key] = self._pair(key, value[key], self.names[name][1])
            self.variables[name] = _block("{", list(self.keys[name].values()), "}")
            if is_new:
                self.modules[module].blocks.append(lambda: f"{name} = {self.variables[name]}")
        elif found := _importable(value, name):
            self.modules[module].imports.add(found)
        elif name in self.names and self.names[name][0] is value:
            self._claim(name, value, module, module)
        elif (code := self.expression(value, module)) != name:
            self._claim(name, value, module, module)
            self.variables[name] = code
            self.modules[module].blocks.append(lambda: f"{name} = {code}")

    def _claim(self, name: str, value: Any, home: str, user: str) -> bool:
        """Whether `name` is still to be defined. It is imported if it is in another module."""
        is_new = name not in self.names
        known, home = self.names.setdefault(name, (value, home))
        if known is not value:
            raise TripDeskError(f"The agent uses two different things named `{name}`. Rename one.")
        if home != user:
            self.modules[user].imports.add((home, name))
        return is_new

    def _pair(self, key: Any, value: Any, module: str) -> str:
        if key == "model" and isinstance(value, BaseChatModel) and _model_name(value) is None:
            return "# No model is set here, so this subagent uses the main agent's"
        return f"{self.expression(key, module)}: {self.expression(value, module)}"

    def _tool(self, tool: StructuredTool, module: str) -> str:
        function = tool.func or tool.coroutine
        name, definition = self.reference(function, module), find_definition(function)
        if definition and definition.is_decorated:
            return name
        arguments = {"func" if tool.func else "coroutine": function, "name": tool.name}
        maker = f"{self.reference(StructuredTool, module)}.from_function"
        return self._call(maker, arguments | {"description": tool.description}, module)

    def _call(self, name: str, arguments: dict[str, Any], module: str) -> str:
        items = [f"{key}={self.expression(value, module)}" for key, value in arguments.items()]
        return _block(f"{name}(", items, ")")


def _model_name(model: BaseChatModel) -> str | None:
    """None for a model of the course, which only stood for whichever one the learner chose."""
    if type(model).__module__.startswith("tripdesk."):
        return None
    if type(getattr(model, "client", None)).__module__.startswith("tripdesk."):
        return f"groq:{vars(model)['model_name']}"
    _refuse(f"{type(model).__name__}(...)", 'Give the model by name, as "provider:model".')


def _importable(value: Any, name: str = "") -> tuple[str, str] | None:
    """The shortest module path of an installed library that has `value`, and its name there."""
    name, path = name or getattr(value, "__name__", ""), str(getattr(value, "__module__", ""))
    parts = path.removeprefix("_").split(".")
    modules = [".".join(parts[:n]) for n in range(1, len(parts) + 1)]
    if path == "typing":  # A library's type alias does not know which library it is from.
        modules += sorted(module for module in sys.modules if "." not in module)
    for module in modules:
        if (
            _is_installed(module)
            and _member(module, name, lazily=module.startswith(parts[0])) is value
        ):
            return module, name
    return None


def _member(module: str, name: str, *, lazily: bool) -> Any:
    """Some libraries import a name only when it is asked for. Ask only the one that owns it."""
    found = sys.modules.get(module)
    return getattr(found, name, ...) if lazily else getattr(found, "__dict__", {}).get(name, ...)


def _is_installed(module: str) -> bool:
    top = module.partition(".")[0]
    found = sys.modules.get(top)
    place = str(getattr(found, "__file__", None) or getattr(found, "__path__", ""))
    return top in sys.stdlib_module_names or (top != "tripdesk" and "-packages" in place)


def _may_be_copied(value: Any) -> bool:
    """The rest of this package reads the course's files, and would not work outside it."""
    module = str(getattr(value, "__module__", ""))
    own = (lean.__module__, search_travel.__module__, TripDeskError.__module__)
    return module in own or not module.startswith("tripdesk")


def _refuse(name: str, advice: str = "") -> NoReturn:
    advice = advice or (
        "Define it with `def` or `class` in the notebook, or create it inside the function that "
        "uses it, such as a `build(model)` that you export in place of the settings."
    )
    raise TripDeskError(f"I cannot write `{name}` out as code. {advice} Nothing was written.")


def _block(opening: str, items: list[str], closing: str, comma: str = ",") -> str:
    line = ", ".join(items)
    if comma and len(line) < 68 and "\n" not in line and "#" not in line:
        return f"{opening}{line}{closing}"
    body = "".join(f"{item}{comma}\n" for item in items)
    return f"{opening}\n{textwrap.indent(body, '    ')}{closing}"
