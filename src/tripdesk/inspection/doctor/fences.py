"""Finding the frontmatter between its two `---` lines, and saying why it cannot be found."""

import re
from dataclasses import dataclass

from tripdesk.inspection.doctor.findings import Finding, excerpt, finding, line_at

MAX_FRONTMATTER = 65_536
MAX_BLANK_LINES = 200
"""The library's search for the closing `---` starts again at each blank line after the first."""

_BLOCK = re.compile(r"---\s*\n(.*?)\n---\s*(?:\n|\Z)", re.DOTALL)
_OPENING = re.compile(r"---\s*\n")
_FIRST_FENCE = re.compile(
    r"^[ \t\xa0\u200b-\u200f\u2060\ufeff]*(?=---[^\S\n]*\n[\w-]+:)", re.MULTILINE
)
_NEAR_FENCE = re.compile(
    r"^[ \t]*(?:--|[\u2013\u2014]|\.\.\.|\+\+\+|===|___).*|^.*---[ \t\r]*$", re.MULTILINE
)


@dataclass(frozen=True)
class Frontmatter:
    """The frontmatter, and its place in the file."""

    text: str
    first_line: int
    body: str
    body_line: int

    def line(self, index: int) -> int:
        """The file's line number for a position in the block."""
        return self.first_line + self.text.count("\n", 0, index)


def past_limit(text: str) -> Finding | None:
    """Refuse frontmatter that would keep the library's parser busy."""
    if not (opening := _OPENING.match(text)):
        return None
    if opening[0].count("\n") > MAX_BLANK_LINES or (
        len(text) > MAX_FRONTMATTER and not _BLOCK.match(text, 0, MAX_FRONTMATTER)
    ):
        return finding("frontmatter-too-large", 1, limit=MAX_FRONTMATTER, blank=MAX_BLANK_LINES)
    return None


def locate(text: str) -> tuple[Frontmatter | None, list[Finding]]:
    """The block that the author meant, even where the library misses it, and what hides it."""
    found, start = [], 0
    if "\0" in text[:4]:
        return None, [finding("not-utf8", 1, byte="0x00")]
    if text.startswith("\ufeff"):
        found.append(finding("byte-order-mark", 1))
        text = text[1:]
    head = text[:MAX_FRONTMATTER]
    if "\r" in head.rstrip() and "\n" not in head.rstrip():
        return None, [*found, finding("line-endings", 1)]
    if not _OPENING.match(head):
        first = excerpt(head.partition("\n")[0])
        if first == "---" and head[0] in " \t":
            return None, [*found, finding("text-before-frontmatter", 1, what="an indent")]
        if not (fence := _FIRST_FENCE.search(head)):
            return None, [*found, finding("no-frontmatter", 1, first=first or "(nothing)")]
        start = fence.end()
        before = head[:start]
        what = f"`{excerpt(before)}`" if before.strip() else "blank space"
        found.append(finding("text-before-frontmatter", 1, what=what))
    if not (match := _BLOCK.match(head, start)):
        return None, [*found, _unclosed(head, head.index("\n", start) + 1)]
    if match.end() == len(text) and "\n" not in text[match.end(1) + 1 :]:
        found.append(finding("no-final-newline", line_at(text, len(text))))
    first_line, body_line = line_at(text, match.start(1)), line_at(text, match.end())
    return Frontmatter(match[1], first_line, text[match.end() :], body_line), found


def _unclosed(text: str, start: int) -> Finding:
    if not (near := _NEAR_FENCE.search(text, start)):
        return finding("unclosed", 1)
    if near.start() == start and near[0].strip() == "---":
        return finding("not-fields", 2)
    return finding("closing-fence", line_at(text, near.start()), typed=near[0].rstrip()[:80])
