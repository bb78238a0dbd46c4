"""A lesson's Mermaid diagrams, as SVG files in the lesson's folder.

JupyterLab draws a diagram by itself. Slides and the web edition show these files, so that they
need no script from the network. `tripdesk build` draws them.
"""

import hashlib
from pathlib import Path

from nbformat import NotebookNode

from tripdesk.course.outline import Lesson
from tripdesk.markdown import Block, blocks


def diagram_file(lesson: Lesson, block: Block) -> Path | None:
    """Where the picture of `block` is kept, if the block is a diagram."""
    if not block.source.startswith("```mermaid"):
        return None
    name = hashlib.sha256(block.content.encode()).hexdigest()[:12]
    return lesson.folder / "diagrams" / f"{name}.svg"


def diagrams_in(lesson: Lesson, notebook: NotebookNode) -> dict[Path, str]:
    """The Mermaid source of each diagram, by its file."""
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    found = (block for text in texts for block in blocks(text))
    return {file: block.content for block in found if (file := diagram_file(lesson, block))}
