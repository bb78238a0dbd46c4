"""What a trigger test is run on: some skills, or a whole agent. No tool of either ever runs."""

import json
import os
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from deepagents import create_deep_agent
from deepagents.backends import StateBackend
from deepagents.backends.protocol import FileData
from deepagents.backends.utils import create_file_data
from langchain.agents.middleware import after_model
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.disk import MAX_FILE_BYTES, SKILL_FILE
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.triggers.cases import SUBAGENT
from tripdesk.models.lean import lean as lean_middleware
from tripdesk.models.offline import OfflineModel
from tripdesk.models.tokens import estimate

Skills = str | os.PathLike[str] | Mapping[str, str | FileData] | Callable[[Any], Any]
Ask = Callable[[str], AIMessage]
"""Gives a model's first turn after a prompt."""


@dataclass(frozen=True)
class Subject:
    skills: list[Any]
    """Each listed skill's frontmatter, as deepagents read it."""
    request_tokens: int
    asking: Callable[[BaseChatModel], Ask]
    unlisted: list[str] = field(default_factory=list)
    """Folders with a `SKILL.md` that the model is not shown."""
    subagents: dict[str, str] = field(default_factory=dict)
    """Their descriptions, by name."""
    notes: list[str] = field(default_factory=list)

    def reached(self, turn: AIMessage) -> tuple[str, ...]:
        """The skills that a turn reads, and the subagents that it calls."""
        names = []
        for call in turn.tool_calls:
            if call["name"] == "read_file":
                path = _rooted(call["args"].get("file_path"))
                names += [skill["name"] for skill in self.skills if _rooted(skill["path"]) == path]
            elif call["name"] == "task":
                names.append(f"{SUBAGENT}{call['args'].get('subagent_type')}")
        return tuple(dict.fromkeys(names))


def _rooted(path: object) -> str:
    return posixpath.normpath("/" + str(path).lstrip("/"))


def from_skills(skills: object, *, lean: bool) -> Subject:
    """A deep agent that has only these skills. They are loaded once, by the library."""
    files = _from_mapping(skills) if isinstance(skills, Mapping) else _from_folder(skills)
    paths = [path for path in files if path.endswith(f"/{SKILL_FILE}")]
    sources = list(dict.fromkeys(posixpath.join(PurePosixPath(p).parents[1], "") for p in paths))
    counter = _TokenCounter()
    try:
        with quietly(), guarded_skills(skip=True) as refused:
            inputs = {"messages": [HumanMessage("Hello.")], "files": files}
            state = _agent(counter, sources, lean).invoke(inputs, output_keys=[compat.SKILLS_KEY])
    except Exception as error:
        raise TripDeskError(
            f"deepagents crashes on these skills ({error}). The doctor finds which one."
        ) from error
    notes = [f"`{path}`: {found.message}" for path, found in refused.items()]
    if not (loaded := compat.loaded_skills(state)):
        reason = notes[0] if notes else "The doctor says why."
        raise TripDeskError(f"deepagents loads none of these skills. {reason}")

    def asking(model: BaseChatModel) -> Ask:
        agent = _agent(model, sources, lean)
        return lambda prompt: agent.invoke(
            {"messages": [HumanMessage(prompt)], compat.SKILLS_KEY: loaded}
        )["messages"][-1]

    listed = {skill["path"] for skill in loaded}
    unlisted = [PurePosixPath(path).parent.name for path in paths if path not in listed]
    return Subject(loaded, counter.tokens, asking, unlisted, notes=notes)


@after_model(can_jump_to=["end"])
def _stop(state: Any, runtime: Any) -> dict[str, Any]:
    return {"jump_to": "end"}


class _TokenCounter(OfflineModel):
    """Estimates the size of the request that it is sent."""

    label = "token counter"
    tokens: int = 0

    def next_turn(self, messages: list[BaseMessage], tools: list[dict[str, Any]]) -> AIMessage:
        self.tokens = estimate(messages[0].text) + estimate(json.dumps(tools))
        return AIMessage("")


def _agent(model: BaseChatModel, sources: list[str], lean: bool) -> Any:
    if not lean:
        return create_deep_agent(model, skills=sources, middleware=[_stop])
    backend = StateBackend()
    middleware = lean_middleware(backend, skills=sources)
    return create_deep_agent(model, backend=backend, middleware=[*middleware, _stop])


def _from_folder(source: object) -> dict[str, FileData]:
    """A source, or one skill, under /skills/, so that no path of this machine is sent."""
    if not isinstance(source, str | os.PathLike):
        raise TripDeskError("Give the skills as a folder or {name: description}, or give `build`.")
    if not (folder := Path(source).expanduser()).is_dir():
        raise TripDeskError(f"There is no folder {folder}. Give the one that holds your skills.")
    own = [folder.resolve() / SKILL_FILE]
    found = list(filter(Path.is_file, own)) or sorted(
        filter(Path.is_file, folder.glob(f"*/{SKILL_FILE}"))
    )
    if not found:
        raise TripDeskError(f"No folder in {folder} holds a SKILL.md. The doctor says why.")
    files = {}
    for path in found:
        try:
            text = path.read_bytes().decode() if path.stat().st_size <= MAX_FILE_BYTES else ""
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
