"""`check` and `hint`, as a learner meets them."""

import itertools
import subprocess
import sys

import deepagents
import pytest
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import StateBackend
from langchain_core.tracers.langchain import LangChainTracer
from langchain_groq import ChatGroq

from tripdesk import ScriptedModel, TripDeskError, check, get_model, hint
from tripdesk.course.outline import find_exercise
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
    feedback = check("start.prompt", "Always <script>smile</script>.")
    assert "<script>" in feedback.listing and "<script>" not in feedback.html()


def test_running_a_hint_again_shows_no_more(folder):
    first, second = find_exercise("memory.seed").hints
    assert {hint("memory.seed").hints for _ in range(4)} == {(first,)}
    assert progress.load(folder).hints("memory.seed") == 1
    solution = hint("memory.seed", 3).solution
    assert "create_file_data(rules)" in solution and "# solution" not in solution
    again = hint("memory.seed")
    assert again.hints == (first, second) and solution not in again.text()
    with pytest.raises(TripDeskError, match="from 1 to 3"):
        hint("memory.seed", 4)


def test_not_yet_offers_each_hint_with_a_button(folder):
    page, button = check("memory.trim", "").widget().children
    assert "Not yet" in page.value and "Hint 1" not in page.value
    for _ in range(3):
        button.click()
    assert all(text in page.value for text in ("Not yet", "Hint 1", "Hint 2", "One solution"))
    page, button = check("memory.trim", "").widget().children
    assert "Hint 2" in page.value and "One solution" not in page.value
    assert progress.load(folder).hints("memory.trim") == 3


def test_a_check_uses_the_shipped_catalog(folder):
    (folder / "notebooks").mkdir()
    (folder / "data").mkdir()
    (folder / "data/lessons.yaml").touch()
    (folder / "data/catalog.yaml").write_text("Goa: {sight: {Beach: 0}}", encoding="utf-8")
    assert check("start.tools", planner)
    assert search_travel("Goa", "sight") == "Beach: free"


def test_a_name_from_a_cell_above_is_no_failed_try(folder):
    feedback = check("subagents.rules", lambda model, backend: MemoryMiddleware)  # noqa: F821
    assert feedback.outcome == "not checked" and "run the cells above" in feedback.message
    assert progress.load(folder) == progress.Progress()
    typo = check("subagents.rules", lambda model, backend: MemoryMidleware)  # noqa: F821
    assert typo.diagnosis == "exception"


SPEC = {"name": "reviewer", "description": "Reviews."}
MEMORY = deepagents.MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])


@pytest.mark.parametrize(
    ("settings", "inputs", "said"),
    [
        ({}, {"files": "- A rule."}, "`files` must be a dictionary"),
        ({}, {"files": ["- A rule."]}, "`files` must be a dictionary"),
        ({"middleware": MEMORY}, {}, "`middleware` must be a list, even of one"),
        ({"middleware": [deepagents.MemoryMiddleware]}, {}, "has not been called"),
        ({"backend": "/data"}, {}, "got the string `'/data'`"),
        ({"tools": search_travel}, {}, "`tools` must be a list"),
        ({"permissions": ["/AGENTS.md"]}, {}, "list of `FilesystemPermission`"),
        ({"subagents": SPEC}, {}, "`subagents` must be a list"),
        ({"subagents": [{"name": "reviewer"}]}, {}, "needs the key `description`"),
        ({"subagents": [SPEC | {"middleware": MEMORY}]}, {}, "subagent's `middleware` must be"),
        ({"subagents": [SPEC | {"middleware": ["/AGENTS.md"]}]}, {}, "string `'/AGENTS.md'`"),
        ({"checkpointer": "memory"}, {}, "checkpointer"),
    ],
)
def test_an_argument_of_the_wrong_shape_is_named(settings, inputs, said):
    def plan(model, rules, request):
        agent = create_deep_agent(model, memory=["/AGENTS.md"], **settings)
        return agent.invoke({"messages": request, **inputs})

    text = check("memory.seed", plan).text()
    assert said in text and "AttributeError" not in text


def test_untouched_broken_code_shows_its_symptom_and_not_its_cause(folder):
    deny = FilesystemPermission(["write"], ["/**"], "deny")
    feedback = check("lifetime.cards_only", [deny, FilesystemPermission(["write"], ["/memories"])])
    assert feedback.message.endswith("`/memories/card.md`, and it was denied.")
    assert progress.load(folder) == progress.Progress()
    assert "No rule that allows" in check("lifetime.cards_only", [deny]).message
