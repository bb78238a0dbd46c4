"""Every diagnosis has words for a class report."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tripdesk.course.diagnoses import SHARED, UNKNOWN, in_words
from tripdesk.course.outline import LESSONS, lessons

RELEASED = Path(__file__).parents[1] / "lessons/stored/diagnoses-0.1.0.yaml"


def failures_in(folder):
    for path in folder.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("fail" | "NotYet"), [ast.Constant(code), *_]):
                    yield code


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.id)
def test_every_way_to_fail_is_in_the_lessons_mistakes(lesson):
    described = {key.rpartition(".")[2] for key in lesson.mistakes} | SHARED.keys()
    assert set(failures_in(lesson.folder)) <= described


def test_every_shared_way_to_fail_has_words():
    assert set(failures_in(LESSONS.with_name("grading"))) <= SHARED.keys()


def test_the_codes_in_version_1_progress_keep_their_words():
    released = yaml.safe_load(RELEASED.read_text(encoding="utf-8"))
    pairs = [(id, code) for id, codes in released.items() for code in codes]
    assert [pair for pair in pairs if in_words(*pair) == UNKNOWN] == []


def test_a_record_cannot_put_its_own_text_in_the_words():
    assert in_words("memory.seed", "my secret") == in_words("my secret", "still_sails") == UNKNOWN


def test_words_need_no_langchain():
    code = """import sys
from tripdesk.course.diagnoses import in_words
assert "cruise" in in_words("memory.traveller", "still_sails")
assert not [name for name in sys.modules if name.startswith(("lang", "deepagents"))]"""
    subprocess.run([sys.executable, "-c", code], check=True)
