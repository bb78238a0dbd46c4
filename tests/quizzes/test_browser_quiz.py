"""Each kind of question in real JupyterLab, by mouse and by keyboard."""

import pytest

from browser import jupyterlab
from quiz_examples import documented
from tripdesk.workspace import progress

# Questions are read from the installed package, so point that at the temporary course.
SETUP = """\
import pathlib, tripdesk.course.outline
tripdesk.course.outline.LESSONS = pathlib.Path.cwd().parent
from tripdesk import quiz"""
CLOSING = {"memory.required", "memory.description_limit", "memory.levels", "memory.underscore"}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        (lab.course / "memory").mkdir()
        (lab.course / "memory/quiz.yaml").write_text(documented(), encoding="utf-8")
        lab.open(lab.write("quiz.ipynb", SETUP, 'quiz("memory.unseeded")', 'quiz("memory")'))
        yield lab


@pytest.fixture
def quizzes(lab):
    """The prediction and the closing quiz, newly run with no progress."""
    (lab.course / "notebooks" / progress.FILE).unlink(missing_ok=True)
    lab.run_all()
    found = lab.page.locator(".td-quiz")
    lab.expect(found).to_have_count(2)
    return found.first, found.last


def passed(lab):
    return progress.load(lab.course / "notebooks").passed_questions


def test_every_kind_by_mouse(lab, quizzes):
    prediction, closing = quizzes

    def click(quiz, *labels, see):
        for label in labels:
            quiz.get_by_role("button", name=label).click()
        lab.expect(quiz).to_contain_text(see)

    click(prediction, "It raises", see="Nothing checks that a memory file exists.")
    assert passed(lab) == set()
    click(prediction, "no memory", see="Right.")
    click(closing, "`name`", "`license`", "Check", see="A skill loads without a licence.")
    click(closing, "`license`", "`description`", "Check", see="1 of 4 right")
    click(closing, "Next", see="Question 2 of 4")
    closing.get_by_role("textbox").fill("64")
    click(closing, "Check", see="That is the limit for name.")
    closing.get_by_role("textbox").fill("1,024")
    click(closing, "Check", see="2 of 4 right")
    click(closing, "Next", "Its body", "Its description", "reference", "Check", see="comes later")
    click(closing, "Clear", "Its description", "Its body", "reference", "Check", see="3 of 4 right")
    click(closing, "Next", "description: Extract", see="short, but it is allowed")
    click(closing, "name: pdf_extraction", see="That makes all 4.")
    click(closing, "Back", see="Only the body says that the file exists.")
    assert passed(lab) == CLOSING | {"memory.unseeded"}


def test_every_kind_by_keyboard_alone(lab, quizzes):
    prediction, closing = quizzes
    keyboard = lab.page.keyboard

    def tab_to(control, key="Tab"):
        lab.expect(control).to_be_visible()
        for _ in range(12):
            if control.evaluate("control => control === document.activeElement"):
                return
            keyboard.press(key)
        pytest.fail(f"{key} does not reach {control}")

    def press(quiz, label, *, see, key="Enter", move="Tab"):
        button = quiz.get_by_role("button", name=label)
        tab_to(button, move)
        keyboard.press(key)
        lab.expect(quiz).to_contain_text(see)
        lab.expect(quiz.locator(".td-anchor") if label == "Next" else button).to_be_focused()

    lab.page.locator(".jp-Cell").nth(1).focus()
    press(prediction, "It raises", see="Not yet.")
    press(prediction, "no memory", see="Right.", key="Space")
    press(closing, "`description`", see="✓", key="Space")
    press(closing, "`name`", see="0 of 4 right")
    press(closing, "Check", see="1 of 4 right")
    press(closing, "Next", see="Question 2 of 4")
    tab_to(closing.get_by_role("textbox"))
    keyboard.type("1,024\n")
    lab.expect(closing).to_contain_text("2 of 4 right")
    lab.expect(closing.get_by_role("textbox")).to_be_focused()
    press(closing, "Next", see="Question 3 of 4")
    for step in ("Its description", "Its body", "reference"):
        press(closing, step, see="2 of 4 right")
        tab_to(closing.get_by_role("button").first, "Shift+Tab")
    press(closing, "Check", see="3 of 4 right")
    press(closing, "Next", see="Question 4 of 4")
    press(closing, "name: pdf_extraction", see="That makes all 4.")
    assert passed(lab) == CLOSING | {"memory.unseeded"}


def test_a_saved_notebook_reopens_with_no_broken_widget(lab):
    path = lab.write("saved.ipynb", SETUP, 'quiz("memory.unseeded")')
    page = lab.open(path)
    lab.run_all()
    lab.expect(page.locator(".td-quiz")).to_be_visible()
    lab.save_and_stop()

    lab.open(path)
    lab.expect(page.locator(".tripdesk summary")).to_have_text("Answer")
    why = page.get_by_text("A memory file that is missing is skipped")
    lab.expect(why).to_be_hidden()
    page.locator(".tripdesk summary").click()
    lab.expect(why).to_be_visible()
    lab.expect(page.get_by_text("Error displaying widget")).to_have_count(0)
