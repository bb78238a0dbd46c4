"""Facts that the public API of deepagents does not give, such as how a built agent is set up."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from deepagents import MemoryMiddleware
from deepagents.backends import StateBackend
from deepagents.backends.protocol import BackendProtocol
from deepagents.middleware import skills as _skills
from deepagents.middleware.memory import MEMORY_SYSTEM_PROMPT
from deepagents.middleware.skills import SKILLS_SYSTEM_PROMPT, SkillsMiddleware
from deepagents.middleware.subagents import DEFAULT_SUBAGENT_PROMPT
from langchain.agents.middleware import ModelRequest

from tripdesk.compat.state import MEMORY_KEY

DEFAULT_PROMPTS = (MEMORY_SYSTEM_PROMPT, SKILLS_SYSTEM_PROMPT, DEFAULT_SUBAGENT_PROMPT)


@dataclass(frozen=True)
class Sources:
    paths: list[str]
    backend: BackendProtocol


def memory_sources(agent: Any) -> Sources | None:
    return _sources(agent, MemoryMiddleware)


def skill_sources(agent: Any) -> Sources | None:
    return _sources(agent, SkillsMiddleware)


def _sources(agent: Any, kind: type[Any]) -> Sources | None:
    for node in getattr(agent, "nodes", {}).values():
        owner = getattr(getattr(getattr(node, "bound", None), "func", None), "__self__", None)
        if isinstance(owner, kind):
            return Sources(list(owner.sources), owner._backend)
    return None


def tools_of(agent: Any) -> dict[str, Any]:
    """The tools that an agent can run, by name. Middleware may hide some from the model."""
    node = getattr(agent, "nodes", {}).get("tools")
    return getattr(getattr(node, "bound", None), "tools_by_name", {})


def file_backend(agent: Any) -> BackendProtocol | None:
    """The backend of the file tools."""
    return getattr(_captured(_function(agent, "read_file"), "self"), "backend", None)


def subagent_graphs(agent: Any) -> dict[str, Any]:
    return _captured(_function(agent, "task"), "subagent_graphs") or {}


def subagent_specs(agent: Any) -> dict[str, Any]:
    function = _function(agent, "task")
    prepare = _captured(function, "_validate_and_prepare_state")
    return _captured(prepare, "subagents_by_name") or {}


def _function(agent: Any, tool: str) -> Any:
    return getattr(tools_of(agent).get(tool), "func", None)


def _captured(function: Any, name: str) -> Any:
    """A variable that a nested function shares with the function around it."""
    cells = getattr(function, "__closure__", None) or ()
    found = (
        dict(zip(function.__code__.co_freevars, cells, strict=True)).get(name) if cells else None
    )
    return found.cell_contents if found else None


def shown_memory(path: str, text: str) -> str:
    """One memory file as the installed library writes it into a request."""
    memory = MemoryMiddleware[Any, Any](
        backend=StateBackend(), sources=[path], system_prompt="{agent_memory}"
    )
    return added_by(memory, {MEMORY_KEY: {path: text}})


def added_by(middleware: Any, state: Any) -> str:
    """What a memory or skills middleware appends to the system message, given this state."""
    request: ModelRequest[Any] = ModelRequest(model=cast(Any, None), messages=[], state=state)
    return str(middleware.modify_request(request).system_message.text)


def filter_skill_files(allowed: Callable[[str, str], bool]) -> None:
    """From now on, deepagents parses a `SKILL.md` only if `allowed(path, text)`."""
    parse = _skills._parse_skill_metadata

    def parse_if_allowed(content: str, skill_path: str, directory_name: str) -> Any:
        return parse(content, skill_path, directory_name) if allowed(skill_path, content) else None

    _skills._parse_skill_metadata = parse_if_allowed
