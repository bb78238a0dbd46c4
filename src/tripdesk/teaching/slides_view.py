"""The slides as one HTML file that loads nothing from anywhere."""

from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import Lesson
from tripdesk.paths import SHIPPED
from tripdesk.teaching.slides import slides_of

MARK = "Made by tripdesk slides"


def deck(lessons: Sequence[Lesson]) -> str:
    """nbconvert's own slide template fetches reveal.js, so ours takes its place."""
    template = Path(__file__).with_name("templates") / "slides.html"
    exporter = HTMLExporter(
        raw_template=template.read_text(encoding="utf-8"), exclude_anchor_links=True
    )
    worked = (read_notebook(SHIPPED / "solutions" / f"{lesson.id}.ipynb") for lesson in lessons)
    resources = {
        "mark": MARK,
        "decks": list(map(slides_of, lessons, worked)),
        "highlighting": HtmlFormatter().get_style_defs(".highlight"),
    }
    return str(exporter.from_notebook_node(nbformat.v4.new_notebook(), resources)[0])
