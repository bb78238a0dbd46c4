"""Finding what deepagents writes into a request: the skill index, memory, and file reads."""

import re
from dataclasses import dataclass

NO_MEMORY = "(No memory loaded)"
NO_SKILLS = "(No skills available yet."
PINNED = re.compile(r'<skill name="(.*?)" path="(.*?)">\n(.*)\n</skill>', re.DOTALL)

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


def index_span(system: str) -> tuple[int, int] | None:
    """Where the skill index starts and ends in a system message."""
    ends = list(_ENTRY_END.finditer(system))
    starts = list(_ENTRY.finditer(system, 0, ends[0].start())) if ends else []
    return (starts[-1].start("head"), ends[-1].end()) if starts else None


def listed_skills(system: str) -> list[Listed]:
    if (span := index_span(system)) is None:
        return []
    pieces = _ENTRY_END.split(system[span[0] : span[1]])
    return [
        Listed(head["name"], _EXTRAS.sub("", entry[head.end() :], count=1), path)
        for entry, path in zip(pieces[::2], pieces[1::2], strict=False)
        if (head := _ENTRY.search(entry))
    ]


def memory_files(system: str) -> dict[str, str]:
    """The memory files in a system message, by path. Each follows its path and a blank line."""
    tagged = re.search(r"<agent_memory>\n?(.*)</agent_memory>", system, re.DOTALL)
    pieces = re.split(r"(?m)^(/\S+|\S+\.md)\n\n", tagged[1] if tagged else system)
    return {path: text.strip() for path, text in zip(pieces[1::2], pieces[2::2], strict=True)}


def file_text(result: str) -> str:
    """What `read_file` returned, without its heading."""
    heading = _WINDOW.search(result)
    return result[heading.end() :] if heading else result


def lines_read(result: str) -> tuple[int, int] | None:
    """The last line that `read_file` returned, and how many the file has."""
    heading = _WINDOW.search(result)
    return (int(heading[2]), int(heading[3])) if heading else None
