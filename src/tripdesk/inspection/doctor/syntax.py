"""Reading frontmatter as a tree that keeps its positions, and explaining what YAML rejects."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

import yaml
from yaml import MappingNode, Node, ScalarNode

from tripdesk.inspection.doctor.fences import Frontmatter
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding

FIELDS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")
MAX_EXPANSION = 200_000

_PAIR = re.compile(r"\s*([\w-]+):[ \t]+(.*)")
_FIELD = re.compile(rf"(\s*)({'|'.join(FIELDS)})\s*([:=\uff1a])(.?)")


def compose(block: Frontmatter, *, accepted: bool) -> Node | None:
    """The block's tree. What the library has `accepted` is safe for the quicker C parser."""
    if accepted:
        with suppress(yaml.YAMLError, UnicodeError):
            return yaml.compose(block.text, yaml.CSafeLoader)
    return yaml.compose(block.text, yaml.SafeLoader)


def value_of(node: Node) -> object:
    return yaml.constructor.SafeConstructor().construct_document(node)


def walk(root: Node) -> Iterator[Node]:
    """Each node once, however many aliases point to it."""
    seen, stack = set(), [root]
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            yield node
            stack.extend(reversed(_children(node)))


def quoted(key: str, value: str) -> str:
    """The line as it should be typed."""
    whole = json.dumps(" ".join(value.split()), ensure_ascii=False)
    return excerpt(f"{key.removeprefix('metadata.')}: {whole}", 2000)


def runaway_aliases(block: Frontmatter) -> Finding | None:
    """Refuse aliases that the library would spell out until memory ran short."""
    if "*" not in block.text or "&" not in block.text:
        return None
    try:
        root = compose(block, accepted=False)
    except Exception:  # The library stops at the same place, before it expands anything.
        return None
    spelt_out = [root] if root else []
    if isinstance(root, MappingNode) and "<<" not in block.text and "merge" not in block.text:
        spelt_out = [value for key, value in root.value if key.value in FIELDS]
    for node in spelt_out:
        if _expands_too_far(node):
            return finding(
                "alias-expansion", block.line(node.start_mark.index), limit=MAX_EXPANSION
            )
    return None


def unbuildable(block: Frontmatter, root: Node) -> Iterator[Finding]:
    """Values that parse, but that YAML then fails to turn into what it takes them for."""
    for node in walk(root):
        if not isinstance(node, ScalarNode) or node.tag.endswith((":str", ":merge")):
            continue
        line, typed = block.line(node.start_mark.index), excerpt(node.value)
        try:
            str(value_of(node))
        except yaml.YAMLError as error:
            yield rejection(block, error)
        except Exception as error:
            kind = "date" if node.tag.endswith(":timestamp") else "number or other typed value"
            yield finding(
                "impossible-value", line, typed=typed, kind=kind, reason=excerpt(str(error))
            )


def rejection(block: Frontmatter, error: yaml.YAMLError) -> Finding:
    """Name the mistake behind a YAML error. The parser often notices only a line or two later."""
    if isinstance(error, yaml.reader.ReaderError):
        return finding("control-character", block.line(error.position), point=error.character)
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    index, problem = error.problem_mark.index, str(error.problem)
    if error.context_mark and re.search("simple key|quoted scalar|flow", error.context or ""):
        index = error.context_mark.index
    lines = block.text.split("\n")
    at = block.text.count("\n", 0, index)
    line = block.first_line + at
    if r"'\t'" in problem:
        return finding("tab", line)
    if "escape" in problem:
        return finding("bad-escape", line)
    for number in range(at, -1, -1):
        if mistake := _line_mistake(
            lines[number].rstrip(), block.first_line + number, lines[number + 1 :]
        ):
            return mistake
        if _PAIR.match(lines[number]) and not lines[number][0].isspace():
            break
    typed = lines[at].strip()
    indented = lines[at][:1].isspace()
    if "mapping values" in problem and indented and not _FIELD.match(typed):
        return finding("colon-in-wrapped-line", line)
    if indented and _PAIR.match(typed):
        return finding("indentation", line, typed=excerpt(typed))
    if not indented and not _PAIR.match(typed):
        return finding("stray-line", line, typed=excerpt(typed))
    return finding("invalid-yaml", line, problem=excerpt(problem))


def not_fields(block: Frontmatter) -> Finding:
    """Explain a block that is valid YAML, but one long text or a list."""
    return _line_mistake(block.text.partition("\n")[0], block.first_line) or finding(
        "not-fields", block.first_line
    )


def _line_mistake(text: str, line: int, below: Sequence[str] = ()) -> Finding | None:
    """What is wrong with one line taken alone, if it is among the usual mistakes."""
    if (field := _FIELD.match(text)) and (field[3] != ":" or field[4] not in " \t\r"):
        return finding("separator", line, key=field[2])
    if not (pair := _PAIR.match(text.rstrip())) or _parses(text.strip()):
        return None
    key, value = pair.groups()
    margin = text[: pair.start(1)] + " "
    value = " ".join([value, *takewhile(lambda more: more.startswith(margin), below)]).rstrip()
    fixed = quoted(key, value)
    if value[0] in "\"'":
        inner = value[1:-1] if value[-1] == value[0] else value
        inner = value[1:] if value.count(value[0]) == 1 else inner
        if _parses(f"{key}: {value}"):  # The quote closes on a later line.
            return None
        return finding("quotes", line, key=key, fixed=quoted(key, inner))
    if value[0] in "[]{}*&!|>%@`," or value[:2] in ("- ", "? ", "-", "?", "=", "<<"):
        return finding("reserved-character", line, key=key, character=value[0], fixed=fixed)
    if re.search(r":(\s|$)", value):
        return finding("colon", line, key=key, fixed=fixed)
    return None


def _parses(text: str) -> bool:
    if "*" in text and "&" in text:
        text = text.replace("<<", "")  # A merge could expand without bound.
    try:
        yaml.safe_load(text)
    except Exception:
        return False
    return True


def _children(node: Node) -> list[Node]:
    if isinstance(node, MappingNode):
        return [part for pair in node.value for part in pair]
    return [] if isinstance(node, ScalarNode) else node.value


def _expands_too_far(root: Node) -> bool:
    """Count characters as `str()` would spell them out, stopping at the limit."""
    size, inside, stack = 0, set[Node](), [(root, True)]
    while stack and size <= MAX_EXPANSION:
        node, entering = stack.pop()
        if not entering:
            inside.remove(node)
        elif node not in inside:
            size += 1 + len(node.value)
            inside.add(node)
            stack += [(node, False), *((child, True) for child in _children(node))]
    return size > MAX_EXPANSION
