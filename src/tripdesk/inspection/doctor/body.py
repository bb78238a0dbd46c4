"""The instructions under the frontmatter, and the files that they point to."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from tripdesk.inspection.doctor.fences import Block
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding
from tripdesk.inspection.doctor.syntax import FIELDS
from tripdesk.markdown import blocks, spans

ADVISED_LINES = 500
MAX_MISSING = 20
MAX_SEARCHED = 200_000
SUPPORT_FOLDERS = ("references", "scripts", "assets")

_FIELD = re.compile(rf"^({'|'.join(FIELDS)}):", re.MULTILINE)
_RELATIVE = re.compile(r"(?![\w+.-]+:|[/~])([^#?<>{}$*]{1,200})(?:#.*)?")
_SUPPORT = re.compile(rf"(?<![\w/.-])(?:\./)?((?:{'|'.join(SUPPORT_FOLDERS)})/[\w/.-]+\.\w+)")


def check_body(block: Block) -> Iterator[Finding]:
    closing_line = block.line(len(block.text)) + 1
    if not block.body.strip():
        yield finding("no-instructions", closing_line)
    elif (lines := block.body_line - 1 + block.body.count("\n")) > ADVISED_LINES:
        yield finding("long-body", ADVISED_LINES + 1, lines=lines, limit=ADVISED_LINES)
    opening, fence, _ = block.body[:4096].partition("\n---")
    more_fields = _FIELD.match(opening) or (
        fence and "```" not in opening and _FIELD.search(opening)
    )
    more_text = fence and opening[:1].isspace() and "\n\n" not in opening.replace("\r", "")
    if more_fields or more_text:
        yield finding("early-fence", closing_line, lost=excerpt(opening.removeprefix("---")))


def check_references(block: Block, folder: Path) -> Iterator[Finding]:
    lines: dict[str, int] = {}
    for target, line in _references(block.body[:MAX_SEARCHED]):
        lines.setdefault(target.removeprefix("./"), block.body_line + line)
    missing = (target for target in lines if not os.path.exists(folder / target))  # noqa: PTH110
    for target in islice(missing, MAX_MISSING):
        yield finding("missing-reference", lines[target], target=target)


def _references(body: str) -> Iterator[tuple[str, int]]:
    """Relative links and support-folder paths, each with its line. Not those in code blocks."""
    if not any(sign in body for sign in ("](", *SUPPORT_FOLDERS)):
        return
    for paragraph in (block for block in blocks(body, nested=True) if block.kind == "p"):
        line = paragraph.start
        for span in spans(paragraph.content):
            if span.type.endswith("break"):
                line += 1
            if link := _RELATIVE.fullmatch(unquote(str(span.attrs.get("href", "")))):
                yield link[1], line
            yield from ((path, line) for path in _SUPPORT.findall(span.content))
