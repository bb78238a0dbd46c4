"""Notes on the tool calls that a model made."""

import difflib
import posixpath
import re
from collections.abc import Iterator

from deepagents.backends import FilesystemBackend, LocalShellBackend
from deepagents.backends.protocol import BackendProtocol

from tripdesk import compat
from tripdesk.compat import backends, internals
from tripdesk.inspection.xray.evidence import Evidence, Note
from tripdesk.inspection.xray.instruction_notes import how_to_add, where_named
from tripdesk.inspection.xray.missing_paths import MissingPath, is_under, rooted, shown
from tripdesk.inspection.xray.run import Action
from tripdesk.text import some_of

_FILE_IN_COMMAND = re.compile(r"[\w./-]*\w\.\w+")


def unknown_tools(agent: Evidence) -> Iterator[Note]:
    """Calls to a tool or a subagent that does not exist."""
    skills = {_plain(skill["name"]): path for path, skill in agent.skills.items()}
    for action in (action for action in agent.actions if action.failed):
        if action.name not in action.call.tools:
            name, kind = action.name, "a tool"
        elif action.name == "task" and compat.reports_failure("task", action.result):
            name, kind = str(action.args.get("subagent_type")), "a subagent"
        else:
            continue
        if kind == "a tool" and name in agent.tools:
            title = f"The model called `{name}` in a request that did not offer it."
            yield Note("tool_withheld", title, "Other requests of this run did offer it.")
        elif path := skills.get(_plain(name)):
            advice = f"A skill is opened with `read_file`, here on `{path}`. "
            advice += "Say so in the system prompt, or pin the skill."
            yield Note("skill_called", f"The model called the skill `{name}` as {kind}.", advice)
        elif kind == "a tool" and name in internals.subagent_graphs(agent.graph):
            title = f"The model called the subagent `{name}` as a tool."
            yield Note("subagent_called", title, "A subagent is started with the `task` tool.")
        elif kind == "a tool":
            title = f"The model called `{name}`, which is not among the tools{agent.whose}."
            yield Note("no_tool", title, _why_called(agent, name))
        elif place := where_named(agent, name):
            title = f"The model called the subagent `{name}`, which does not exist."
            yield Note("no_subagent", title, f"It is named in {place}. Add it to `subagents=`.")


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def _why_called(agent: Evidence, tool: str) -> str:
    if place := where_named(agent, tool):
        return f"It is named in {place}. {how_to_add(agent, tool)}"
    if tool in compat.LIBRARY_TOOLS:
        return how_to_add(agent, tool)
    near = difflib.get_close_matches(tool, sorted(agent.tools), n=1)
    return "The instructions do not name it." + "".join(f" The nearest is `{n}`." for n in near)


def failed_reads(agent: Evidence) -> Iterator[Note]:
    """Files of skills that the model asked for and did not get."""
    reads = [action for action in agent.actions if action.name == "read_file"]
    for action in (action for action in reads if action.failed):
        path = str(action.args.get("file_path"))
        listed = path in agent.skills
        folders = {posixpath.dirname(skill) for skill in agent.skills} - {"/"}
        of_skill = listed or any(is_under(path, folder) for folder in folders)
        subject = f"`{path}` is listed, but" if listed else f"`{path}` is a skill's file, but"
        if compat.DENIED in action.result:
            if of_skill:
                advice = "A permission rule hides the file, and leaves the skill in the index. "
                yield Note("read_denied", f"{subject} reading it was denied.", f"{advice}Allow it.")
        elif of_skill:
            yield Note("read_failed", f"{subject} reading it failed.", _why_unread(agent, action))
        elif whole := _in_a_skill(agent, path):
            advice = "`read_file` starts at the backend's root, not at the skill's folder. "
            advice += f"The file is `{whole}`: give that path in the skill."
            yield Note("relative_path", f"The model did not find `{path}`.", advice)
        elif agent.file_backend and rooted(path) in map(rooted, agent.seeded):
            yield Note("read_failed", f"Reading `{path}` failed.", _why_unread(agent, action))


