"""Cutting a worked lesson into slides: a claim, a cell and its output. The prose becomes notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from tripdesk.course.cells import exercise_in, is_given
from tripdesk.course.outline import Lesson
from tripdesk.markdown import Block, blocks

_VISUAL = ("code", "ul", "ol")
_TERM = re.compile(r"\*\*\w")  # A paragraph that defines one stays on the screen.
_NEEDS_A_KERNEL = re.compile(r"(progress|go_live|meter)\(")


@dataclass
class Slide:
    heading: str
    text: list[str] = field(default_factory=list)
    """Markdown for the screen."""
    notes: list[str] = field(default_factory=list)
    """Markdown for the teacher."""
    cells: list[NotebookNode] = field(default_factory=list)


def slides_of(lesson: Lesson, worked: NotebookNode) -> list[Slide]:
    """An exercise shows its task and its starter, and never its solution."""
    slides: list[Slide] = []
    for item in _items(worked):
        if isinstance(item, Block) and item.heading_level:
            slides.append(Slide(item.content))
            continue
        slide = slides[-1]
        opening, exercise = slide is slides[0], slide.heading.startswith("Exercise")
        if isinstance(item, Block):
            wanted = (opening and len(slide.text) < 3) or (exercise and not slide.cells)
            visual = item.kind in _VISUAL or item.source.startswith("|")
            if not (wanted or visual or (_TERM.search(item.source) and not opening)):
                slide.notes.append(item.source)
                continue
        elif item.source.startswith("quiz(") and slide.heading != "Quiz":
            slides.append(slide := Slide("Predict"))
        elif opening:
            slides.append(slide := Slide(lesson.title))
        if slide.cells and (slide.cells[-1].outputs or exercise):
            slides.append(slide := Slide(lesson.title if exercise else slide.heading))
        if isinstance(item, Block):
            slide.text.append(_without_mermaid(item.source))
        elif id := exercise_in(item.source):
            slide.cells.append(NotebookNode(source=lesson.exercises[id].starter, outputs=[]))
        else:
            slide.cells.append(item)
    for slide in slides:
        if not slide.text and not slide.cells:
            slide.text, slide.notes = slide.notes, []
    return slides


def _items(worked: NotebookNode) -> Iterator[Block | NotebookNode]:
    """Each Markdown block and code cell, without the imports that open the lesson."""
    imports = next(cell for cell in worked.cells if cell.cell_type == "code")
    for cell in worked.cells:
        if cell.cell_type == "markdown":
            yield from blocks(cell.source)
        elif not (cell is imports or is_given(cell.source) or _NEEDS_A_KERNEL.match(cell.source)):
            yield cell


def _without_mermaid(block: str) -> str:
    """A diagram as a list of its arrows, since drawing one takes a script from the network."""
    if not block.startswith("```mermaid"):
        return block
    node = re.compile(r'(\w+)[\[({]+"?(.*?)"?[\])}]+(?=\s|$)', re.MULTILINE)
    labels = dict(node.findall(block))
    labels |= dict(re.findall(r"participant (\w+) as (.*)", block))
    block = re.sub(r"(\w+)-+>>(\w+): (.*)", r'\1 -- "\3" --> \2', node.sub(r"\1", block))
    lines = []
    for line in block.replace(" -.- ", " --> ").splitlines():
        steps = re.split(r'\s*(?:-[-.] "?(.*?)"? [-.]->|-\.?->(?:\|"?(.*?)"?\|)?)\s*', line.strip())
        words = [
            f"*{step}* →" if number % 3 else f"**{labels.get(step, step)}** →"
            for number, step in enumerate(steps)
            if step
        ]
        lines += [f"- {' '.join(words).removesuffix(' →')}"] * (len(steps) > 1)
    return re.sub(r"<br ?/?>", " ", "\n".join(lines))
