"""A split: some arguments of `create_deep_agent`, and the files that they name."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from deepagents import FilesystemPermission, FsToolName, create_deep_agent
from deepagents.backends import StateBackend
from langchain_core.language_models import BaseChatModel

from tripdesk.errors import TripDeskError
from tripdesk.inspection.probes import seeded
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Run
from tripdesk.models.lean import lean

FILE_TOOLS: tuple[FsToolName, ...] = ("read_file", "write_file", "edit_file")
"""The file tools that a lean agent keeps."""
MOST_CHARACTERS = 500_000

_LISTS: dict[str, Any] = {
    "tools": object,
    "memory": str,
    "skills": str,
    "permissions": FilesystemPermission,
    "subagents": dict,
}


@dataclass(frozen=True)
class Split:
    system_prompt: str = ""
    tools: Sequence[Any] = ()
    memory: Sequence[str] = ()
    skills: Sequence[str] = ()
    permissions: Sequence[FilesystemPermission] = ()
    subagents: Sequence[Any] = ()
    files: Mapping[str, str] = field(default_factory=dict)

    def run(self, model: BaseChatModel, task: str = "Hello.", *, short: bool = False) -> Run:
        """Record one run, with `model` in every seat. `short` swaps in the wrappers of `lean`."""
        backend = StateBackend()
        memory, skills = list(self.memory) or None, list(self.skills) or None
        with quietly(), warnings.catch_warnings(), recording() as run:
            warnings.filterwarnings("ignore", "The feature `forked subagents` is in beta")
            agent: Any = create_deep_agent(
                model,
                self.tools,
                system_prompt=self.system_prompt,
                memory=memory,
                skills=skills,
                permissions=list(self.permissions),
                subagents=[spec | {"model": model} for spec in self.subagents],
                backend=backend,
                middleware=(
                    lean(backend, memory=memory, skills=skills, tools=FILE_TOOLS) if short else ()
                ),
            )
            run.result = agent.invoke({"messages": task, "files": seeded(self.files)})
        return run


def read_split(settings: object, files: object) -> Split:
    """Check what a learner passed. A file is its text, or what `create_file_data` returns."""
    if not isinstance(settings, Mapping):
        raise TripDeskError('The settings come first, as a dictionary: {"system_prompt": ...}.')
    given = {key: value for key, value in settings.items() if value is not None}
    for key, value in given.items():
        if key == "system_prompt":
            if not isinstance(value, str):
                raise TripDeskError("`system_prompt` must be a string.")
        elif key not in _LISTS:
            known = ", ".join(["system_prompt", *_LISTS])
            raise TripDeskError(f"A split cannot set {key!r}. It can set: {known}.")
        elif not isinstance(value, list | tuple):
            raise TripDeskError(f"`{key}` must be a list, even of one item.")
        elif not all(isinstance(item, _LISTS[key]) for item in value):
            raise TripDeskError(f"Each item of `{key}` must be a `{_LISTS[key].__name__}`.")
    for spec in given.get("subagents", ()):
        if "runnable" in spec or not all(
            isinstance(spec.get(key), str) for key in ("name", "description")
        ):
            raise TripDeskError("A subagent needs a `name` and a `description`, and no `runnable`.")
        for key in ("tools", "skills", "permissions", "middleware"):
            if not isinstance(spec.get(key) or [], list | tuple):
                raise TripDeskError(f"A subagent's `{key}` must be a list, even of one item.")
    split = Split(**given, files=read_files(files))
    limit_size("The split", split.system_prompt, *split.files.values())
    return split


def read_files(files: object) -> dict[str, str]:
    if not isinstance(files, Mapping):
        raise TripDeskError('The files must be a dictionary, as in {"/AGENTS.md": text}.')
    texts = {}
    for path, file in files.items():
        text = file.get("content") if isinstance(file, Mapping) else file
        if not isinstance(path, str) or not isinstance(text, str):
            raise TripDeskError(f"The file {path!r} must be text, under a path in quotes.")
        texts[path] = text.removeprefix("\ufeff").replace("\r\n", "\n")
    return texts


def limit_size(what: str, *texts: str) -> None:
    if (size := sum(map(len, texts))) > MOST_CHARACTERS:
        raise TripDeskError(f"{what} has {size:,} characters. The limit is {MOST_CHARACTERS:,}.")
