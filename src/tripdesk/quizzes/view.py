"""Showing a quiz: live in a running notebook, and as a page with folded answers in a saved one."""

from dataclasses import dataclass
from typing import Any

from tripdesk.quizzes.marking import shown_options
from tripdesk.quizzes.questions import Question, find_questions
from tripdesk.ui.view import View, notebook_folder, render, show


@dataclass(frozen=True, repr=False)
class Quiz(View):
    questions: tuple[Question, ...]

    def html(self) -> str:
        return render("quiz", questions=self.questions, shown_options=shown_options)

    def text(self) -> str:
        lines = []
        for number, question in enumerate(self.questions, 1):
            lines += [f"{number}. {question.ask}"]
            listing = f"{question.caption}\n{question.listing}".strip("\n")
            lines += [f"   | {line}" for line in listing.splitlines()]
            if question.kind not in ("number", "line"):
                lines += [f"   - {option.text}" for option in shown_options(question)]
        return "\n".join(lines)

    def widget(self) -> Any:
        from tripdesk.quizzes.widget import QuizWidget

        return QuizWidget(self.questions, notebook_folder()).box


def quiz(name: str) -> Quiz:
    """Ask a lesson's questions, as in `quiz("memory")`, or one: `quiz("memory.unseeded")`."""
    return show(Quiz(tuple(find_questions(name))))
