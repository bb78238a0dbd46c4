"""`check` and `hint`, as a learner meets them."""

import itertools
import subprocess
import sys

import pytest
from deepagents import create_deep_agent
from langchain_core.tracers.langchain import LangChainTracer
from langchain_groq import ChatGroq

from tripdesk import ScriptedModel, TripDeskError, check, get_model, hint
from tripdesk.desk import search_travel
from tripdesk.workspace import progress


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GROQ_API_BASE", "http://127.0.0.1:9")
    return tmp_path


def planner(model):
    return create_deep_agent(model, [search_travel])


def test_only_attempts_are_recorded_and_a_pass_outlives_the_process(folder):
    assert check("start.prompt", ...).outcome == check("start.prompt").outcome == "not attempted"
    assert progress.load(folder) == progress.Progress()
    assert not check("start.prompt", "Be nice.")
    code = "from tripdesk import check; assert check('start.prompt', 'Mention passports.')"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert progress.load(folder).passed_exercises == {"start.prompt"}
    assert progress.load(folder).diagnoses == {"start.prompt": ["not_sent"]}


@pytest.mark.parametrize(
    ("id", "said"), [("memory.sead", "Did you mean 'memory.seed'"), (planner, "id comes first")]
)
def test_a_wrong_id_is_explained(id, said):
    for ask in (check, hint):
        with pytest.raises(TripDeskError, match=said):
            ask(id)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (planner(ScriptedModel([])), "not yet called, and got an agent"),
        (lambda: None, "takes other arguments"),
        (lambda model: None, "no `return`"),
    ],
)
def test_an_answer_of_the_wrong_type_is_explained(answer, said):
    assert said in check("start.tools", answer).message


def test_an_exception_is_shown_at_the_learners_line():
    def broken(model):
        return create_deep_agent(model, tool=[search_travel])

    feedback = check("start.tools", broken)
    assert f"line {broken.__code__.co_firstlineno + 1}, in `broken`" in feedback.message
    line, error = feedback.listing.splitlines()
    assert line == "return create_deep_agent(model, tool=[search_travel])"
    assert error.startswith("TypeError")


def test_an_agent_that_loops_is_stopped(caplog):
    turns = list(itertools.repeat(("ls", {"path": "/"}), 500))
    feedback = check("start.tools", lambda model: planner(ScriptedModel(turns)))
    assert feedback.diagnosis == "loop" and "`ls`" in feedback.message
    assert not caplog.records


def test_a_check_calls_no_hosted_model_and_sends_no_trace(monkeypatch):
    traces = []
    monkeypatch.setattr(LangChainTracer, "__init__", lambda *args, **kwargs: traces.append(args))
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("GROQ_API_KEY", "not-a-key")
    monkeypatch.delenv("TRIPDESK_MODEL")
    assert check("start.tools", lambda model: planner(get_model()))
    hosted = ChatGroq(model="openai/gpt-oss-120b")
    assert check("start.tools", lambda model: planner(hosted)).diagnosis == "hosted_model"
    assert not traces


def test_markup_in_feedback_stays_text():
    feedback = check("start.prompt", "Always <script>passport</script>.")
    assert "<script>" in feedback.listing and "<script>" not in feedback.html()


def test_each_hint_goes_one_step_further():
    question, pointer, solution, again = (hint("memory.seed") for _ in range(4))
    assert not question.listing and not pointer.listing
    assert "create_file_data(rules)" in solution.listing and again == solution
