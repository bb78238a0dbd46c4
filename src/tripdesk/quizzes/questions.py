"""Quiz questions, read from a lesson's `quiz.yaml` and validated. See docs/quizzes.md."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator

from tripdesk.course.outline import Lesson, find_lesson, unknown
from tripdesk.errors import TripDeskError

_Text = Annotated[str, Field(pattern=r"\S"), AfterValidator(str.rstrip)]
_ADVICE = {
    "string_type": " Put it in quotes.",
    "extra_forbidden": " Check its spelling, or put the text before it in quotes.",
}


class Option(BaseModel, frozen=True, strict=True, extra="forbid"):
    """Something that a learner can answer: a choice, a step, a line or a number."""

    text: _Text
    why: _Text
    right: bool = False


class Question(BaseModel, frozen=True, strict=True, extra="forbid"):
    id: str
    ask: _Text
    kind: Literal["one", "several", "order", "number", "line"] = "one"
    listing: _Text = ""
    caption: _Text = ""
    inline: bool = False
    choices: list[Option] = Field(default=[], alias="options", min_length=2)
    answer: int = 0
    why: _Text = ""
    wrong: dict[int, _Text] = {}
    otherwise: _Text = ""
    unit: _Text = ""

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """In file order, which for an order question is the right one."""
        if self.choices:
            return tuple(self.choices)
        whys, lines = {self.answer: self.why} | self.wrong, self.listing.split("\n")
        texts = dict(enumerate(lines, 1)) if self.kind == "line" else {n: f"{n:,}" for n in whys}
        return tuple(
            Option.model_construct(text=text, why=whys.get(n, ""), right=n == self.answer)
            for n, text in texts.items()
        )

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        given, right = self.model_fields_set, sum(option.right for option in self.choices)
        if self.kind in ("number", "line"):
            _need({"answer", "why"} <= given, "it needs `answer` and `why`")
            _need(not self.choices, f"a `{self.kind}` question has no `options`")
            _need(self.answer not in self.wrong, "the answer is also listed under `wrong`")
        else:
            _need(self.choices, "it needs `options`")
            extra = given & {"answer", "why", "wrong", "otherwise", "unit"}
            _need(not extra, f"a `{self.kind}` question does not take {sorted(extra)}")
            _need(len({o.text for o in self.choices}) == len(self.choices), "two options are equal")
            _need(right or self.kind == "order", "no option has `right: true`")
            _need(not right or self.kind != "order", "list the steps in order, with no `right`")
            _need(right < 2 or self.kind != "one", "keep one right option, or add `kind: several`")
        for line in (self.answer, *self.wrong) if self.kind == "line" else ():
            _need(0 < line <= len(self.listing.splitlines()), f"`listing` has no line {line}")
        return self


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def find_questions(name: str) -> list[Question]:
    """The closing quiz of the lesson `name`, or the one question with that id."""
    if not isinstance(name, str):
        raise TripDeskError(f'Name a quiz with text, as in quiz("memory"), not with {name!r}.')
    topic, dot, rest = name.strip().removesuffix(".ipynb").partition(".")
    lesson = find_lesson(topic)
    questions = lesson_questions(lesson)
    if dot:
        wanted = f"{lesson.topic}.{rest}"
        if wanted not in questions:
            raise unknown("question", name, questions)
        return [questions[wanted]]
    if closing := [question for question in questions.values() if not question.inline]:
        return closing
    raise TripDeskError(f"The lesson {lesson.id} has no closing quiz.")


def lesson_questions(lesson: Lesson) -> dict[str, Question]:
    """All of a lesson's questions, by id."""
    questions = {}
    for id, entry in lesson.questions.items():
        try:
            fields: Any = entry | {"id": id} if isinstance(entry, dict) else entry
            questions[id] = Question.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, [id.partition(".")[2], *first["loc"]]))
            raise TripDeskError(
                f"lessons/{lesson.folder.name}/quiz.yaml, at {where}: "
                f"{first['msg'].removeprefix('Value error, ')}.{_ADVICE.get(first['type'], '')}"
            ) from None
    return questions
