import itertools
import random
import re

import pytest
import yaml

from quiz_examples import documented
from tripdesk import TripDeskError, quiz
from tripdesk.course import outline
from tripdesk.course.outline import lessons
from tripdesk.quizzes.marking import mark_choice, mark_number, shown_options
from tripdesk.quizzes.questions import Question, find_questions, lesson_questions
from tripdesk.quizzes.widget import QuizWidget
from tripdesk.workspace import progress, save_hook


@pytest.fixture
def file(tmp_path, monkeypatch):
    """The memory lesson's quiz file, in a course that stands in for the shipped one."""
    path = tmp_path / "memory/quiz.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(documented(), encoding="utf-8")
    monkeypatch.setattr(outline, "LESSONS", tmp_path)
    return path


def question(name):
    return find_questions(f"memory.{name}")[0]


def test_a_lessons_quiz_leaves_out_predictions(file):
    assert [q.kind for q in find_questions("memory")] == ["several", "number", "order", "line"]
    assert find_questions("02_memory") == find_questions("memory")
    assert question("unseeded").inline


@pytest.mark.parametrize(
    ("name", "message"),
    [("memory.unseded", "mean 'memory.unseeded'"), ("memry", "02_memory"), (2, "with text")],
)
def test_a_wrong_name_gets_help(file, name, message):
    with pytest.raises(TripDeskError, match=message):
        quiz(name)


A, B = "{text: a, why: w, right: true}", "{text: b, why: w}"


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("just text", "valid dictionary"),
        (f"{{options: [{A}, {B}]}}", "ask: Field required"),
        ("{ask: q, kind: numbr}", "'number' or 'line'"),
        (f"{{ask: q, option: [{A}, {B}]}}", "option: .*spelling"),
        (f"{{ask: q, options: [{A}]}}", "at least 2"),
        (f"{{ask: q, options: [{A}, {{text: b}}]}}", "options.1.why: Field required"),
        (f"{{ask: q, options: [{A}, {{text: no, why: w}}]}}", "text: .*quotes"),
        (f"{{ask: q, options: [{A}, {{text: b, why: so, then}}]}}", "then: .*quotes"),
        (f"{{ask: q, options: [{A}, {A}]}}", "are equal"),
        (f"{{ask: q, options: [{B}, {{text: c, why: w}}]}}", "no option has"),
        (f"{{ask: q, options: [{A}, {{text: c, why: w, right: true}}]}}", "kind: several"),
        (f"{{ask: q, inline: maybe, options: [{A}, {B}]}}", "valid boolean"),
        ("{ask: q, kind: number, answer: many, why: w}", "valid integer"),
        ("{ask: q, kind: number, answer: 1, why: w, wrong: {1: w}}", "also listed"),
        ("{ask: q, kind: line, answer: 1, why: w}", "`listing` has no line 1"),
        ("{ask: q, kind: line, listing: x, answer: 2, why: w}", "no line 2"),
    ],
)
def test_a_malformed_question_is_named_with_its_file(file, entry, fault):
    file.write_text(f"odd: {entry}", encoding="utf-8")
    with pytest.raises(TripDeskError, match=f"memory/quiz.yaml, at odd.*{fault}"):
        quiz("memory")


@pytest.mark.parametrize(
    "typed", ["1024", "1,024", " 1 024 ", "1\u202f024", "1_024", "1024.0", "1,024 characters"]
)
def test_a_number_is_read_as_typed(file, typed):
    assert mark_number(question("description_limit"), typed).passed


@pytest.mark.parametrize("typed", ["", "lots", "10,24", "1.024", "1.000", "1k", "9" * 5000])
def test_an_unclear_number_is_not_marked(file, typed):
    with pytest.raises(TripDeskError, match="whole number"):
        mark_number(question("description_limit"), typed)


@pytest.mark.parametrize(
    ("typed", "why"), [("500", "`compatibility`"), ("-1024", "power"), ("1,02,400", "power")]
)
def test_a_wrong_number_is_explained(file, typed, why):
    mark = mark_number(question("description_limit"), typed)
    assert not mark.passed
    assert why in mark.message


