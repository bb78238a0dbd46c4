"""The live path on a real llama-server and a real language model, granite-4.0-350m.

These tests assert only what must hold for any model. `python scripts/small_model.py` gets the
server and the model; without them the tests are skipped, except in CI.
"""

import os
import re
import time
from contextlib import suppress

import httpx
import pytest
import small_model
from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call

from groq_course import SOLUTIONS, run_lesson, unpassed
from groq_fixtures import empty_course, refused
from tripdesk import TripDeskError, get_model, go_live, meter
from tripdesk.course.notebooks import read_notebook
from tripdesk.course.outline import lessons
from tripdesk.desk import SYSTEM_PROMPT, approval, retest, search_travel, shop_files
from tripdesk.inspection.xray.record import recording
from tripdesk.models.hosted import meter as spending
from tripdesk.models.hosted import openai
from tripdesk.models.loops import LoopGuard

pytestmark = pytest.mark.ci

SECONDS = 480
"""For the whole module. A test that would start later fails."""
# A small model often repeats itself until it is stopped, so these tests stop it sooner.
REPLY_TOKENS, MOST_CALLS = 200, 4
SETUP = f"""
def _stop_sooner():
    from tripdesk.models import loops
    from tripdesk.models.hosted import meter, openai

    openai.REPLY_TOKENS = {REPLY_TOKENS}
    meter.LoopGuard = lambda: loops.LoopGuard({MOST_CALLS})

_stop_sooner()
"""
STOPS = re.compile("model calls for one message|length limit|malformed tool call")


def has_live_cells(path):
    cells = read_notebook(path).cells
    return any(cell.cell_type == "code" and "get_model(" in cell.source for cell in cells)


CORE = {lesson.id for lesson in lessons() if lesson.core}
LIVE_LESSONS = [path for path in SOLUTIONS if path.stem in CORE and has_live_cells(path)]


@pytest.fixture(scope="module")
def llama():
    if not (small_model.SERVER.exists() and small_model.GGUF.exists()):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("run `python scripts/small_model.py` first")
    threads = int(os.environ.get("TRIPDESK_SMALL_MODEL_THREADS", "2"))
    with small_model.serving("--metrics", threads=threads) as server:
        yield server.url, time.monotonic() + SECONDS


@pytest.fixture
def seconds_left(llama):
    left = llama[1] - time.monotonic()
    assert left > 0, f"The {SECONDS} seconds are used up."
    return left


@pytest.fixture
def url(llama, seconds_left, monkeypatch, tmp_path):
    empty_course(monkeypatch, tmp_path)
    monkeypatch.setattr(openai, "REPLY_TOKENS", REPLY_TOKENS)
    lines = f"OPENAI_BASE_URL={llama[0]}\nTRIPDESK_MODEL=openai:{small_model.NAME}\n"
    (tmp_path / ".env").write_text(f"{lines}TRIPDESK_TIMEOUT={seconds_left}\n", encoding="utf-8")
    return llama[0]


def server_counts(url):
    """The tokens that the server has read (without its cache) and written, by its own account."""
    text = httpx.get(url.replace("/v1", "/metrics"), trust_env=False).text
    names = ("prompt_tokens_total", "tokens_predicted_total")
    return [float(re.search(rf"^llamacpp:{name} (\S+)", text, re.M)[1]) for name in names]


def test_the_box_finds_the_model_and_sees_it_call_a_tool(url):
    (box := go_live()).widget()
    box.address.value = url.removesuffix("/v1")
    box.list_models.click()
    box.use_model.click()
    assert f"You are live on local:{small_model.NAME}" in box.status.value, box.problem.value


def test_the_meter_and_the_xray_agree_with_the_server(url, monkeypatch):
    monkeypatch.setattr(spending, "LoopGuard", lambda: LoopGuard(2))
    agent = create_deep_agent(get_model(), [search_travel], system_prompt=SYSTEM_PROMPT)
    before = server_counts(url)
    with recording() as run, suppress(TripDeskError):
        agent.invoke({"messages": "Plan two days in Paris."})
    read, written = (now - then for now, then in zip(server_counts(url), before, strict=True))
    spent = spending.this_process
    assert sum(spend.sent - spend.cached for spend in spent) == read
    assert sum(spend.received for spend in spent) == written
    assert f"{sum(spend.sent for spend in spent):,} sent" in meter().text()
    answered = [call for call in run.calls if call.reply]
    assert answered
    for call in answered:
        assert call.counted in [spend.sent for spend in spent]
        assert call.total == pytest.approx(call.counted, rel=0.35)


def made_to_call(name, **arguments):
    """Middleware that has the server constrain the model to exactly this tool call."""
    fields = {field: {"const": value} for field, value in arguments.items()}
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    tool = {"type": "function", "function": {"name": name, "parameters": schema}}

    @wrap_model_call
    def force(request, handler):
        return handler(request.override(tools=[tool], tool_choice="required"))

    return force


def test_the_loop_guard_stops_the_next_request_before_it_is_sent(url, monkeypatch):
    monkeypatch.setattr(spending, "LoopGuard", lambda: LoopGuard(1))
    agent = create_agent(get_model(), [search_travel], system_prompt=SYSTEM_PROMPT)
    message = refused(lambda: agent.invoke({"messages": "Plan two days in Paris."}))
    assert "kept calling tools, last of all `search_travel`" in message
    assert len(spending.this_process) == 1


def test_the_models_edit_runs_only_after_a_yes(url, monkeypatch):
    path, diffs = "/buggy-shop/shop/pagination.py", []
    force = made_to_call("edit_file", file_path=path, old_string="size - 1]", new_string="size]")
    agent = create_deep_agent(get_model(), middleware=[force])
    inputs = {"messages": f"Use edit_file on {path}.", "files": shop_files()}
    steps = agent.stream(inputs, stream_mode="values")
    state = next(step for step in steps if step["messages"][-1].type == "tool")
    steps.close()
    monkeypatch.setattr(approval, "approver", lambda diff: diffs.append(diff) or len(diffs) > 1)
    assert retest(state).startswith("Not run")
    assert retest(state).endswith("5 passed")
    assert "size - 1]" in diffs[0]


def test_a_request_beyond_the_context_is_refused_with_the_cause(url):
    message = refused(lambda: get_model().invoke("word " * 2 * small_model.CONTEXT_TOKENS))
    assert "does not fit the context" in message


@pytest.mark.parametrize("path", LIVE_LESSONS, ids=lambda path: path.stem)
def test_a_core_lesson_runs_without_a_traceback(path, llama, seconds_left, tmp_path):
    """The course may stop a model that loops or rambles, with its own one-line message."""
    settings = {"TRIPDESK_MODEL": f"local:{small_model.NAME}", "TRIPDESK_SERVER": llama[0]}
    before = server_counts(llama[0])

    def time_limit(cell):
        return max(1, llama[1] - time.monotonic())

    notebook = run_lesson(
        path, tmp_path, settings, SETUP, timeout_func=time_limit, allow_errors=True
    )
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    stopped = False
    for error in (output for output in outputs if output.output_type == "error"):
        print(error.ename, error.evalue)
        if stopped and error.ename == "NameError":  # The cell that was stopped made no result.
            continue
        assert error.ename == "TripDeskError", "\n".join(error.traceback)
        assert STOPS.search(error.evalue) and error.traceback == [error.evalue]
        stopped = True
    assert stopped or unpassed(notebook) == []
    assert server_counts(llama[0]) != before
