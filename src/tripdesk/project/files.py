"""The files of a project that runs a split without this package."""

import json
import re
import textwrap
from collections.abc import Mapping
from importlib.metadata import version
from string import Template
from typing import Any

from deepagents import FilesystemPermission, MemoryMiddleware

from tripdesk.compat.internals import MEMORY_WRAPPER
from tripdesk.data import read_data, read_yaml
from tripdesk.desk import add_costs, search_travel
from tripdesk.errors import TripDeskError
from tripdesk.files import first_clash, is_safe
from tripdesk.inspection.scorecard.placement import find_placement, writers
from tripdesk.inspection.scorecard.split import FILE_TOOLS, Split
from tripdesk.models import lean
from tripdesk.models.choose import DEFAULT_HOSTED

_TEMPLATES = {
    "agent.py": "agent.py.txt",
    "wrappers.py": "wrappers.py.txt",
    "tests/test_agent.py": "tests/test_agent.py.txt",
    "pytest.ini": "pytest.ini.txt",
    "README.md": "README.md.txt",
    ".gitignore": "gitignore.txt",
}
_REQUIREMENTS = ("deepagents", "langchain-groq", "pytest", "python-dotenv")
_OWN = {name.partition("/")[0].casefold() for name in _TEMPLATES}
_OWN |= {"tools.py", "catalog.json", "requirements.txt", "__pycache__"}


def project_files(split: Split) -> dict[str, str]:
    """The text of each file, by its path inside the project."""
    _check_paths(split.files)
    found = find_placement(split)
    settings = {name: value for name, value in vars(split).items() if value and name != "files"}
    samples = [p for p in split.files if p in (*split.memory, *list(found.skills.values())[:1])]
    used: set[str] = set()
    written = _python(settings, used)
    tools = sorted(used & {"add_costs", "search_travel"})
    values = {
        "settings": written,
        "classes": ", ".join([*sorted(used - set(tools)), "create_deep_agent"]),
        "tools": f"from tools import {', '.join(tools)}\n" if tools else "",
        "knowledge": _python(sorted({path.split("/")[1] for path in split.files}), used),
        "model": DEFAULT_HOSTED,
        "memory_template": _python(lean.MEMORY_TEMPLATE + lean.SAVING, used),
        "skills_template": _python(lean.SKILLS_TEMPLATE, used),
        "tool_descriptions": _python(lean.TOOL_DESCRIPTIONS, used),
        "file_tools": _python(FILE_TOOLS, used),
        "skills": _python(list(found.skills.values()), used),
        "protected": _python([path for path in samples if not writers(split, path)], used),
    }
    files = {
        name: Template(read_data(f"project/{template}", shipped=True)).substitute(values)
        for name, template in _TEMPLATES.items()
    }
    files["requirements.txt"] = "".join(f"{name}=={version(name)}\n" for name in _REQUIREMENTS)
    if tools:
        files["tools.py"] = read_data("project/tools.py.txt", shipped=True)
        files["catalog.json"] = json.dumps(read_yaml("catalog.yaml"), indent=2) + "\n"
    return files | {path[1:]: text for path, text in split.files.items()}


def _check_paths(files: Mapping[str, str]) -> None:
    for path in files:
        if not (path.startswith("/") and is_safe(path[1:], windows=True)):
            raise TripDeskError(
                f"{path!r} cannot be a file in the project. Use a path like /skills/refunds/"
                "SKILL.md: a slash, then names that begin with a letter or digit."
            )
        if (top := path.split("/")[1]).casefold() in _OWN:
            raise TripDeskError(f"The project needs the name {top} for itself. Rename {path}.")
    if clash := first_clash(path.casefold() for path in files):  # Most disks ignore case.
        raise TripDeskError(f"Two paths would both be {clash} on disk. Rename one.")


def _python(value: Any, used: set[str]) -> str:
    """Source code for a setting. Text only ever goes through `repr`. Adds its names to `used`."""
    match value:
        case str():
            lines = re.findall(r"(?s).{1,72}?\n|.{1,72}(?:\s|\Z)|.{1,72}", value)
            return repr(value) if len(value) < 72 else _block("(", list(map(repr, lines)), ")", "")
        case None | bool():
            return repr(value)
        case list() | tuple():
            return _block("[", [_python(item, used) for item in value], "]")
        case dict():
            pairs = [f"{_python(k, used)}: {_python(v, used)}" for k, v in value.items()]
            return _block("{", pairs, "}")
        case FilesystemPermission():
            used.add("FilesystemPermission")
            arguments = _keywords(value, ["operations", "paths", "mode"], used)
            return _block("FilesystemPermission(", arguments, ")")
        case MemoryMiddleware():
            used.add("MemoryMiddleware")
            own = ["system_prompt"] * (value.system_prompt != MEMORY_WRAPPER)
            arguments = ["backend=BACKEND", *_keywords(value, ["sources", *own], used)]
            return _block("MemoryMiddleware(", arguments, ")")
        case _ if value in (search_travel, add_costs):
            used.add(value.__name__)
            return str(value.__name__)
    name = getattr(value, "__name__", type(value).__name__)
    raise TripDeskError(
        f"I cannot write `{name}` out as code. Export without it, then add it to agent.py."
    )


def _keywords(value: object, names: list[str], used: set[str]) -> list[str]:
    return [f"{name}={_python(getattr(value, name), used)}" for name in names]


def _block(opening: str, items: list[str], closing: str, comma: str = ",") -> str:
    if comma and len(line := ", ".join(items)) < 68 and "\n" not in line:
        return f"{opening}{line}{closing}"
    body = "".join(f"{item}{comma}\n" for item in items)
    return f"{opening}\n{textwrap.indent(body, '    ')}{closing}"
