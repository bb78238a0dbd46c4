"""Where YAML accepts a value, but hands over something other than what was typed."""

import re
from collections.abc import Iterator

from yaml import Node, ScalarNode, SequenceNode

from tripdesk.inspection.doctor.fences import Frontmatter
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding
from tripdesk.inspection.doctor.syntax import FIELDS, quoted, value_of

REQUIRED = ("name", "description")

_KINDS = {"bool": "true or false", "int": "a number", "float": "a number", "timestamp": "a date"}
_COMMENT = re.compile(r"(?:[ \t]*|\s*\n[ \t]+)(#.*)")
_PREFIX = re.compile(r"&(\S+)|!(?=\s)")
_SWALLOWED = re.compile(rf"\n[ \t]*({'|'.join(FIELDS)}): ")


def is_text(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.tag.endswith(":str")


def is_null(node: Node) -> bool:
    return node.tag.endswith(":null")


def check_text(block: Frontmatter, key: str, node: Node, line: int) -> Iterator[Finding]:
    """Compare what was typed after `key:` with the text that the library ends up holding."""
    optional = key not in REQUIRED
    if not isinstance(node, ScalarNode):
        kind = "a list" if isinstance(node, SequenceNode) else "a mapping"
        yield finding("not-text", line, harmless=optional, key=key, kind=kind)
        return
    typed = block.text[node.start_mark.index : node.end_mark.index]
    yield from check_comment(block, key, node)
    if is_null(node):
        code = "none" if key in FIELDS else "empty-metadata"
        yield finding(code, line, harmless=optional, key=key)
    elif not is_text(node):
        read = str(value_of(node))
        kind = _KINDS.get(node.tag.rpartition(":")[2], "data")
        same = read == typed or (optional and read.lower() == typed.lower())
        yield finding(
            "retyped", line, harmless=same, key=key, kind=kind,
            typed=excerpt(typed), read=excerpt(read), fixed=quoted(key, typed),
        )  # fmt: skip
    if (prefix := _PREFIX.match(typed)) and f"*{prefix[1]}" not in block.text[
        node.end_mark.index :
    ]:
        yield finding("anchor", line, prefix=excerpt(prefix[0]), fixed=quoted(key, typed))
    if node.style == '"' and (escape := accidental_escape(typed)):
        yield finding("escape", line, key=key, escape=escape)
    if swallowed := _SWALLOWED.search(typed):
        at = block.line(node.start_mark.index + swallowed.start(1))
        yield finding(
            "swallowed-field", at, harmless=swallowed[1] in REQUIRED, key=swallowed[1], parent=key
        )


def check_comment(block: Frontmatter, key: str, node: Node) -> Iterator[Finding]:
    """A `#` that ends an unquoted value. Outside a description, `# like this` may be meant."""
    if not isinstance(node, ScalarNode) or node.style:
        return
    if not (comment := _COMMENT.match(block.text, node.end_mark.index)):
        return
    lost = comment[1].rstrip()
    meant = key != "description" and lost[1:2].isspace()
    if not (meant and "\n" in comment[0]):
        yield finding(
            "comment", block.line(comment.start(1)), harmless=meant,
            key=key, lost=excerpt(lost), fixed=quoted(key, f"{node.value} {lost}"),
        )  # fmt: skip


def accidental_escape(typed: str) -> str | None:
    r"""The first backslash that is likelier a Windows path or a pattern than an escape."""
    for escape in re.finditer(r"\\(u[dD][89a-fA-F]..|.)", typed):
        letter = escape[1]
        word = typed[max(0, escape.start() - 2) : escape.end() + 1]
        in_path = re.fullmatch(r"(?:[A-Z]:|.\w)\\n[a-z]", word)
        if len(letter) > 1 or letter in "0abtvfreNLP_" or in_path:
            return escape[0]
    return None
