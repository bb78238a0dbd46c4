"""How a built agent is wired. No public route leads to this, so it reads private names."""

from dataclasses import dataclass
from typing import Any

from deepagents import MemoryMiddleware
from deepagents.backends.protocol import BackendProtocol
from deepagents.middleware.skills import SkillsMiddleware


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
