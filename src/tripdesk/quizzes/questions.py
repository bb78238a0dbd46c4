"""Quiz questions, read from `data/quizzes` and checked for mistakes. See docs/quizzes.md."""

from dataclasses import dataclass
from typing import Any

from tripdesk.course.outline import Lesson, find_lesson, unknown
from tripdesk.errors import TripDeskError

_COMMON = {"ask", "kind", "listing", "caption", "inline"}
_NUMBERED = {"answer", "why", "wrong", "otherwise"}
_KEYS = {
    "one": {"options"},
    "several": {"options"},
    "order": {"options"},
    "number": _NUMBERED | {"unit"},
    "line": _NUMBERED,
}


@dataclass(frozen=True)
class Option:
    """Something that a learner can answer: a choice, a step, a line or a number."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """`options` are in file order, which for an order question is the right one."""

    id: str
    kind: str
    ask: str
    options: tuple[Option, ...]
    listing: str = ""
    caption: str = ""
    unit: str = ""
    otherwise: str = ""
    inline: bool = False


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
            questions[id] = parse_question(id, entry)
        except TripDeskError as error:
            where = f"data/quizzes/{lesson.id}.yaml, question {id.partition('.')[2]!r}"
            raise TripDeskError(f"{where}: {error}") from None
    return questions


def parse_question(id: str, entry: Any) -> Question:
    kind = _text(_mapping(entry, "a question"), "kind", "one")
    if kind not in _KEYS:
        raise unknown("kind", kind, _KEYS)
    _check_keys(entry, _COMMON | _KEYS[kind])
    listing = _text(entry, "listing", None if kind == "line" else "")
    if kind == "number":
        options = [Option(f"{n:,}", why, n == entry["answer"]) for n, why in _whys(entry).items()]
    elif kind == "line":
        options = _lines(listing.split("\n"), entry)
    else:
        options = _choices(kind, entry.get("options"))
    return Question(
        id,
        kind,
        _text(entry, "ask"),
        tuple(options),
        listing=listing,
        caption=_text(entry, "caption", ""),
        unit=_text(entry, "unit", ""),
        otherwise=_text(entry, "otherwise", ""),
        inline=_flag(entry, "inline"),
    )


def _choices(kind: str, listed: Any) -> list[Option]:
    if not isinstance(listed, list) or len(listed) < 2:
        raise TripDeskError("`options` must be a list of two or more.")
    keys = {"text", "why"} if kind == "order" else {"text", "why", "right"}
    options = []
    for number, entry in enumerate(listed, 1):
        try:
            _check_keys(_mapping(entry, "an option"), keys)
            options.append(Option(_text(entry, "text"), _text(entry, "why"), _flag(entry, "right")))
        except TripDeskError as error:
            raise TripDeskError(f"option {number}: {error}") from None
    if len({option.text for option in options}) < len(options):
        raise TripDeskError("two options have the same text.")
    right = sum(option.right for option in options)
    if kind != "order" and not right:
        raise TripDeskError("no option has `right: true`.")
    if kind == "one" and right > 1:
        raise TripDeskError(f"{right} options are right. Keep one, or add `kind: several`.")
    return options


def _whys(entry: dict[Any, Any]) -> dict[int, str]:
    """The explanation of the right number, and then of each likely wrong one."""
    answer, wrong = entry.get("answer"), _mapping(entry.get("wrong", {}), "`wrong`")
    if any(type(number) is not int for number in [answer, *wrong]):
        raise TripDeskError("`answer` and the keys of `wrong` must be whole numbers, such as 1024.")
    if answer in wrong:
        raise TripDeskError(f"{answer} is the answer, and is also listed under `wrong`.")
    return {entry["answer"]: _text(entry, "why")} | {n: _text(wrong, n) for n in wrong}


def _lines(lines: list[str], entry: dict[Any, Any]) -> list[Option]:
    whys = _whys(entry)
    for number in whys:
        if not 1 <= number <= len(lines):
            raise TripDeskError(f"there is no line {number}: the listing has {len(lines)}.")
    return [Option(text, whys.get(n, ""), n == entry["answer"]) for n, text in enumerate(lines, 1)]


def _mapping(value: Any, what: str) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise TripDeskError(f"{what} must be a mapping of keys to values, not {value!r}.")
    return value


def _check_keys(entry: dict[Any, Any], allowed: set[str]) -> None:
    for key, value in entry.items():
        if key not in allowed:
            if value is None:
                raise TripDeskError(f"a comma cut off {key!r}. Put the whole text in quotes.")
            raise unknown("key", key, sorted(allowed))


def _text(entry: dict[Any, Any], key: str | int, default: str | None = None) -> str:
    """The text under `key`, which is required unless it has a default."""
    value = entry.get(key)
    if value is not None and not isinstance(value, str):
        raise TripDeskError(f"`{key}` was read as {value!r}, not as text. Put it in quotes.")
    if value and value.strip():
        return value.rstrip()
    if default is None:
        raise TripDeskError(f"`{key}` is missing.")
    return default


def _flag(entry: dict[Any, Any], key: str) -> bool:
    if not isinstance(value := entry.get(key, False), bool):
        raise TripDeskError(f"`{key}` must be true or false, not {value!r}.")
    return value
