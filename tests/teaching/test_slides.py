import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tripdesk.cli import main
from tripdesk.course.outline import find_lesson, lessons
from tripdesk.quizzes.questions import lesson_questions
from tripdesk.teaching.slides import slides_of
from tripdesk.teaching.slides_view import deck


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_slides_show_each_starter_and_no_solution_or_raw_diagram(lesson):
    page = deck([lesson])
    text = BeautifulSoup(page, "html.parser").select_one(".slides").get_text()
    for exercise in lesson.exercises.values():
        assert exercise.starter.strip() in text
        assert exercise.solution == exercise.starter or exercise.solution.strip() not in text
    assert not any(raw in text for raw in ("flowchart", "Run the cell to", "<IPython"))


def cut(*cells):
    made = [new_markdown_cell(c) if isinstance(c, str) else c for c in ("# Title\n\nWhy.", *cells)]
    return slides_of(find_lesson("memory"), new_notebook(cells=made))[1:]


def printing(code):
    return new_code_cell(code, outputs=[new_output("stream", text="Out.")])


def test_a_later_slide_is_headed_by_the_sentence_that_leads_to_it():
    first, second = cut("## No error", printing("a"), "It was silent. One is loud:", printing("b"))
    assert (first.heading, first.section) == ("No error", "")
    assert (second.heading, second.section) == ("One is loud", "No error")


def test_a_paragraph_that_announces_nothing_is_shown_and_a_fold_is_not():
    fold = "<details><summary>Why</summary>\n\nBecause.\n\n</details>"
    first, second = cut("## Names", printing("a"), fold, "Try seven more.", printing("b"))
    assert [note.source for note in first.notes] == ["Because.", "Try seven more."]
    assert (second.heading, second.parts[0].source) == ("Names", "Try seven more.")


def test_a_prediction_is_not_followed_by_its_answer():
    lesson = find_lesson("memory")
    id = next(id for id, question in lesson_questions(lesson).items() if question.inline)
    slides = cut("## What happens?", new_code_cell(f'quiz("{id}")'), printing("a"))
    assert [slide.heading for slide in slides] == ["Predict", "What happens?"]


def test_the_file_has_the_core_path(tmp_path):
    path = tmp_path / "slides.html"
    assert CliRunner().invoke(main, ["slides", "-o", str(path)]).exit_code == 0
    page = path.read_text(encoding="utf-8")
    assert page.count('<section class="title">') == sum(lesson.core for lesson in lessons())
    assert "Total: 9,200 rupees" in page
    assert CliRunner().invoke(main, ["slides", "memory", "-o", str(path)]).exit_code == 0


def test_another_file_is_never_replaced(tmp_path):
    (path := tmp_path / "talk.html").write_text("My own talk.", encoding="utf-8")
    assert CliRunner().invoke(main, ["slides", "-o", str(path)]).exit_code == 2
    assert path.read_text(encoding="utf-8") == "My own talk."
