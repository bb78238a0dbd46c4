"""Read the structure of Markdown, with markdown-it-py."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

# In a prompt, `<rules>` is text and `---` is a separator, so HTML and underlined headings are off.
# So are link definitions, because a line such as `[Limit]: 500` would vanish.
_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["lheading", "reference", "inline"])
_INLINE = MarkdownIt("commonmark", {"html": False, "maxNesting": 2})  # Deep `[[[` is slow.
_CODE_ONLY = MarkdownIt("zero").enable("backticks")


@dataclass(frozen=True)
class Block:
    kind: str
    """An HTML tag's name: `h2`, `p`, `ul`, `li`, `code` and so on."""
    start: int
    end: int
    """Line numbers from 0, as in a slice."""
    source: str
    content: str
    """The text of a heading, a paragraph or a code block, without its markers."""
    language: str = ""
    """What follows the opening fence of a code block."""

    @property
    def heading_level(self) -> int | None:
        return int(self.kind[1]) if self.kind[1:].isdigit() else None


def blocks(text: str, *, nested: bool = False) -> Iterator[Block]:
    """The top-level blocks of `text`, in order. `nested` adds those inside lists and quotes."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    tokens = _BLOCKS.parse(text)
    for index, token in enumerate(tokens):
        if token.map and token.tag and (nested or token.level == 0):
            start, end = token.map
            content = tokens[index + 1].content if token.nesting else token.content
            source = "\n".join(lines[start:end]).rstrip()
            yield Block(token.tag, start, end, source, content, token.info.strip())


def spans(content: str) -> list[Token]:
    """The text, code spans, links and line breaks of one paragraph."""
    return _INLINE.parseInline(content)[0].children or []


def split_code(text: str) -> list[tuple[str, bool]]:
    """`text` in pieces, each with whether it stood in backticks."""
    pieces = _CODE_ONLY.parseInline(text)[0].children or []
    return [(piece.content, piece.type == "code_inline") for piece in pieces]