@pytest.mark.parametrize(
    ("name", "sizes", "right"),
    [
        ("unseeded", [1], [(1,)]),
        ("required", [1, 2, 3], [(0, 2), (2, 0)]),
        ("levels", [3], [(0, 1, 2)]),
        ("underscore", [1], [(1,)]),
    ],
)
def test_only_the_right_choice_passes(file, name, sizes, right):
    asked = question(name)
    tries = [t for size in sizes for t in itertools.permutations(range(len(asked.options)), size)]
    marks = {t: mark_choice(asked, [asked.options[index] for index in t]) for t in tries}
    assert [t for t, mark in marks.items() if mark.passed] == right
    assert all(mark.message for mark in marks.values() if not mark.passed)


def test_an_order_question_is_never_shown_solved():
    rng = random.Random(0)
    for _ in range(200):
        steps = [{"text": str(rng.random()), "why": "w"} for _ in range(rng.randint(2, 5))]
        asked = Question(id="a.b", kind="order", ask="q", options=steps)
        assert shown_options(asked) != asked.options
        assert set(shown_options(asked)) == set(asked.options)


def test_the_saved_form_folds_every_answer_away(file):
    view = quiz("memory")
    unfolded = re.sub(r"<details.*?</details>", "", view.html(), flags=re.DOTALL)
    for why in ("without a licence", "caps it", "Only the body", "no underscores"):
        assert why in view.html()
        assert why not in unfolded + view.text()


def test_markup_stays_text(file, tmp_path):
    text = "<img src=x> `<img>`"
    options = [{"text": text, "why": text, "right": True}, {"text": "b", "why": text}]
    shared = {"ask": text, "listing": text, "caption": text}
    line = {"kind": "line", "answer": 1, "why": text}
    entries = {"a": shared | {"options": options}, "b": shared | line}
    file.write_text(yaml.safe_dump(entries), encoding="utf-8")
    pages = [quiz("memory").html()]
    for asked in find_questions("memory"):
        live = QuizWidget([asked], tmp_path)
        label, button = live.rows[0].children
        button.click()
        pages.append(live.heading.value + label.value + live.verdict.value)
    for page in pages:
        assert "<img" not in page
        assert "<code>&lt;img&gt;</code>" in page


def test_attempts_reach_progress_and_count_in_the_next_run(file, tmp_path):
    live = QuizWidget(find_questions("memory"), tmp_path)
    live.check.click()
    assert "at least one" in live.verdict.value
    live.next.click()
    for typed in ("lots", "64", "1,024"):
        live.entry.value = typed
        live.check.click()
    earned = progress.load(tmp_path)
    assert earned.wrong_answers == {"memory.description_limit": ["64"]}
    assert earned.passed_questions == {"memory.description_limit"}
    assert "1 of 4 right" in QuizWidget(find_questions("memory"), tmp_path).heading.value


def test_saving_drops_our_live_widgets_and_no_one_elses(file):
    bundle, metadata = quiz("memory")._repr_mimebundle_()
    ours, theirs = {"data": dict(bundle), "metadata": metadata}, {"data": dict(bundle)}
    save_hook._before_save(
        {"type": "notebook", "content": {"cells": [{"outputs": [ours, theirs]}]}}
    )
    assert set(ours["data"]) == {"text/html", "text/plain"}
    assert "application/vnd.jupyter.widget-view+json" in theirs["data"]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_a_shipped_quiz_loads_and_explains_itself(lesson):
    questions = lesson_questions(lesson)
    for asked in questions.values():
        assert all(option.why for option in asked.options if option.right or asked.kind != "line")
        assert "Answer" in quiz(asked.id).html()


def test_the_saved_answers_use_the_letters_of_the_shuffled_options():
    for asked in (q for lesson in lessons() for q in lesson_questions(lesson).values()):
        if asked.kind in ("one", "several"):
            right = ["ABCDEFGH"[n] for n, option in enumerate(shown_options(asked)) if option.right]
            assert re.findall(r"(\w) is right\.</b>", quiz(asked.id).html()) == right
