"""Cutting a worked lesson into slides: a heading, a cell and its output. Prose becomes notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbformat import NotebookNode

from tripdesk.course.cells import exercise_in
from tripdesk.course.outline import Lesson
from tripdesk.markdown import Block
from tripdesk.quizzes.questions import Question
from tripdesk.teaching.static_lesson import Part, parts_of

LONGEST_HEADING = 110
_TERM = re.compile(r"\*\*\w")  # A paragraph that defines a term stays on the screen.
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z`*\[])")


@dataclass
class Slide:
    heading: str
    section: str = ""
    """The lesson's own heading, if this is not the first slide under it."""
    parts: list[Part] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    answered: bool = False
    """Whether a question is shown with its answer."""


def slides_of(lesson: Lesson, worked: NotebookNode) -> list[Slide]:
    """An exercise shows its task and its starter, and never its solution."""
    sections: list[tuple[str, list[Part]]] = []
    for part in parts_of(lesson, worked):
        if isinstance(part, Block) and part.heading_level:
            sections.append((part.content, []))
        else:
            sections[-1][1].append(part)
    (title, opening), *rest = sections
    text: list[Part] = [part for part in opening if isinstance(part, Block)]
    notes = [part for part in text[2:] if isinstance(part, Block)]
    return [Slide(title, parts=text[:2], notes=notes), *(s for x in rest for s in _cut(*x))]


def _cut(heading: str, parts: list[Part]) -> Iterator[Slide]:
    """One section's slides. A later slide shows the paragraph that leads to its content."""
    slides = [Slide(heading)]
    # The whole task of an exercise stays on the screen.
    last_task = max((at for at, part in enumerate(parts) if _is_exercise(part)), default=-1)
    lead: Block | None = None
    for at, part in enumerate(parts):
        if isinstance(part, Question):
            title = "Predict" if part.inline else "Question"
            slides.append(Slide(title, heading, [part]))
            if not part.inline:  # The answer to a prediction is the output that follows it.
                slides.append(Slide("Answer", heading, [part], answered=True))
        elif isinstance(part, Block) and part.source.startswith(("<details", "</details")):
            pass  # What a notebook folds away is in the notes, which are hidden too.
        elif isinstance(part, Block) and at > last_task and _is_prose(part):
            slides[-1].notes.append(lead := part)
            continue
        else:
            if any(map(_ends_a_slide, slides[-1].parts)):
                slides.append(_continued(heading, lead))
            slides[-1].parts.append(part)
        lead = None
    if len(slides) == 1 and not slides[0].parts:
        slides[0].parts, slides[0].notes = list(slides[0].notes), []
    elif not slides[0].parts:
        slides[1].notes[:0] = slides[0].notes
    return (slide for slide in slides if slide.parts)


def _continued(heading: str, lead: Block | None) -> Slide:
    """A short sentence that ends with a colon announces what follows, so it makes a heading."""
    if lead is None:
        return Slide(heading)
    sentence = _SENTENCE_END.split(" ".join(lead.content.split()))[-1]
    if sentence.endswith(":") and len(sentence) <= LONGEST_HEADING:
        return Slide(sentence.removesuffix(":"), heading)
    return Slide(heading, parts=[lead])


def _is_exercise(part: Part) -> bool:
    return isinstance(part, NotebookNode) and exercise_in(part.source) is not None


def _is_prose(block: Block) -> bool:
    return block.kind == "p" and not block.source.startswith("|") and not _TERM.search(block.source)


def _ends_a_slide(part: Part) -> bool:
    if isinstance(part, Block):
        return part.source.startswith(("|", "```mermaid"))
    return isinstance(part, Question) or _is_exercise(part) or bool(part.outputs)
