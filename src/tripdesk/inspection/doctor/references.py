"""Find the files that a skill's instructions need, and report those that are not there.

A link, an image and a command always need their file. A path in a sentence does too, unless the
sentence offers it as an example. That is a guess from the wording, so it only removes warnings.
"""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from tripdesk.inspection.doctor.disk import SUPPORT_FOLDERS, Disk
from tripdesk.inspection.doctor.fences import Frontmatter
from tripdesk.inspection.doctor.findings import Finding, finding
from tripdesk.markdown import Block, blocks, spans

MAX_MISSING = 20
MAX_SEARCHED = 200_000
"""How many characters of one file are parsed as Markdown."""

_SHELLS = {"", "bash", "bat", "cmd", "console", "powershell", "sh", "shell", "zsh"}
_RELATIVE = re.compile(r"(?![\w+.-]+:|[/~])([^#?<>{}$*]{1,200})(?:#.*)?")
_START = r"(?:(?<![\w/.-])(?:\./)?|(?<=SKILL_DIR/)|(?<=SKILL_DIR\}/)|(?<=\{baseDir\}/))"
_END = r"(?![\w/-]|\.?[<{$*\[])"
_FILE = re.compile(rf"{_START}((?:{'|'.join(SUPPORT_FOLDERS)})/[\w/.-]{{1,200}}\.\w+){_END}")
_SCRIPT = re.compile(rf"{_START}(scripts/[\w/.-]{{0,200}}\w){_END}")
_PLACEHOLDER = re.compile(r"(?i)/(?:my|your|some)[_-]|/(?:foo|xxx|(?:script|file)[_-]?name)\b")
_EXAMPLE = re.compile(
    r"(?i)^\W*examples?\s*:|\bfor (?:example|instance)\b|\be\.g\.|\bsuch as\b|\b(?:might|would)\b"
)
_INSTRUCTION = re.compile(r"(?i)\b(?:see|read|run|open|load)\b")


def check_references(block: Frontmatter, folder: Path, disk: Disk) -> Iterator[Finding]:
    lines: dict[str, int] = {}
    for target, line in _references(block.body[:MAX_SEARCHED]):
        lines.setdefault(target.removeprefix("./"), block.body_line + line)
    # A command may be meant to run from the project's root, and to use the project's own script.
    missing = (
        target
        for target in lines
        if not _PLACEHOLDER.search(target)
        and not any(os.path.exists(base / target) for base in (folder, disk.root))  # noqa: PTH110
    )
    for target in islice(missing, MAX_MISSING):
        if owner := disk.support_files.get(target):
            yield finding("reference-in-other-skill", lines[target], target=target, owner=owner)
        else:
            yield finding("missing-reference", lines[target], target=target)


def _references(body: str) -> Iterator[tuple[str, int]]:
    """Each path, with its line."""
    signs = ("](", "]:", *(f"{folder}/" for folder in SUPPORT_FOLDERS))
    if not any(sign in body for sign in signs):
        return
    for block in blocks(body, nested=True):
        if block.kind == "code":
            yield from _in_commands(block)
        elif block.kind == "p" and any(sign in block.content for sign in signs):
            yield from _in_paragraph(block)


def _in_commands(block: Block) -> Iterator[tuple[str, int]]:
    """Only scripts: any other path in a command may be a file that it writes."""
    if block.language.lower() in _SHELLS:
        for number, line in enumerate(block.source.split("\n"), block.start):
            if not line.lstrip().startswith(("#", "\u2502", "\u251c", "\u2514")):  # Or a file tree.
                yield from ((path, number) for path in _SCRIPT.findall(line))


def _in_paragraph(block: Block) -> Iterator[tuple[str, int]]:
    text, line = "", block.start
    for span in spans(block.content):
        target = span.attrs.get("href") or span.attrs.get("src", "")
        if link := _RELATIVE.fullmatch(unquote(str(target))):
            yield link[1], line + text.count("\n")
        text += "\n" if span.type.endswith("break") else span.content
    for sentence in re.split(r"(?<=[.!?]\s)(?=[A-Z])", text):
        for path in _FILE.finditer(sentence):
            start = path.start()
            before = sentence[max(0, start - 30) : start]
            if _INSTRUCTION.search(before) or not _EXAMPLE.search(sentence[: start + 200][-600:]):
                yield path[1], line + sentence.count("\n", 0, start)
        line += sentence.count("\n")
