"""Notes on what an agent loads before its first call: memory, the skill index and pinned skills."""

import difflib
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from deepagents.backends import FilesystemBackend, StateBackend, StoreBackend
from deepagents.backends.protocol import FileDownloadResponse

from tripdesk import compat
from tripdesk.compat import backends, internals
from tripdesk.compat.internals import Sources
from tripdesk.inspection.doctor.loader import files_sought
from tripdesk.inspection.doctor.skill import examine_file
from tripdesk.inspection.xray.evidence import Evidence, Note
from tripdesk.inspection.xray.missing_paths import MissingPath, rooted
from tripdesk.text import some_of


def bare_strings(inputs: Mapping[str, Any]) -> Iterator[Note]:
    files = inputs.get("files")
    given = files.items() if isinstance(files, Mapping) else ()
    if bare := [path for path, value in given if isinstance(value, str | bytes)]:
        advice = "Wrap each text in `create_file_data`, from `deepagents.backends.utils`."
        yield Note("bare_string", f"`files=` has bare text for {some_of(bare)}.", advice)


def refused_paths(agent: Any) -> Iterator[Note]:
    """For a run that ended before its first call, the paths that a backend raises an error on."""
    both = {"memory": internals.memory_sources(agent), "skills": internals.skill_sources(agent)}
    for argument, sources in both.items():
        if sources is None:
            continue
        if _spelt_out(sources.paths):
            yield _string_for_list(argument, sources.paths)
            continue
        for path in sources.paths:
            at = backends.locate(sources.backend, path)
            if not isinstance(at.backend, FilesystemBackend):
                continue
            if (place := backends.disk_path(at.backend, at.key)) is None:
                missing = MissingPath(at.backend, at.key, is_source=argument == "skills")
                advice = missing.cause() or missing.where_it_looked()
                yield Note("path_refused", f"The backend refuses `{path}`.", advice)
            elif argument == "memory" and place.is_dir():
                yield Note("path_refused", f"`{path}` is a folder.", "`memory` is a list of files.")


def memory(agent: Evidence) -> Iterator[Note]:
    call, sources = agent.first, agent.memory_sources
    code = "no_memory" if agent.name == "main" else "subagent_memory"
    if sources is None:
        if compat.NO_MEMORY in call.part("wrappers"):
            advice = "Its memory paths lead to no file, or only to empty ones."
            yield Note(code, f"`{agent.name}` got no memory.", advice)
        return
    if _spelt_out(sources.paths):
        yield _string_for_list("memory", sources.paths)
        return
    held = compat.loaded_memory(call.state)
    stale = _stale_memory(agent, sources) if compat.MEMORY_KEY in call.carried else []
    for path in sources.paths:
        if path in stale:
            title = f"The backend's `{path}` has changed, and the request does not show it."
            yield Note("stale_memory", title, _read_once(sources, path))
        elif path not in held:
            title = f"Memory `{path}` is not in the request{agent.whose}."
            yield Note(code, title, _why_no_memory(agent, sources, path))
        elif path not in call.memory and (call.memory or compat.NO_MEMORY in call.system):
            title = f"Memory `{path}` is not in the request{agent.whose}."
            yield Note(code, title, "The file is empty, or holds only HTML comments.")


def _stale_memory(agent: Evidence, sources: Sources) -> list[str]:
    """The files that differ from the thread's copy, unless this very run changed them."""
    held = compat.loaded_memory(agent.first.state)
    writes = (
        a for a in agent.run.actions if a.name in ("write_file", "edit_file") and not a.failed
    )
    written = {rooted(str(action.args.get("file_path"))) for action in writes}
    return [
        path
        for path, now in zip(sources.paths, _download(sources, sources.paths), strict=True)
        if rooted(path) not in written
        and now.content != (held[path].encode() if path in held else None)
    ]


def _why_no_memory(agent: Evidence, sources: Sources, path: str) -> str:
    if _download(sources, [path])[0].content is not None:
        return f"The file came after the thread began. {_read_once(sources, path)}"
    missing = MissingPath(sources.backend, path, agent.seeded, in_use=sources.paths)
    if cause := missing.cause():
        return cause
    if isinstance(backends.locate(sources.backend, path).backend, StateBackend):
        return missing.where_it_looked()
    return f"{missing.where_it_looked()} `memory=` does not create the file, so write it first."


def _read_once(sources: Sources, path: str) -> str:
    in_state = isinstance(backends.locate(sources.backend, path).backend, StateBackend)
    seed = ", and pass the file in the input's `files`" if in_state else ""
    return f"Memory is read once a thread. Start a new thread{seed}."


