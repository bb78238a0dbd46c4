"""The frontmatter's fields, against the Agent Skills specification and what deepagents reads."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from tripdesk.inspection.doctor.fences import Frontmatter
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding
from tripdesk.inspection.doctor.hosts import IGNORED_FIELDS
from tripdesk.inspection.doctor.syntax import FIELDS, value_of, walk
from tripdesk.inspection.doctor.values import REQUIRED, check_comment, check_text, is_null, is_text

LIMITS = {"name": 64, "description": 1024, "compatibility": 500}
"""The specification's limits, in characters."""

Fields = dict[str, tuple[Node, int]]
"""Each key's value and line."""

_SYNONYMS = {"title": "name", "desc": "description", "summary": "description"}


def check_duplicates(block: Frontmatter, root: Node) -> Iterator[Finding]:
    for mapping in (node for node in walk(root) if isinstance(node, MappingNode)):
        seen: dict[str, Node] = {}
        for key in (key for key, _ in mapping.value if isinstance(key, ScalarNode)):
            if key.value in seen and key.value != "<<":
                first, line = (block.line(n.start_mark.index) for n in (seen[key.value], key))
                yield finding("duplicate-key", line, key=excerpt(key.value), first=first)
            seen[key.value] = key


def read_fields(block: Frontmatter, mapping: MappingNode) -> Fields:
    yaml.constructor.SafeConstructor().flatten_mapping(mapping)
    return {
        key.value: (value, block.line(key.start_mark.index))
        for key, value in mapping.value
        if isinstance(key, ScalarNode)
    }


def check_fields(block: Frontmatter, fields: Fields, folder: str) -> Iterator[Finding]:
    for key, (node, line) in fields.items():
        if key == "metadata":
            yield from _check_metadata(block, node, line)
        elif key == "allowed-tools":
            yield from _check_tools(block, node, line)
        elif key in FIELDS:
            yield from check_text(block, key, node, line)
            if isinstance(node, ScalarNode) and not is_null(node):
                yield from _check_limits(key, str(value_of(node)).strip(), line, folder)
        elif meant := _meant(key, fields):
            yield finding("misspelt-key", line, key=excerpt(key), meant=meant)
        elif " " in key:
            yield finding("wrapped-line", line, key=excerpt(key))
        else:
            instead = IGNORED_FIELDS.get(key, "It has no effect here.")
            yield finding("unknown-field", line, key=excerpt(key), instead=instead)
        inner = read_fields(block, node) if isinstance(node, MappingNode) else {}
        for nested, (_, at) in inner.items():
            if nested in FIELDS and nested not in fields:
                harmless = nested in ("license", "compatibility", "metadata")
                yield finding(
                    "nested-field", at, harmless=harmless, key=nested, parent=excerpt(key)
                )
    for key in REQUIRED:
        if key not in fields:
            yield finding("missing-field", 1, key=key)


def _meant(key: str, fields: Fields) -> str | None:
    absent = [field for field in FIELDS if field not in fields]
    word = key.lower().strip()
    if word.startswith("disallowed"):  # Another host's field, a few letters from `allowed-tools`.
        return None
    if (synonym := _SYNONYMS.get(word)) in absent:
        return synonym
    return next(iter(get_close_matches(word, absent, n=1, cutoff=0.75)), None)


def _check_limits(key: str, text: str, line: int, folder: str) -> Iterator[Finding]:
    limit = LIMITS.get(key)
    if not text and limit:
        yield finding("empty-field", line, harmless=key not in REQUIRED, key=key)
    elif key == "name":
        yield from _check_name(text, line, folder)
    elif limit and len(text) > limit:
        lost = excerpt(text[limit:], 200)
        yield finding("too-long", line, key=key, length=len(text), limit=limit, lost=lost)


def _check_name(name: str, line: int, folder: str) -> Iterator[Finding]:
    if len(name) > LIMITS["name"]:
        yield finding("name-length", line, length=len(name), limit=LIMITS["name"])
    if wrong := [c for c in dict.fromkeys(name) if not (c.islower() or c.isdigit() or c == "-")]:
        better = re.sub(r"[\W_]+", "-", name.lower()).strip("-")
        listed = ", ".join("a space" if c == " " else f"`{c}`" for c in wrong[:5])
        better = better if better.islower() else "my-skill"
        yield finding("name-characters", line, wrong=listed, better=excerpt(better))
    if "--" in name or name != name.strip("-"):
        yield finding("name-hyphens", line)
    if name != folder:
        yield finding("name-folder", line, name=excerpt(name), folder=excerpt(folder))


def _check_metadata(block: Frontmatter, node: Node, line: int) -> Iterator[Finding]:
    if not isinstance(node, MappingNode):
        yield finding("metadata-not-mapping", line, harmless=not node.value or is_null(node))
        return
    for key, (value, at) in read_fields(block, node).items():
        if key == "include_tools" and (not is_text(value) or "," in value.value):
            yield finding("include-tools", at)
        else:
            yield from check_text(block, f"metadata.{excerpt(key)}", value, at)
    for name, _ in node.value:
        if not is_text(name) and (read := str(value_of(name))) != name.value:
            at = block.line(name.start_mark.index)
            yield finding("retyped-key", at, typed=excerpt(name.value), read=excerpt(read))


def _check_tools(block: Frontmatter, node: Node, line: int) -> Iterator[Finding]:
    tools = node.value if isinstance(node, SequenceNode) else [node]
    for tool in tools:
        yield from check_comment(block, "allowed-tools", tool)
    if not all(is_text(tool) or is_null(tool) for tool in tools):
        yield finding("tools-dropped", line)
    elif isinstance(node, SequenceNode) or "," in node.value:
        yield finding("tools-form", line)
    if is_text(node) and (split := re.search(r"\b\w+\([^()\s]*\s[^()]*\)", node.value)):
        yield finding("tools-split", line, tool=excerpt(split[0]))
