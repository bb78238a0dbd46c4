"""Every check, tried on its starter, its solution, and its lesson's answers.yaml."""

from pathlib import Path

import pytest
import yaml

from lesson_scopes import namespaces
from planners import edited_planner
from tripdesk.course.cells import exercise_in
from tripdesk.course.diagnoses import UNKNOWN, in_words
from tripdesk.course.outline import find_exercise, lessons
from tripdesk.grading.checking import judge
from tripdesk.grading.starters import answer_of

IDS = [id for lesson in lessons() for id in lesson.exercises]
ANSWERS = {
    f"{lesson.topic}.{name}": answers
    for lesson in lessons()
    for path in Path(__file__).with_name(lesson.id[3:]).glob("answers.yaml")
    for name, answers in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}


@pytest.fixture
def verdict(id, tmp_path_factory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exercise = find_exercise(id)
    scope = namespaces(exercise.lesson, tmp_path_factory.getbasetemp() / exercise.lesson.id)[id]

    def judged(code):
        if isinstance(code, dict):
            return judge(exercise, edited_planner(exercise.lesson, code), scope)
        # An answer in answers.yaml is the cell without its last line, which is the starter's.
        last = "" if exercise_in(code) else exercise.starter[exercise.starter.rindex("check(") :]
        return judge(exercise, answer_of(f"{code}\n{last}", scope), scope)

    return judged


@pytest.mark.parametrize("id", IDS)
def test_the_starter_is_not_attempted(id, verdict, capsys):
    exercise = find_exercise(id)
    found = verdict(exercise.starter)
    assert found.outcome == "not attempted"
    assert exercise.is_repair == bool(found.message.partition("what the code does now. ")[2])
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("id", IDS)
def test_the_solution_and_other_right_answers_pass(id, verdict):
    assert ANSWERS[id]["right"]
    for code in [find_exercise(id).solution, *ANSWERS[id]["right"]]:
        found = verdict(code)
        assert found.outcome == "passed", f"{code}\n{found}"


@pytest.mark.parametrize("id", IDS)
def test_each_wrong_answer_gets_its_own_diagnosis(id, verdict):
    wrong = ANSWERS[id]["wrong"]
    assert len(wrong.keys() - {"wrong_type", "exception"}) >= 2
    for diagnosis, codes in wrong.items():
        assert in_words(id, diagnosis) != UNKNOWN, f"add {diagnosis!r} to the lesson's MISTAKES"
        for code in codes if isinstance(codes, list) else [codes]:
            found = verdict(code)
            assert (found.outcome, found.diagnosis) == ("not yet", diagnosis), f"{code}\n{found}"


@pytest.mark.parametrize("id", IDS)
def test_an_answer_of_the_wrong_type_is_named_as_such(id, verdict):
    assert verdict(f'check("{id}", 1.5j)').diagnosis == "wrong_type"