def skills(agent: Evidence) -> Iterator[Note]:
    call, sources = agent.first, agent.skill_sources
    paths = sources.paths if sources else compat.SKILL_SOURCE.findall(call.part("wrappers"))
    if _spelt_out(paths):
        yield _string_for_list("skills", paths)
        return
    carried = compat.SKILLS_KEY in call.carried and compat.SKILLS_KEY not in agent.inputs
    if sources and carried and not agent.parent and (changes := _changes(agent, sources)):
        advice = "Skills are listed once a thread. Pass `skills_metadata=None` in the input to "
        advice += "list them again, or start a new thread."
        yield Note("stale_skills", f"The thread's skill index is out of date ({changes}).", advice)
        return
    # On a disk, a relative source lists its skills by their full paths.
    folders = [f"{rooted(source).rstrip('/')}/" for source in paths]
    lists = [any(folder in rooted(path) for path in agent.skills) for folder in folders]
    for number, source in enumerate(paths):
        if not lists[number] and (advice := _why_no_skills(agent, source, any(lists[number:]))):
            yield Note("no_skills", f"`{source}` lists no skills{agent.whose}.", advice)


def _why_no_skills(agent: Evidence, source: str, later_skills: bool) -> str:
    """Empty if the source may only be shadowed by a later one."""
    if (sources := agent.skill_sources) is None:
        return "" if later_skills else "The X-ray cannot reach this agent's backend to ask why."
    found = _skill_files(sources, source)
    if found and later_skills:
        return ""
    if found and examine_file(found[0], found[0].path).status == "loaded":
        return f"`{found[0].path}` came after the skills were listed, which is once a thread."
    if found:
        return f"`{found[0].path}` does not load. `doctor` says why."
    missing = MissingPath(sources.backend, source, agent.seeded, True, sources.paths)
    if cause := missing.cause():
        return cause
    if inside := [entry["path"] for entry in sources.backend.ls(source).entries or []]:
        return f"It holds {some_of(inside)}, but no folder with a file named `SKILL.md`."
    return missing.where_it_looked()


def _changes(agent: Evidence, sources: Sources) -> str:
    """How the skills in the backend differ from those in the thread's index."""
    held = {skill["name"]: (path, skill["description"]) for path, skill in agent.skills.items()}
    now = {}
    for file in (file for source in sources.paths for file in _skill_files(sources, source)):
        if (skill := agent.skills.get(file.path)) and _plainly_the_same(skill, file):
            now[skill["name"]] = (file.path, skill["description"])
        elif (report := examine_file(file, file.path)).status == "loaded":
            now[report.name] = (file.path, report.description)
    kinds = {
        "new": [name for name in now if name not in held],
        "changed": [name for name in now if name in held and now[name] != held[name]],
        "gone": [name for name in held if name not in now],
    }
    return "; ".join(f"{kind}: {some_of(names)}" for kind, names in kinds.items() if names)


def _plainly_the_same(skill: Any, file: FileDownloadResponse) -> bool:
    """A quick test that spares most skills a second parsing of their YAML."""
    start = f"---\nname: {skill['name']}\ndescription: {skill['description']}\n".encode()
    content = file.content or b""
    return content.startswith(start) and not content[len(start) :][:1].isspace()


def _skill_files(sources: Sources, source: str) -> list[FileDownloadResponse]:
    files = _download(sources, files_sought(sources.backend, source))
    return [file for file in files if file.content is not None]


def _download(sources: Sources, paths: list[str]) -> list[FileDownloadResponse]:
    return sources.backend.download_files(paths) if paths else []


def pins(agent: Evidence) -> Iterator[Note]:
    if agent.parent or not (names := agent.inputs.get("pinned_skills")):
        return
    found = (compat.PINNED.fullmatch(piece.text) for piece in agent.first.conversation)
    arrived, listed = {pinned[1] for pinned in found if pinned}, agent.first.skills
    if isinstance(names, str) and names not in arrived:
        yield _string_for_list("pinned_skills", list(names))
    for name in names if isinstance(names, list | tuple) else ():
        if name in arrived:
            continue
        if name in listed:
            advice = "It is listed, but its file is missing or a permission denies reading it."
        else:
            near = difflib.get_close_matches(str(name), listed, n=1)
            advice = "No listed skill has that name." + "".join(f" Is it `{n}`?" for n in near)
        yield Note("not_pinned", f"`{name}` was not pinned.", advice)


def shared_namespaces(agent: Evidence) -> Iterator[Note]:
    routes = {
        f"{mount.route}/": backends.store_and_namespace(mount.backend)
        for mount in (backends.mounts(agent.file_backend) if agent.file_backend else ())
        if isinstance(mount.backend, StoreBackend)
    }
    for one, other in combinations(routes, 2):
        store, namespace = routes[one]
        if routes[other] == (store, namespace):
            title = f"The routes `{one}` and `{other}` share the namespace `{namespace}`."
            advice = "So each shows the other's files. Give each route a namespace of its own."
            yield Note("shared_namespace", title, advice)


def _spelt_out(paths: list[str]) -> bool:
    return len(paths) > 1 and all(len(path) == 1 for path in paths)


def _string_for_list(argument: str, letters: list[str]) -> Note:
    advice = f'Each character was taken as an entry. Write `["{"".join(letters)}"]`.'
    return Note("string_for_list", f"`{argument}` is a string, and must be a list.", advice)
