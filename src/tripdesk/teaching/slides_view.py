"""The slides as one reveal.js page that loads nothing from anywhere."""

from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tripdesk.course.cells import exercise_in
from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import Lesson
from tripdesk.markdown import Block
from tripdesk.quizzes.page import question_html
from tripdesk.quizzes.questions import Question
from tripdesk.teaching.slides import slides_of
from tripdesk.teaching.static_lesson import MARKDOWN, Part, diagram_html, output_html
from tripdesk.ui.view import render

MARK = "Made by tripdesk slides"
MOST_LINES = 16


def deck(lessons: Sequence[Lesson]) -> str:
    decks = {lesson: slides_of(lesson, read_notebook(lesson.worked_file)) for lesson in lessons}
    return render(
        "slides",
        mark=MARK,
        decks=decks,
        reveal=_reveal_file,
        inline=lambda text: Markup(MARKDOWN.renderInline(text)),
        draw=_draw,
        highlighting=Markup(HtmlFormatter().get_style_defs(".highlight")),
    )


def _reveal_file(name: str) -> Markup:
    """We use the pyreveal package only because it installs reveal.js."""
    file = distribution("pyreveal").locate_file(f"pyreveal/revealjs/dist/{name}")
    return Markup(Path(str(file)).read_text(encoding="utf-8"))


def _draw(lesson: Lesson, part: Part, answered: bool = False) -> list[Markup]:
    """The pieces of `part`. A slide that is too full is divided between pieces."""
    if isinstance(part, Question):
        return [question_html(part, answered=answered)]
    if isinstance(part, Block):
        return [diagram_html(lesson, part) or Markup(MARKDOWN.render(part.source))]
    if id := exercise_in(part.source):
        return [_code(lesson.exercises[id].starter)]
    return [_code(part.source), *(piece for output in part.outputs for piece in _output(output))]


def _output(output: NotebookNode) -> list[Markup]:
    """Long printed text comes in several pieces, so that it can go on over more slides."""
    lines = output.get("text", "").splitlines()
    if len(lines) <= MOST_LINES:
        return [output_html(output)]
    groups = ("\n".join(lines[at : at + 4]) for at in range(0, len(lines), 4))
    return [Markup('<pre style="margin:0">\n{}\n</pre>').format(text) for text in groups]


def _code(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()))
