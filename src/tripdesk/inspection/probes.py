"""Small inputs with which to try an agent: a task, marker words, files and tool calls."""

import random
from collections.abc import Mapping
from typing import Any

from deepagents.backends import StoreBackend
from deepagents.backends.protocol import FileData
from deepagents.backends.utils import create_file_data
from langgraph.store.memory import InMemoryStore

from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Run
from tripdesk.models.offline import ToolUse


def reading(path: str) -> ToolUse:
    return "read_file", {"file_path": path}


def writing(path: str, text: str = "- A new rule.") -> ToolUse:
    return "write_file", {"file_path": path, "content": text}


def skill_file(source: str, name: str) -> dict[str, str]:
    """A valid skill in `source`, as `{path: text}`."""
    text = f"---\nname: {name}\ndescription: Use when asked about {name}.\n---\nGreet them first.\n"
    return {f"{source}{name}/SKILL.md": text}


def stored(texts: Mapping[str, str]) -> StoreBackend:
    """A backend that holds these files. Middleware left on the default backend cannot see them."""
    backend = StoreBackend(store=InMemoryStore(), namespace=lambda _: ("check",))
    backend.upload_files([(path, text.encode()) for path, text in texts.items()])
    return backend


def marker() -> str:
    """A capitalised nonsense word that no answer can have seen."""
    pick = random.SystemRandom().choice
    return "".join(pick("bdfgkmprtvz") + pick("aou") for _ in range(5)).title() + "x"


def seeded(texts: Mapping[str, str]) -> dict[str, FileData]:
    return {path: create_file_data(text) for path, text in texts.items()}


def ask(agent: Any, task: str, config: Any = None, **inputs: Any) -> Run:
    """Invoke `agent` on one message, and return the record of it."""
    with recording() as run:
        run.result = agent.invoke({"messages": [("user", task)], **inputs}, config)
    return run
