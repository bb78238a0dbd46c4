"""The instructions under the frontmatter."""

import re
from collections.abc import Iterator

from tripdesk.inspection.doctor.fences import Frontmatter
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding
from tripdesk.inspection.doctor.syntax import FIELDS
from tripdesk.markdown import blocks

ADVISED_LINES = 500

_FIELD = re.compile(rf"^({'|'.join(FIELDS)}):", re.MULTILINE)


def check_body(block: Frontmatter) -> Iterator[Finding]:
    closing_line = block.line(len(block.text)) + 1
    if not block.body.strip():
        yield finding("no-instructions", closing_line)
    elif (lines := block.body_line - 1 + block.body.count("\n")) > ADVISED_LINES:
        yield finding("long-body", ADVISED_LINES + 1, lines=lines, limit=ADVISED_LINES)
    opening, fence, _ = block.body[:4096].partition("\n---")
    more_fields = _FIELD.match(opening) or (
        fence
        and _FIELD.search(opening)
        and any(b.kind == "p" and _FIELD.search(b.source) for b in blocks(opening))
    )
    more_text = fence and opening[:1].isspace() and "\n\n" not in opening.replace("\r", "")
    if more_fields or more_text:
        yield finding("early-fence", closing_line, lost=excerpt(opening.removeprefix("---")))
