"""A worked lesson as a page of MyST Markdown."""

from collections.abc import Iterator

from nbformat import NotebookNode

from tripdesk.course.cells import exercise_in
from tripdesk.course.outline import Exercise, Lesson
from tripdesk.markdown import Block
from tripdesk.quizzes.page import question_html
from tripdesk.quizzes.questions import Question
from tripdesk.teaching.links import Repository, binder_link
from tripdesk.teaching.static_lesson import Part, diagram_html, output_html, parts_of
from tripdesk.ui.view import prose

_FENCE = "`" * 8  # Longer than any fence that a cell or an output holds.


def lesson_page(lesson: Lesson, worked: NotebookNode, repository: Repository | None) -> str:
    title, *rest = (text for part in parts_of(lesson, worked) for text in _draw(lesson, part))
    if repository:
        link = binder_link(repository, lesson)
        rest.insert(0, f'<p><a class="binder" href="{link}">Open this lesson in Binder</a></p>')
    return "\n\n".join([title, *rest])


def fenced(language: str, text: str) -> str:
    return f"{_FENCE}{language}\n{text.rstrip()}\n{_FENCE}"


def _draw(lesson: Lesson, part: Part) -> Iterator[str]:
    if isinstance(part, Question):
        yield _html("question", question_html(part))
    elif isinstance(part, Block):
        picture = diagram_html(lesson, part)
        yield _html("picture", picture) if picture else part.source
    elif id := exercise_in(part.source):
        yield from _exercise(lesson.exercises[id], part)
    else:
        yield from _cell(part.source, part.outputs)


def _cell(source: str, outputs: list[NotebookNode]) -> Iterator[str]:
    yield fenced("python", source)
    for output in outputs:
        yield _html("output", output_html(output))


def _exercise(exercise: Exercise, worked: NotebookNode) -> Iterator[str]:
    yield fenced("python", exercise.starter)
    for number, hint in enumerate(exercise.hints, 1):
        yield _html("hint", f"<details><summary>Hint {number}</summary>{prose(hint)}</details>")
    yield '<details class="solution"><summary>Solution</summary>'
    yield from _cell(exercise.solution, worked.outputs)
    yield "</details>"


def _html(kind: str, html: str) -> str:
    return fenced("{raw} html", f'<div class="{kind}">\n{html}\n</div>')
