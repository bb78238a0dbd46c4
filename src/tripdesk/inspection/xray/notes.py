"""Wiring faults that raise no error, and that only a run can show."""

import difflib
import os
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from deepagents.backends import FilesystemBackend, StateBackend
from langgraph.types import Command

from tripdesk import compat
from tripdesk.compat.internals import Sources, memory_sources, skill_sources
from tripdesk.inspection.xray.run import Call, Run

_ON_DISK = (
    "It is on your disk, but the default backend sees only `files=`. "
    "Seed it there, or pass a `FilesystemBackend`."
)
_PREFIX = "Under a `CompositeBackend` route, a store key leaves out the route's prefix."


@dataclass(frozen=True)
class Note:
    code: str
    title: str
    advice: str


def find_notes(run: Run, agent: Any, inputs: Any) -> list[Note]:
    # A summary has no state, and a run that is resumed may begin inside a subagent.
    starts = [call for call in run.calls if call.first and call.state]
    resumed = inputs is None or (isinstance(inputs, Command) and inputs.resume is not None)
    main = starts[0] if starts and not resumed else None
    notes: list[Note] = []
    for call in starts:
        notes += _memory(call, memory_sources(agent) if call is main else None)
        notes += _skills(call, skill_sources(agent) if call is main else None)
    return list(dict.fromkeys([*notes, *(_pins(main, inputs) if main else ()), *_reads(run)]))


def _memory(call: Call, sources: Sources | None) -> Iterator[Note]:
    if sources is None:
        if compat.NO_MEMORY in call.part("wrappers"):
            advice = "Its memory paths lead to no file, or only to empty ones."
        elif call.parent and call.parent.call.memory and not call.memory:
            advice = "Memory stays with the main agent. To share it, put a `MemoryMiddleware` in "
            advice += "the subagent's `middleware`."
        else:
            return
        code = "subagent_memory" if call.parent else "no_memory"
        yield Note(code, f"`{call.agent}` got no memory.", advice)
        return
    if _spelt_out(sources.paths):
        yield _string_for_list("memory", sources.paths)
        return
    loaded, files = compat.loaded_memory(call.state), call.state.get("files") or {}
    for path in (path for path in sources.paths if path not in call.memory):
        near = [name for name in files if _rooted(name).lower() == _rooted(path).lower()]
        if path in loaded:
            if compat.NO_MEMORY not in call.system and not call.memory:
                continue  # Loaded, and kept out of the request on purpose.
            advice = "The file is empty, or holds only HTML comments."
        elif not isinstance(sources.backend, StateBackend):
            advice = "The backend had no such file when this thread began. "
            advice += "" if isinstance(sources.backend, FilesystemBackend) else _PREFIX
        elif path in files:
            advice = "Memory is read once a thread, and this file came later. Start a new thread."
        elif near:
            advice = f"You seeded `{near[0]}`. The two paths must match exactly."
        elif _on_disk(path):
            advice = _ON_DISK
        else:
            advice = "No such file was seeded: pass it in `files=`, made by `create_file_data`."
        yield Note("no_memory", f"Memory `{path}` is not in the request.", advice.strip())


def _skills(call: Call, sources: Sources | None) -> Iterator[Note]:
    """A subagent's `sources` are out of reach, so its request has to name them."""
    named = compat.SKILL_SOURCE.findall(call.part("wrappers"))
    paths = sources.paths if sources else named
    if _spelt_out(paths):
        yield _string_for_list("skills", paths)
        return
    listed = [_rooted(skill["path"]) for skill in compat.loaded_skills(call.state)]
    folders = [_rooted(source).rstrip("/") + "/" for source in paths]
    lists = [any(folder in path for path in listed) for folder in folders]
    for number, (source, folder) in enumerate(zip(paths, folders, strict=True)):
        if lists[number]:
            continue
        advice = _why_empty(source, folder, call, sources)
        # Among several sources, one that lists nothing may only be shadowed by a later one.
        if advice or not any(lists[number:]):
            advice = advice or (
                "A source is a folder of skill folders, each with a valid `SKILL.md`. "
                "`doctor` says why a file does not load."
            )
            whose = "" if call.agent == "main" else f" for `{call.agent}`"
            yield Note("no_skills", f"`{source}` lists no skills{whose}.", advice)