def _why_unread(agent: Evidence, action: Action) -> str:
    path, sources = str(action.args.get("file_path")), agent.skill_sources
    if compat.NOT_FOUND not in action.result or not agent.file_backend:
        return f"The tool said: {action.error}"
    loadable = sources is not None and _has(sources.backend, path)
    if loadable and not _has(agent.file_backend, path):
        return "The file tools look in another place. Give them and the skills the same `backend`."
    if loadable and not _has(agent.file_backend, rooted(path)):
        return f"`read_file` takes it as `{rooted(path)}`. Start its path and source with `/`."
    missing = MissingPath(agent.file_backend, rooted(path), agent.seeded, in_use=agent.skills)
    return missing.cause() or missing.where_it_looked()


def _in_a_skill(agent: Evidence, path: str) -> str:
    """The file that `path` means if it is taken from the folder of a skill that is open."""
    if agent.file_backend is None:
        return ""
    paths = (rooted(posixpath.dirname(skill) + rooted(path)) for skill in agent.opened)
    return next((whole for whole in paths if _has(agent.file_backend, whole)), "")


def _has(backend: BackendProtocol, path: str) -> bool:
    at = backends.locate(backend, path)
    if isinstance(at.backend, FilesystemBackend):
        place = backends.disk_path(at.backend, at.key)
        return place is not None and place.is_file()
    return backend.download_files([path])[0].content is not None


def unfinished_reads(agent: Evidence) -> Iterator[Note]:
    reached: dict[str, tuple[int, int]] = {}
    for action in (action for action in agent.actions if action.name == "read_file"):
        path = str(action.args.get("file_path"))
        if path in agent.skills and (lines := compat.lines_read(action.result)):
            reached[path] = max(lines, reached.get(path, lines))
    for path, (last, total) in reached.items():
        if last < total:
            title = f"The model read `{path}` only to line {last} of {total}."
            advice = "`read_file` stops there unless the model asks for more. "
            yield Note(
                "cut_off", title, f"{advice}Shorten the body, and move detail to `references/`."
            )


def failed_commands(agent: Evidence) -> Iterator[Note]:
    """Commands that name a file by a path that only the file tools understand."""
    failed = [a for a in agent.actions if compat.reports_failure(a.name, a.result)]
    for action in failed if agent.file_backend else ():
        for path in _FILE_IN_COMMAND.findall(str(action.args.get("command", ""))):
            if path in action.result and (advice := _why_shell_missed(agent, path)):
                yield Note("shell_path", f"The shell has no `{path}`.", advice)


def _why_shell_missed(agent: Evidence, path: str) -> str:
    shell = backends.mounts(agent.file_backend)[0].backend
    local = isinstance(shell, LocalShellBackend)
    if isinstance(shell, LocalShellBackend) and (shell.cwd / path).exists():
        return ""
    whole = path if path.startswith("/") else _in_a_skill(agent, path)
    if not whole or not _has(agent.file_backend, whole):
        return ""
    at = backends.locate(agent.file_backend, whole)
    if whole == path:
        cause = "That path is virtual: the file tools know it, and the shell does not."
    else:
        cause = "The shell does not start in the skill's folder."
    if local and isinstance(at.backend, FilesystemBackend):
        place = backends.disk_path(at.backend, at.key)
        return f"{cause} On the disk, the file is `{shown(place)}`." if place else ""
    if at.backend is not shell:
        return f"{cause} The file is in a `{type(at.backend).__name__}`, which no shell can read."
    return "" if whole == path or _has(shell, path) else f"{cause} The file is `{whole}`."


def outside_allowed_tools(agent: Evidence) -> Iterator[Note]:
    """Tools that ran while every open skill had an `allowed-tools` that leaves them out."""
    allowed = {p: agent.skills[p]["allowed_tools"] for p in agent.opened if p in agent.skills}
    if not any(allowed.values()):
        return
    opened: set[str] = set()
    outside: dict[str, None] = {}
    for call in agent.calls:
        opened |= {piece.label.removesuffix(", pinned") for piece in call.new} & allowed.keys()
        if opened and all(allowed[path] for path in opened):
            names = {"read_file", *(name for path in opened for name in allowed[path])}
            ran = (action.name for action in call.actions if action.result and not action.failed)
            outside |= dict.fromkeys(name for name in ran if name not in names)
    if outside:
        title = f"{some_of(list(outside))} ran, and the open skill's `allowed-tools` leaves it out."
        advice = "That field is only printed in the index, and restricts nothing. "
        yield Note("allowed_tools", title, f"{advice}Withhold the tool, or use `permissions=`.")
