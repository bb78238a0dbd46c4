"""Facts that the public API of deepagents does not give, such as how a built agent is set up."""

from dataclasses import dataclass
from typing import Any, cast

from deepagents import MemoryMiddleware
from deepagents.backends import StateBackend
from deepagents.backends.protocol import BackendProtocol
from deepagents.middleware.memory import MEMORY_SYSTEM_PROMPT
from deepagents.middleware.skills import SKILLS_SYSTEM_PROMPT, SkillsMiddleware
from deepagents.middleware.subagents import DEFAULT_SUBAGENT_PROMPT
from langchain.agents.middleware import ModelRequest

from tripdesk.compat.state import MEMORY_KEY

MEMORY_WRAPPER = MEMORY_SYSTEM_PROMPT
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
