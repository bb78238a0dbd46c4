"""The arguments with which a deepagents object was made, read back from its attributes."""

import inspect
from typing import Any

from deepagents import FilesystemMiddleware, FilesystemPermission, MemoryMiddleware
from deepagents.backends import StateBackend
from deepagents.middleware.skills import SkillsMiddleware

CLASSES = (
    FilesystemPermission,
    StateBackend,
    MemoryMiddleware,
    SkillsMiddleware,
    FilesystemMiddleware,
)


def arguments_of(value: Any) -> dict[str, Any] | None:
    """Those that are not defaults. None unless `value` is of one of `CLASSES`, and can be read."""
    if type(value) not in CLASSES:
        return None
    known = {name.removeprefix("_"): each for name, each in vars(value).items()}
    if isinstance(value, FilesystemMiddleware):
        tools = None if value._enabled_tools is None else sorted(value._enabled_tools)
        known |= {"tools": tools, "system_prompt": value._custom_system_prompt}
    if isinstance(value, SkillsMiddleware):
        tools = inspect.getclosurevars(value._skill_tool_resolver).nonlocals.get("by_name")
        if tools is None:
            return None
        known |= {"tools": list(tools.values()), "system_prompt": value.system_prompt_template}
    return {
        name: known[name]
        for name, parameter in inspect.signature(type(value)).parameters.items()
        if name in known
        and known[name] != parameter.default
        and (known[name] not in ([], {}) or parameter.default is not None)
    }
