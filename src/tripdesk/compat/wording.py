"""Finding what deepagents writes into a request: the skill index, memory, and file reads."""

import re
from dataclasses import dataclass

NO_MEMORY = "(No memory loaded)"
NO_SKILLS = "(No skills available yet."
PINNED = re.compile(r'<skill name="(.*?)" path="(.*?)">\n(.*)\n</skill>', re.DOTALL)
WRAPPER_START = re.compile(
    r"(?:\A|\n\n)(?=## (?:Skills System|Shell paths vs\. virtual paths|`write_todos`)\n"
    r"|<agent_memory>)"
)
"""Where the library's own text begins in a system message."""
FORK_PREAMBLE = re.compile(r"\[The messages above are a prior conversation.*?\]\n\n", re.DOTALL)
SKILL_SOURCE = re.compile(r"^\*\*.* Skills\*\*: `(.*)`.*$", re.MULTILINE)
SKILL_ADVICE = re.compile(
    r"(?:Read scripts with `read_file`;|You can read or execute scripts using).*"
    r"|(?s:<skill_load_warnings>.*?</skill_load_warnings>)"
)
"""The parts of the skills wrapper that depend on the backend and on the files."""
LONG_READ = "limit=1000"
"""How the skills wrapper asks for a whole file."""
ERROR = "Error"
"""How the result of a failed tool call begins."""
DENIED = "permission denied"
NOT_FOUND = "not found"

_FILE_TOOL = "It comes from `FilesystemMiddleware`: name it in `tools=` there, or in `lean`."
LIBRARY_TOOLS = {
    **dict.fromkeys(("ls", "read_file", "write_file", "edit_file", "glob", "grep"), _FILE_TOOL),
    "write_todos": "It is not offered by default. Add `TodoListMiddleware()` to `middleware`, or "
    "remove the instruction.",
    "execute": "Only a sandbox backend or `LocalShellBackend` can run commands. Use one of those, "
    "or make the script a tool.",
}
"""Tools that instructions often name, each with how an agent gets it."""

_MEMORY = re.compile(r"<agent_memory>\n?(.*)</agent_memory>", re.DOTALL)
_FRONTMATTER = re.compile(r"\A---\s*\n.*?\n---\s*(?:\n|\Z)", re.DOTALL)
_ENTRY_END = re.compile(r"\n  -> Read `(.*)` for full instructions")
# A custom wrapper may put its own words before the first entry, on the same line.
_ENTRY = re.compile(r"^.*?(?P<head>- \*\*(?P<name>.*?)\*\*: )", re.MULTILINE)
_EXTRAS = re.compile(r"( \((License|Compatibility): .*\))?(\n  -> Allowed tools: .*)?\Z")
_WINDOW = re.compile(r"^@@ lines (\d+)-(\d+) of (\d+).*@@\n?", re.MULTILINE)


@dataclass(frozen=True)
class Listed:
    """One entry of the skill index."""

    name: str
    description: str
    path: str
    entry: str
    """Its lines of the index."""


def index_span(system: str) -> tuple[int, int] | None:
    """Where the skill index starts and ends in a system message."""
    ends = list(_ENTRY_END.finditer(system))
    starts = list(_ENTRY.finditer(system, 0, ends[0].start())) if ends else []
    return (starts[-1].start("head"), ends[-1].end()) if starts else None


def listed_skills(system: str) -> list[Listed]:
    if (span := index_span(system)) is None:
        return []
    index, start, skills = system[span[0] : span[1]], 0, []
    for end in _ENTRY_END.finditer(index):
        if head := _ENTRY.search(index, start, end.start()):
            description = _EXTRAS.sub("", index[head.end() : end.start()], count=1)
            skills.append(
                Listed(head["name"], description, end[1], index[head.start() : end.end()])
            )
        start = end.end()
    return skills


def listed_subagents(task_description: str) -> dict[str, str]:
    """The subagents in the description of the `task` tool: their descriptions, by name."""
    return dict(re.findall(r"(?m)^- ([\w.-]+): (.*)", task_description.split("\n\nSpecify")[0]))


def memory_span(system: str) -> tuple[int, int] | None:
    """Where the memory files start and end, in a system message with the usual tags."""
    return tagged.span(1) if (tagged := _MEMORY.search(system)) else None


def memory_files(system: str) -> dict[str, str]:
    """The memory files in a system message, by path. Each follows its path and a blank line."""
    start, end = memory_span(system) or (0, len(system))
    pieces = re.split(r"(?m)^(/\S+|\S+\.md)\n\n", system[start:end])
    return {path: text.strip() for path, text in zip(pieces[1::2], pieces[2::2], strict=True)}


def skill_body(text: str) -> str:
    """The text of a `SKILL.md` without its frontmatter."""
    return _FRONTMATTER.sub("", text)


def reports_failure(tool: str, result: str) -> bool:
    """Whether a result is one of the failures that the library does not mark as an error."""
    if tool == "execute":
        return "[Command failed with exit code" in result
    return tool == "task" and result.startswith("We cannot invoke subagent")


def file_text(result: str) -> str:
    """What `read_file` returned, without its heading."""
    heading = _WINDOW.search(result)
    return result[heading.end() :] if heading else result


def lines_read(result: str) -> tuple[int, int] | None:
    """The last line that `read_file` returned, and how many the file has."""
    heading = _WINDOW.search(result)
    return (int(heading[2]), int(heading[3])) if heading else None
