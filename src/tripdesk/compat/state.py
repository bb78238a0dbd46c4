"""What deepagents keeps in an agent's state, and in the metadata of a model call."""

from collections.abc import Mapping
from typing import Any

SKILLS_KEY = "skills_metadata"
MEMORY_KEY = "memory_contents"
AGENT_NAME_KEY = "lc_agent_name"
PURPOSE_KEY = "lc_source"
"""In the metadata of a call that is not a turn of the agent, such as a summary."""


def loaded_skills(state: Mapping[str, Any] | None) -> list[Any]:
    """The parsed frontmatter of each listed skill, with its `path`."""
    return list((state or {}).get(SKILLS_KEY) or [])


def step_messages(commands: list[Any]) -> list[Any]:
    """The messages that an agent's model step adds to the state, from what the step returns."""
    updates = [getattr(command, "update", None) for command in commands]
    return [m for update in updates if isinstance(update, dict) for m in update.get("messages", ())]


def loaded_memory(state: Mapping[str, Any] | None) -> dict[str, str]:
    """The text of each memory file that was read, by path."""
    return dict((state or {}).get(MEMORY_KEY) or {})
