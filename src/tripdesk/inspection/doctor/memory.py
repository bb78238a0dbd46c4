"""One memory file: the library's verdict, and what of the file does not reach the model."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tripdesk.inspection.doctor.disk import Disk, status_after
from tripdesk.inspection.doctor.findings import Finding, excerpt, finding, line_at, not_utf8
from tripdesk.inspection.doctor.loader import load_memory
from tripdesk.inspection.doctor.references import MAX_SEARCHED
from tripdesk.inspection.doctor.report import MemoryReport
from tripdesk.markdown import blocks, split_code
from tripdesk.models.tokens import estimate

ADVISED_TOKENS = 4000
MAX_COMMENTS_READ = 200
MAX_OPEN_COMMENTS = 20
"""The library searches to the end of the file for each `<!--` that is never closed."""

_IMPORT = re.compile(r"(?<!\S)@[\w~./-]{1,200}\.md\b")


def examine_memory(path: Path) -> MemoryReport:
    shown, disk = path.as_posix(), Disk(path.parent)
    file = disk.folder / path.name
    download = disk.download(file)
    if isinstance(download, Finding):
        return MemoryReport(shown, status_after(download), (download,))
    content = download.content or b""
    if content.count(b"<!--", content.rfind(b"-->") + 1) > MAX_OPEN_COMMENTS:
        return MemoryReport(shown, "skipped", (finding("open-comments", limit=MAX_OPEN_COMMENTS),))
    result = load_memory(download)
    if download.error:
        return MemoryReport(shown, result.status, (disk.obstacle(file, download.error),))
    try:
        found = list(_explain(content.decode("utf-8"), result.shown))
    except UnicodeDecodeError as error:
        found = [not_utf8(error, "memory-not-utf8")]
    found.sort(key=lambda item: item.severity != "error")
    return MemoryReport(shown, result.status, tuple(found), estimate(result.shown), result.shown)


def _explain(text: str, shown: str) -> Iterator[Finding]:
    if "\0" in text:
        yield finding("memory-garbled", line_at(text, text.index("\0")))
    if not text.lstrip("\ufeff").strip():
        yield finding("memory-empty")
    elif not shown.lstrip("\ufeff").strip():
        yield finding("memory-all-comment", line_at(text, text.find("<!--")))
    else:
        yield from _once(list(islice(_comments(text, shown), MAX_COMMENTS_READ)))
    if text.startswith("\ufeff"):
        yield finding("memory-byte-order-mark", 1)
    if imported := _IMPORT.search(shown):
        yield finding("memory-import", line_at(text, text.find(imported[0])), typed=imported[0])
    if (tokens := estimate(shown)) > ADVISED_TOKENS:
        yield finding("memory-large", tokens=tokens)


def _once(found: list[Finding]) -> list[Finding]:
    """Tools leave many comments as markers, so the ordinary ones share one finding."""
    plain = [each for each in found if each.code == "memory-comment"]
    if len(plain) < 3:
        return found
    lines = ", ".join(str(each.line) for each in plain[:5]) + (" and others" if plain[5:] else "")
    others = [each for each in found if each.code != "memory-comment"]
    return [finding("memory-comments", plain[0].line, lines=lines), *others]


def _comments(text: str, shown: str) -> Iterator[Finding]:
    """Read the file beside what the model is shown, to see which comments the library took out."""
    position = removed = 0
    last_close = text.rfind("-->")
    while (start := text.find("<!--", position)) >= 0:
        position = start + 4
        if position > last_close:
            yield from _unclosed(text, line_at(text, start))
            return
        if not shown.startswith("<!--", start - removed):
            position = text.index("-->", position) + 3
            comment = text[start:position]
            removed += len(comment)
            code = "runaway-comment" if "<!--" in comment[4:] else "memory-comment"
            yield finding(code, line_at(text, start), lost=excerpt(comment))


def _unclosed(text: str, line: int) -> Iterator[Finding]:
    """A `<!--` from `line` on that is outside code."""
    for block in blocks(text[:MAX_SEARCHED], nested=True):
        if block.kind == "p" and block.end >= line:
            prose = "".join(piece for piece, is_code in split_code(block.content) if not is_code)
            if prose.rfind("<!--") > prose.rfind("-->"):
                yield finding("unclosed-comment", max(line, block.start + 1))
