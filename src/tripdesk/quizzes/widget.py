"""The live form of a quiz.

One set of controls serves every question. None is replaced or disabled when a learner answers,
because the browser would then drop the keyboard's focus.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from tripdesk.errors import TripDeskError
from tripdesk.quizzes.marking import MarkedAnswer, mark_choice, mark_number, shown_options
from tripdesk.quizzes.questions import Question
from tripdesk.ui.view import render
from tripdesk.workspace import progress


@dataclass
class _Page:
    """A question, and what the learner has done with it so far."""

    question: Question
    chosen: list[int] = field(default_factory=list)
    typed: str = ""
    mark: MarkedAnswer | None = None
    problem: str = ""


class QuizWidget:
    def __init__(self, questions: Sequence[Question], folder: Path) -> None:
        self.folder = folder
        self.pages = [_Page(question) for question in questions]
        self.page = self.pages[0]
        self.passed = set(progress.load(folder).passed_questions)

        self.heading = w.HTML()
        # A new question takes the focus. An HTML widget cannot, so an empty label above it does.
        self.top = _styled(w.Label(tabbable=False), "anchor")
        self.verdict = _styled(w.HTML(), "verdict")
        # A button's label cannot hold code or wrap, so each lies, unseen, over an HTML label.
        count = max((len(q.options) for q in questions if q.kind != "number"), default=0)
        self.rows = [
            _styled(w.Box([w.HTML(), _button("", partial(self._choose, row))]), "row")
            for row in range(count)
        ]
        self.entry = w.Text(placeholder="Your answer", continuous_update=False)
        self.entry.observe(self._type, "value")
        self.unit = w.Label()
        self.check = _button("Check", self._check)
        self.clear = _button("Clear", self._clear)
        self.back = _button("Back", partial(self._turn, -1))
        self.next = _button("Next", partial(self._turn, 1))

        self.options = w.VBox(self.rows)
        actions = _styled(w.HBox([self.entry, self.unit, self.check, self.clear]), "actions")
        turning = _styled(w.HBox([self.next, self.back]), "turning")
        _reveal(turning, len(questions) > 1)
        style = _styled(w.HTML(render("quiz_style")), "style")
        parts = [style, self.top, self.heading, self.options, actions, self.verdict, turning]
        self.box = _styled(w.VBox(parts), "quiz").add_class("mathjax_ignore")
        self._draw()

    def _choose(self, row: int) -> None:
        page = self.page
        if page.question.kind == "number" or row >= len(page.question.options):
            return  # A click that was on its way while the page turned.
        if page.question.kind in ("one", "line"):
            page.chosen = [row]
            self._check()
            return
        if row in page.chosen:
            page.chosen.remove(row)
        else:
            page.chosen.append(row)
        page.mark, page.problem = None, ""
        self._draw()

    def _type(self, _: object) -> None:
        if self.entry.value != self.page.typed:
            self.page.typed = self.entry.value
            self._check()

    def _clear(self) -> None:
        self.page.chosen, self.page.mark, self.page.problem = [], None, ""
        self._draw()

    def _check(self) -> None:
        page, question = self.page, self.page.question
        earlier, page.mark, page.problem = page.mark, None, ""
        try:
            if question.kind == "number":
                page.mark = mark_number(question, page.typed)
            else:
                options = shown_options(question)
                page.mark = mark_choice(question, [options[row] for row in page.chosen])
            if page.mark.passed:
                self.passed.add(question.id)
            if page.mark != earlier:
                progress.record_question(
                    self.folder, question.id, page.mark.passed, page.mark.answer
                )
        except TripDeskError as error:  # Raised from a click, it would show only in a log.
            page.problem = str(error)
        self._draw()

    def _turn(self, step: int) -> None:
        self.page = self.pages[(self.pages.index(self.page) + step) % len(self.pages)]
        self.top.focus()
        self._draw()

    def _draw(self) -> None:
        page, kind = self.page, self.page.question.kind
        number = self.pages.index(page) + 1
        passed = [each.question.id in self.passed for each in self.pages]
        self.heading.value = render("quiz_heading", q=page.question, number=number, passed=passed)
        self.verdict.value = render("quiz_verdict", page=page, passed=passed)
        options = () if kind == "number" else shown_options(page.question)
        for row, box in enumerate(self.rows):
            _reveal(box, row < len(options))
            if row < len(options):
                label, button = box.children
                label.value = render("quiz_row", page=page, row=row, option=options[row])
                state = " (chosen)" if row in page.chosen else ""
                button.description = f"{row + 1}. {options[row].text}{state}"
        self.entry.value, self.unit.value = page.typed, page.question.unit
        self.next.description = "Next" if number < len(passed) else "Go round again"
        solved = page.mark is not None and page.mark.passed
        self.check.button_style = "" if solved else "primary"
        self.next.button_style = "primary" if solved and number < len(passed) else ""
        _reveal(self.entry, kind == "number")
        _reveal(self.unit, kind == "number")
        _reveal(self.check, kind in ("number", "several", "order"))
        _reveal(self.clear, kind == "order")
        _reveal(self.back, number > 1)


def _button(label: str, action: Callable[[], None]) -> Any:
    button = w.Button(description=label, tooltip="")
    button.on_click(lambda _: action())
    return button


def _styled(widget: Any, name: str) -> Any:
    return widget.add_class(f"td-{name}")


def _reveal(widget: Any, visible: bool) -> None:
    widget.layout.display = None if visible else "none"
