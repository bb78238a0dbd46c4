"""A split: some arguments of `create_deep_agent`, and the files that they name."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from deepagents import FilesystemPermission, create_deep_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.language_models import BaseChatModel

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.probes import ask, seeded
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray.run import Run

MOST_CHARACTERS = 500_000

_LISTS: dict[str, Any] = {
    "tools": object,
    "memory": str,
    "skills": str,
    "permissions": FilesystemPermission,
    "subagents": dict,
    "middleware": AgentMiddleware,
}


@dataclass(frozen=True)
class Split:
    system_prompt: str = ""
    tools: Sequence[Any] = ()
    memory: Sequence[str] = ()
    skills: Sequence[str] = ()
    permissions: Sequence[FilesystemPermission] = ()
    subagents: Sequence[Any] = ()
    middleware: Sequence[Any] = ()
    files: Mapping[str, str] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, Any]:
        lists = {name: list(value) for name in _LISTS if (value := getattr(self, name))}
        return {"system_prompt": self.system_prompt} | lists

    def build(self, model: BaseChatModel) -> Any:
        return create_deep_agent(model, **self.settings)

    def run(self, model: BaseChatModel, task: str = "Hello.") -> Run:
        with quietly(), guarded_skills(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".* is in beta")
            return ask(self.build(model), task, files=seeded(self.files))


def read_split(settings: object, files: object) -> Split:
    """Check what a learner passed. A file is its text, or what `create_file_data` returns."""
    if not isinstance(settings, Mapping):
        raise TripDeskError(
            'The agent comes first: its settings as a dictionary, {"system_prompt": ...}, '
            "or a function `build(model)`."
        )
    given = {key: value for key, value in settings.items() if value is not None}
    for key, value in given.items():
        if key == "system_prompt":
            if not isinstance(value, str):
                raise TripDeskError("`system_prompt` must be a string.")
        elif key not in _LISTS:
            known = ", ".join(["system_prompt", *_LISTS])
            raise TripDeskError(
                f"A split cannot set {key!r}. It can set: {known}. "
                "For anything else, pass a function `build(model)` in place of the dictionary."
            )
        else:
            _check_list(f"`{key}`", value, _LISTS[key])
    for spec in given.get("subagents", ()):
        if "runnable" in spec or not all(
            isinstance(spec.get(key), str) for key in ("name", "description")
        ):
            raise TripDeskError("A subagent needs a `name` and a `description`, and no `runnable`.")
        for key in ("tools", "skills", "permissions", "middleware"):
            _check_list(f"A subagent's `{key}`", spec.get(key) or [], _LISTS[key])
    return Split(**given, files=read_files(files))


def _check_list(what: str, value: object, kind: type) -> None:
    if not isinstance(value, list | tuple):
        raise TripDeskError(f"{what} must be a list, even of one item.")
    for item in (item for item in value if not isinstance(item, kind)):
        raise TripDeskError(
            f"{what} must hold `{kind.__name__}` items, and one is a `{type(item).__name__}`."
        )


def read_files(files: object) -> dict[str, str]:
    """The text files, without a byte order mark or Windows line endings."""
    if not isinstance(files, Mapping):
        raise TripDeskError('The files must be a dictionary, as in {"/AGENTS.md": text}.')
    texts = {}
    for path, file in files.items():
        text = file.get("content") if isinstance(file, Mapping) else file
        if not isinstance(path, str) or not isinstance(text, str | bytes):
            raise TripDeskError(f"The file {path!r} must be text or bytes, under a path in quotes.")
        if isinstance(text, str) and (text is file or file.get("encoding") != "base64"):
            texts[path] = text.removeprefix("\ufeff").replace("\r\n", "\n")
    return texts


def limit_size(what: str, *texts: str) -> None:
    if (size := sum(map(len, texts))) > MOST_CHARACTERS:
        raise TripDeskError(f"{what} has {size:,} characters. The limit is {MOST_CHARACTERS:,}.")
