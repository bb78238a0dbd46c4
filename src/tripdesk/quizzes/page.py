"""A question on a page with no kernel: a slide, or the web edition."""

from markupsafe import Markup

from tripdesk.quizzes.marking import mark_choice, shown_options
from tripdesk.quizzes.questions import Question
from tripdesk.ui.view import render


def question_html(question: Question, *, answered: bool = False) -> Markup:
    """A click on an option shows what the marker says of it. Other kinds fold their answer."""
    options = shown_options(question)
    clickable = question.kind == "one" and not answered
    marked = [mark_choice(question, [option]) for option in options] if clickable else []
    page = render("question_page", q=question, options=options, marked=marked, answered=answered)
    return Markup(page)
