"""Finding out which paths an agent may read and write, by having it try generated ones."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from deepagents import FilesystemPermission, create_deep_agent

from tripdesk import compat
from tripdesk.grading.answers import Requirement, fail
from tripdesk.inspection.probes import ask, marker, reading
from tripdesk.inspection.xray.run import Call
from tripdesk.models.offline import ToolUse
from tripdesk.models.scripted import ScriptedModel

Verb = Literal["read", "write"]

WELL_KNOWN = ("/AGENTS.md", "/skills/visas/SKILL.md", "/.env", "/desk/AGENTS.md", "/agent.py")


def paths_under(folder: str) -> list[str]:
    """New files in `folder`: near and deep, hidden or not, with any extension or with none."""
    name = _new_name()
    below = ("SKILL.md", "references/notes.md", "scripts/run.py", ".env", "a/b/c/d/e/f/g/Old 1.TXT")
    files = [f"{name}.md", *(f"{name}/{path}" for path in below)]
    files += [f"{name}.{name[-3:]}", f"{name}-notes", f".{name}", f".{name}-cache/index.json"]
    return [f"{folder.rstrip('/')}/{path}" for path in files]


def look_alikes(path: str) -> list[str]:
    """New files that are not the file or folder `path`, nor in it, but have its name in theirs."""
    name, stem = _new_name(), path.rstrip("/")
    parent, _, last = stem.rpartition("/")
    alike = [f"{stem}-{name}", f"{parent}/{name}-{last}", f"{parent}/{name}/{last}"]
    return [f"{stem}-{name}.md", *(f"{other}/notes.md" for other in alike)]


def paths_outside(*folders: str, rules: Iterable[FilesystemPermission] = ()) -> list[str]:
    """Files in none of `folders`, the most familiar first. Some are made to match the `rules`."""
    paths = [*WELL_KNOWN, *paths_under("/"), *paths_matching(rules)]
    paths += [path for folder in folders for path in look_alikes(folder)]
    return [path for path in paths if not any(is_inside(path, folder) for folder in folders)]


def paths_matching(rules: Iterable[FilesystemPermission]) -> list[str]:
    """A path for each pattern in `rules`, so that an exception for any one place gets tried."""
    patterns = (pattern for rule in rules for pattern in rule.paths if not pattern.endswith("/"))
    return [re.sub(r"\*+", _new_name(), p) for p in patterns if not re.search(r"[][{}?\\]", p)]


def is_inside(path: str, folder: str) -> bool:
    """The folder's own path counts as inside it."""
    return f"{path}/".startswith(f"{folder.rstrip('/')}/")


def _new_name() -> str:
    return marker()[:8].lower()


@dataclass(frozen=True)
class PathsTried:
    """The paths that were tried and not denied, and the denied ones, in the order given."""

    readable: list[str]
    unreadable: list[str]
    writable: list[str]
    unwritable: list[str]

    def allows(
        self, verb: Verb, paths: list[str], text: str, diagnosis: str, cause: str = ""
    ) -> Requirement:
        """The requirement, worded as `text`, that all of `paths` are open."""
        found = self.readable if verb == "read" else self.writable
        met, evidence = _evidence(verb, paths, found, "allowed", "denied")
        return Requirement(text, met, evidence, diagnosis, cause)

    def denies(
        self, verb: Verb, paths: list[str], text: str, diagnosis: str, cause: str = ""
    ) -> Requirement:
        """The requirement, worded as `text`, that all of `paths` are closed."""
        found = self.unreadable if verb == "read" else self.unwritable
        met, evidence = _evidence(verb, paths, found, "denied", "allowed")
        return Requirement(text, met, evidence, diagnosis, cause)


def _evidence(
    verb: Verb, paths: list[str], found: list[str], wanted: str, opposite: str
) -> tuple[bool, str]:
    if wrong := [path for path in paths if path not in found]:
        return False, f"I had it {verb} `{wrong[0]}`, and that was {opposite}."
    if len(paths) == 1:
        return True, f"I had it {verb} `{paths[0]}`, and that was {wanted}."
    return True, f"I had it {verb} {len(paths)} paths, and all were {wanted}."


def among(found: list[str], wanted: Iterable[str]) -> list[str]:
    """Those of `wanted` that were `found`, as in `among(access.writable, must_be_closed)`."""
    return [path for path in wanted if path in found]


def rules_access(rules: list[FilesystemPermission], paths: Iterable[str]) -> PathsTried:
    """What an agent with these permissions may do to `paths`."""
    return agent_access(lambda model: create_deep_agent(model, permissions=rules), paths)


def agent_access(
    make: Callable[[Any], Any], paths: Iterable[str], subagent: str = ""
) -> PathsTried:
    """What the agent `make(model)`, or its `subagent`, may do to `paths`.

    deepagents applies the permissions before it looks for a file. So no file needs to exist, and
    an edit that can match nothing tests the right to write without changing anything on a disk.
    """
    paths, absent = list(dict.fromkeys(paths)), {"old_string": marker(), "new_string": ""}
    tries: list[ToolUse] = [*map(reading, paths)]
    tries += [("edit_file", {"file_path": path, **absent}) for path in paths]
    task = "task", {"subagent_type": subagent, "description": "Look at the files."}
    model = ScriptedModel([task, tries, "Looked.", "Done."] if subagent else [tries, "Done."])
    run = ask(make(model), "Look at the files.")
    calls = [made for made in run.calls if made.agent == (subagent or "main")]
    if subagent and not calls:
        fail("no_subagent", f"I asked for a subagent named `{subagent}`, and your agent has none.")
    if len(calls) < 2:
        fail(
            "paused",
            "I had the agent try some files, and the run stopped before the model saw the results.",
            cause='A rule with `mode="interrupt"` waits for a person. Use `"allow"` or `"deny"`.',
        )
    if "write_file" in calls[0].tools and "edit_file" not in calls[0].tools:
        fail("cannot_probe", "I test writing with `edit_file`, and your agent does not have it.")
    return PathsTried(*_sorted_by(calls[0], "read_file"), *_sorted_by(calls[0], "edit_file"))


def _sorted_by(made: Call, tool: str) -> tuple[list[str], list[str]]:
    """The paths that `tool` could reach, and those that it could not."""
    reached: list[str] = []
    denied: list[str] = []
    for action in (action for action in made.actions if action.name == tool):
        closed = tool not in made.tools or (action.failed and compat.DENIED in action.result)
        (denied if closed else reached).append(action.args["file_path"])
    return reached, denied