def _why_empty(source: str, folder: str, call: Call, sources: Sources | None) -> str:
    backend = sources.backend if sources else None
    files = list(call.state.get("files") or {})
    if isinstance(backend, FilesystemBackend):
        entries = backend.ls(source).entries or []
        files = [folder + posixpath.basename(entry["path"]) for entry in entries]
    if f"{folder}SKILL.md" in map(_rooted, files):
        parent = posixpath.dirname(source.rstrip("/")).rstrip("/")
        return f"That is one skill's own folder. Pass the folder above it, `{parent}/`."
    if not isinstance(backend, StateBackend):
        failed = any(
            f"'{source}'" in error for error in call.state.get(compat.SKILL_ERRORS_KEY, [])
        )
        return "The backend has no such folder, or cannot list it." if failed else ""
    if not (inside := [path for path in files if _rooted(path).startswith(folder)]):
        return _ON_DISK if _on_disk(source) else "Nothing under it was seeded in `files=`."
    skills = [path for path in inside if path.endswith("/SKILL.md")]
    if skills and all(_rooted(path).removeprefix(folder).count("/") > 1 for path in skills):
        return f"`{skills[0]}` is too deep. A source is the folder just above a skill's folder."
    if not any(path.startswith(source) for path in inside):
        return f"You seeded `{inside[0]}`. The source must match the start of that path exactly."
    if len(call.conversation) > 1 and not compat.loaded_skills(call.state):
        return "Skills are listed once a thread. Pass `skills_metadata=None` to list them again."
    return ""


def _pins(call: Call, inputs: Any) -> Iterator[Note]:
    names = inputs.get("pinned_skills") if isinstance(inputs, Mapping) else None
    found = (compat.PINNED.fullmatch(piece.text) for piece in call.conversation)
    arrived = {pinned[1] for pinned in found if pinned}
    if isinstance(names, str) and names not in arrived:
        yield _string_for_list("pinned_skills", list(names))
    for name in names if isinstance(names, list | tuple) else ():
        if name in arrived:
            continue
        if name in call.skills:
            advice = "It is listed, but its file is missing or a permission denies reading it."
        else:
            near = difflib.get_close_matches(str(name), call.skills, n=1)
            advice = "No listed skill has that name." + "".join(f" Is it `{n}`?" for n in near)
        yield Note("not_pinned", f"`{name}` was not pinned.", advice)


def _reads(run: Run) -> Iterator[Note]:
    """Listed skills that the model asked for and did not get whole."""
    reached: dict[str, tuple[int, int]] = {}
    for action in (action for action in run.actions if action.name == "read_file"):
        path = str(action.args.get("file_path"))
        if all(skill["path"] != path for skill in compat.loaded_skills(action.call.state)):
            continue
        if lines := compat.lines_read(action.result):
            reached[path] = max(lines, reached.get(path, lines))
        elif action.failed and compat.DENIED in action.result:
            advice = "A permission rule hides the body and leaves the listing. Allow the read."
            yield Note("read_denied", f"`{path}` is listed, but reading it was denied.", advice)
        elif action.failed and compat.NOT_FOUND in action.result:
            advice = "Give the skills and the file tools the same `backend`."
            yield Note("read_failed", f"`{path}` is listed, but was not found.", advice)
    for path, (last, total) in reached.items():
        if last < total:
            advice = "`read_file` stops there unless the model asks for more. "
            advice += "Shorten the body, and move detail to `references/`."
            yield Note(
                "cut_off", f"The model read `{path}` only to line {last} of {total}.", advice
            )


def _spelt_out(paths: list[str]) -> bool:
    return len(paths) > 1 and all(len(path) == 1 for path in paths)


def _string_for_list(argument: str, letters: list[str]) -> Note:
    advice = f'Each character was taken as an entry. Write `["{"".join(letters)}"]`.'
    return Note("string_for_list", f"`{argument}` is a string, and must be a list.", advice)


def _rooted(path: str) -> str:
    return posixpath.normpath("/" + path.replace("\\", "/").lstrip("/"))


def _on_disk(path: str) -> bool:
    places = {path, path.lstrip("/")} - {"", "/"}
    return any(os.path.exists(place) for place in places)  # noqa: PTH110 (it never raises)
