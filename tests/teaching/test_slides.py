import re

import pytest
from click.testing import CliRunner

from tripdesk.cli import main
from tripdesk.course.cells import exercise_in
from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import lessons
from tripdesk.paths import SHIPPED
from tripdesk.teaching.slides import slides_of


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_slides_show_each_starter_and_no_solution_or_raw_diagram(lesson):
    slides = slides_of(lesson, read_notebook(SHIPPED / "solutions" / f"{lesson.id}.ipynb"))
    shown = [cell.source for slide in slides for cell in slide.cells if exercise_in(cell.source)]
    assert shown == [exercise.starter for exercise in lesson.exercises.values()]
    assert all(slide.text or slide.cells for slide in slides)
    assert not any("```mermaid" in text or text == "" for slide in slides for text in slide.text)


def test_the_file_has_the_core_path_and_loads_nothing(tmp_path):
    path = tmp_path / "slides.html"
    assert CliRunner().invoke(main, ["slides", "-o", str(path)]).exit_code == 0
    page = path.read_text(encoding="utf-8")
    assert page.count('<section class="title">') == sum(lesson.core for lesson in lessons())
    assert "Total: 9,200 rupees" in page
    assert not re.search(r"<[^>]*\ssrc=|<link|@import|url\(", page)
    assert CliRunner().invoke(main, ["slides", "memory", "-o", str(path)]).exit_code == 0


def test_another_file_is_never_replaced(tmp_path):
    (path := tmp_path / "talk.html").write_text("My own talk.", encoding="utf-8")
    assert CliRunner().invoke(main, ["slides", "-o", str(path)]).exit_code == 2
    assert path.read_text(encoding="utf-8") == "My own talk."
