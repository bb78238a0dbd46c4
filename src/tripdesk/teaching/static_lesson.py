"""A worked lesson for a reader with no kernel. The slides and the web edition both use this."""

import ast
import base64
from collections.abc import Iterator

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markupsafe import Markup
from nbformat import NotebookNode

from tripdesk.course.cells import is_given
from tripdesk.course.diagrams import diagram_file
from tripdesk.course.outline import Lesson
from tripdesk.markdown import Block, blocks
from tripdesk.quizzes.questions import Question, find_questions

Part = Block | NotebookNode | Question
"""A block of Markdown, a code cell, or a question."""

MARKDOWN = MarkdownIt("commonmark").enable("table")
_NEEDS_A_KERNEL = {"progress", "go_live", "meter", "hint"}


def parts_of(lesson: Lesson, worked: NotebookNode) -> Iterator[Part]:
    for cell in worked.cells:
        if cell.cell_type == "markdown":
            yield from blocks(cell.source)
        elif not is_given(cell.source):
            yield from _code_and_questions(cell)


def _code_and_questions(cell: NotebookNode) -> Iterator[Part]:
    """A call of `quiz` becomes its questions, and a call that only makes a widget is left out."""
    lines = cell.source.split("\n")
    questions: list[Question] = []
    for statement in reversed(ast.parse(cell.source).body):
        match statement:
            case ast.Expr(ast.Call(ast.Name("quiz"), [ast.Constant(str(name))])):
                questions[:0] = find_questions(name)
            case ast.Expr(ast.Call(ast.Name(name))) if name in _NEEDS_A_KERNEL:
                pass
            case _:
                continue
        del lines[statement.lineno - 1 : statement.end_lineno]
    if (source := "\n".join(lines)) == cell.source:
        yield cell
    elif source.strip():
        printed = [output for output in cell.outputs if output.output_type == "stream"]
        yield NotebookNode(source=source, outputs=printed)
    yield from questions


def diagram_html(lesson: Lesson, block: Block) -> Markup | None:
    """The picture of `block`, if it is a diagram."""
    if (file := diagram_file(lesson, block)) is None:
        return None
    picture = base64.b64encode(file.read_bytes()).decode()
    image = Markup('<img class="diagram" alt="{}" src="data:image/svg+xml;base64,{}">')
    return image.format(f"A diagram. {' '.join(block.content.split())}", picture)


def output_html(output: NotebookNode) -> Markup:
    """A saved output, without the line that tells a notebook's reader to run its cell."""
    data = output.get("data", {})
    if "text/markdown" in data:
        return Markup(MARKDOWN.render(data["text/markdown"]))
    if "text/html" not in data:
        text = output.get("text") or data.get("text/plain", "")
        return Markup('<pre class="printed">{}</pre>').format(text.rstrip())
    page = BeautifulSoup(data["text/html"], "html.parser")
    for note in page.select(".tripdesk-saved"):
        note.decompose()
    return Markup(page)
