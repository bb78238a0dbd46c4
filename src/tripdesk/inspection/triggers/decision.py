"""A real deep agent over some skills, stopped at its first decision so that no tool runs."""

import json
import os
import posixpath
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from deepagents import create_deep_agent
from deepagents.backends import StateBackend
from deepagents.backends.protocol import FileData
from deepagents.backends.utils import create_file_data
from deepagents.middleware.skills import SkillMetadata
from langchain.agents.middleware import after_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.inspection.silence import quietly
from tripdesk.models.lean import lean as lean_middleware
from tripdesk.models.offline import OfflineModel
from tripdesk.models.tokens import estimate

Skills = str | os.PathLike[str] | Mapping[str, str | FileData]


@after_model(can_jump_to=["end"])
def _stop(state: Any, runtime: Any) -> dict[str, Any]:
    return {"jump_to": "end"}


class _Scales(OfflineModel):
    """Weighs the request that it is sent."""

    label = "scales"
    tokens: int = 0

    def next_turn(self, messages: list[BaseMessage], tools: list[dict[str, Any]]) -> AIMessage:
        self.tokens = estimate(messages[0].text) + estimate(json.dumps(tools))
        return AIMessage("")


class Decider:
    """Loads skills once, with the library's own loader, and puts prompts to a model."""

    def __init__(self, skills: Skills, model: BaseChatModel, *, lean: bool) -> None:
        files = _from_mapping(skills) if isinstance(skills, Mapping) else _from_folder(skills)
        paths = [path for path in files if path.endswith("/SKILL.md")]
        sources = list(
            dict.fromkeys(posixpath.join(PurePosixPath(p).parents[1], "") for p in paths)
        )
        scales = _Scales()
        try:
            with quietly():
                state = _agent(scales, sources, lean).invoke(
                    {"messages": [HumanMessage("Hello.")], "files": files},
                    output_keys=[compat.SKILLS_KEY],
                )
        except Exception as error:
            raise TripDeskError(
                f"deepagents crashes on these skills ({error}). The doctor finds which one."
            ) from error
        self.skills: list[SkillMetadata] = state[compat.SKILLS_KEY]
        if not self.skills:
            raise TripDeskError("deepagents loads none of these skills. The doctor says why.")
        self._names = {skill["path"]: skill["name"] for skill in self.skills}
        self.unlisted = [PurePosixPath(p).parent.name for p in paths if p not in self._names]
        self.request_tokens = scales.tokens
        self._agent = _agent(model, sources, lean)

    def decide(self, prompt: str) -> AIMessage:
        """The model's first turn."""
        inputs = {"messages": [HumanMessage(prompt)], compat.SKILLS_KEY: self.skills}
        with quietly():
            turn: AIMessage = self._agent.invoke(inputs)["messages"][-1]
        return turn

    def opened(self, turn: AIMessage) -> tuple[str, ...]:
        """The names of the skills that a turn reads."""
        reads = (call["args"] for call in turn.tool_calls if call["name"] == "read_file")
        paths = (posixpath.normpath("/" + str(args.get("file_path")).lstrip("/")) for args in reads)
        return tuple(dict.fromkeys(self._names[path] for path in paths if path in self._names))


def _agent(model: BaseChatModel, sources: list[str], lean: bool) -> Any:
    if not lean:
        return create_deep_agent(model, skills=sources, middleware=[_stop])
    backend = StateBackend()
    middleware = lean_middleware(backend, skills=sources)
    return create_deep_agent(model, backend=backend, middleware=[*middleware, _stop])


def _from_folder(source: object) -> dict[str, FileData]:
    """A folder's skills under /skills/, so that no path of this machine is sent anywhere."""
    if not isinstance(source, str | os.PathLike):
        raise TripDeskError("Give the skills as a folder, or as {name: description}.")
    if not (folder := Path(source).expanduser()).is_dir():
        raise TripDeskError(f"There is no folder {folder}. Give the one that holds your skills.")
    if not (found := sorted(filter(Path.is_file, folder.glob("*/SKILL.md")))):
        own = (folder / "SKILL.md").exists()
        advice = "It is one skill: give the folder above it." if own else "The doctor says why."
        raise TripDeskError(f"No folder in {folder} holds a SKILL.md. {advice}")
    files = {}
    for path in found:
        try:
            text = path.read_bytes().decode("utf-8")
        except (OSError, UnicodeDecodeError):
            text = ""  # The loader skips it either way.
        files[f"/skills/{path.parent.name}/SKILL.md"] = create_file_data(text)
    return files


def _from_mapping(skills: Mapping[str, str | FileData]) -> dict[str, FileData]:
    files = {}
    for key, value in skills.items():
        if not isinstance(key, str) or not isinstance(value, str | dict):
            raise TripDeskError(f"The skill {key!r} needs a description, or a file's text.")
        if "/" not in key and isinstance(value, str) and not value.startswith("---"):
            value = f"---\n{yaml.safe_dump({'name': key, 'description': value})}---\n"
        path = key if "/" in key else f"/skills/{key}/SKILL.md"
        if not path.startswith("/") or path == "/SKILL.md":
            raise TripDeskError(f"deepagents cannot find {key}. Use /skills/NAME/SKILL.md.")
        files[path] = create_file_data(value) if isinstance(value, str) else value
    return files
