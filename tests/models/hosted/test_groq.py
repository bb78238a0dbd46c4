"""The real ChatGroq and Groq SDK, over HTTP, against the stand-in."""

import asyncio
import sys
import traceback

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data
from langchain.agents import create_agent
from langchain_core.exceptions import ContextOverflowError
from langchain_groq import ChatGroq

import groq_server as groq
from groq_fixtures import TOTAL, WAYS, plan_paris, refused, server  # noqa: F401
from groq_server import DROP, KEY, LOGIN_PAGE, MALFORMED, UNAVAILABLE, Break, Refusal
from tripdesk import PracticeModel, ScriptedModel, TripDeskError, get_model, meter, triggers, xray
from tripdesk.desk import add_costs
from tripdesk.models.choose import practice_only
from tripdesk.models.hosted.failures import DayLimit, FinalRefusal

# ruff: noqa: F811

pytestmark = pytest.mark.ci

REPLY = "One.\nTwo."
ADD = ("add_costs", {"amounts": [1]})


streaming = pytest.mark.parametrize("ask", ["stream", "astream"], indirect=True)


@pytest.fixture(params=WAYS)
def ask(request, server):
    server.model = ScriptedModel([REPLY] * 9)
    return lambda: WAYS[request.param](get_model())


def test_the_planner_runs_through_the_minute_limit(server, capsys):
    assert isinstance(model := get_model(), ChatGroq)
    assert plan_paris(model).endswith(TOTAL)
    assert len(server.requests) > len(server.usage)
    assert "limit for the minute is full. Waited" in capsys.readouterr().err
    assert isinstance(server.requests[0]["messages"][0]["content"], str)
    assert server.requests[0]["temperature"] < 1e-6


def test_lean_needs_no_wait_and_a_third_of_the_tokens(server):
    assert plan_paris(get_model(), short=True).endswith(TOTAL)
    short = server.tokens
    assert server.now == 0
    plan_paris(get_model())
    assert short <= (server.tokens - short) / 3


def test_a_full_minute_is_waited_out_with_a_countdown(server, ask, capsys):
    server.limits["RPM"].used = 30.5
    assert ask() == REPLY
    assert (server.now, len(server.requests)) == (3, 2)
    shown = capsys.readouterr()
    assert shown.out == ""
    assert all(f"Going on in {left} s" in shown.err for left in (3, 2, 1))


@pytest.mark.parametrize(("words", "seconds"), [("4.77s", 5), ("210ms", 1), ("1m2.5s", 63)])
def test_without_the_header_the_wait_comes_from_the_message(server, words, seconds):
    text = f"on tokens per minute (TPM): Limit 6000. Please try again in {words}. Need more?"
    server.faults = [Refusal(429, "rate_limit_exceeded", text)]
    get_model().invoke("Hello")
    assert server.now == seconds


def test_a_minute_that_never_frees_is_given_up(server):
    server.faults = [Refusal(429, "rate_limit_exceeded", "(TPM)", 2)] * 99
    assert "still full after 10 waits" in refused(lambda: get_model().invoke("Hello"))


@pytest.mark.parametrize(
    ("limit", "used", "span"), [("TPD", 198_600, "in 1 min"), ("RPD", 1_049, "in 1 h 12 min")]
)
def test_the_day_limit_stops_at_once_however_short_the_wait(server, ask, limit, used, span):
    server.limits[limit].used = used
    message = refused(ask, DayLimit)
    assert span in message
    assert "TRIPDESK_MODEL=practice" in message
    assert (server.now, len(server.requests)) == (0, 1)


@pytest.mark.parametrize("cause", ["memory", "result of read_file", "the user's message"])
def test_a_request_too_large_names_its_largest_part(server, cause):
    long = "Words to carry along. " * 2_000
    server.model = ScriptedModel([("read_file", {"file_path": "/long.md"})])
    agent = create_deep_agent(get_model(), memory=["/long.md"] if cause == "memory" else None)
    inputs = {
        "messages": long if cause == "the user's message" else "Hello",
        "files": {"/long.md": create_file_data(long.replace("along. ", "along.\n", 50))},
    }
    message = refused(lambda: agent.invoke(inputs), FinalRefusal)
    assert f"Most of it is: {cause} (" in message
    assert "the limit is 8,000" in message
    assert (server.now, len(server.requests)) == (0, len(server.usage) + 1)


@pytest.mark.parametrize("code", [None, "context_length_exceeded"])
def test_an_overfull_context_is_left_for_deepagents_to_summarise(server, ask, code):
    server.faults = [Refusal(400, code, "Please reduce the length of the messages")]
    refused(ask, ContextOverflowError)


def test_deepagents_does_summarise_and_go_on(server):
    server.limits["TPM"].size, server.context = 1_000_000, 30_000
    server.model = ScriptedModel(["The summary.", REPLY])
    old = [(role, "Words to carry along. " * 500) for _ in range(7) for role in ("user", "ai")]
    state = create_deep_agent(get_model()).invoke({"messages": [*old, "Hello"]})
    assert state["messages"][-1].text == REPLY


def test_an_invented_tool_is_answered_with_the_real_ones(server):
    invented = ("repo_browser.open_file", {"path": "shop"})
    server.model = ScriptedModel([invented, invented, REPLY])
    with pytest.raises(Exception, match=r"not in request\.tools"):
        ChatGroq(model=groq.MODEL).bind_tools([add_costs]).invoke("Go")
    state = create_agent(get_model(), [add_costs]).invoke({"messages": "Go"})
    assert state["messages"][-1].text == REPLY
    assert "add_costs" in server.requests[-1]["messages"][-1]["content"]


def test_a_reply_spent_on_reasoning_is_asked_for_again_with_more_room(server, ask):
    server.reasoning_tokens = 2_000
    assert ask() == REPLY
    assert [request["max_completion_tokens"] for request in server.requests] == [1_500, 3_000]
    assert server.requests[0]["reasoning_effort"] == "low"
    assert f" {server.tokens:,} tokens in 2 requests" in meter().text()
    server.reasoning_tokens = 9_000
    assert "length limit before it held an answer" in refused(ask)


def test_the_callers_own_cap_is_not_raised(server):
    server.reasoning_tokens = 50
    assert "length limit" in refused(lambda: get_model().invoke("Hello", max_tokens=20))
    assert [request["max_completion_tokens"] for request in server.requests] == [20]


def test_the_cap_gives_way_to_a_request_that_fits_without_it(server):
    server.model = ScriptedModel([REPLY])
    assert get_model().invoke("word " * 6_700).text == REPLY
    assert server.requests[-1]["max_completion_tokens"] == 8_000 - server.usage[0]["prompt_tokens"]


def test_a_limit_on_output_tokens_is_met_or_named(server, ask):
    server.output_limit = 1_000
    assert ask() == REPLY
    server.output_limit = 100
    message = refused(ask, FinalRefusal)
    assert "output tokens" in message and "schemas" not in message


@pytest.mark.parametrize("stream", [False, True])
def test_reasoning_is_sent_back_until_the_model_has_answered(server, stream):
    server.model = ScriptedModel([ADD, REPLY, ADD, ADD, REPLY])
    agent = create_agent(get_model(), [add_costs])
    first = agent.invoke({"messages": "Go"})["messages"]
    list(agent.stream({"messages": [*first, "More"]}, stream_mode="messages" if stream else None))
    sent = [m.get("reasoning") for m in server.requests[-1]["messages"] if m["role"] == "assistant"]
    assert sent == [None, None, "Thought 3.", "Thought 4."]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (MALFORMED, "malformed tool call"),
        (UNAVAILABLE, "error 503"),
        (DROP, "connection to Groq failed"),
        (LOGIN_PAGE, "connection to Groq failed"),
    ],
)
def test_a_passing_fault_is_retried_a_few_times(server, ask, fault, words):
    server.faults = [fault] * 3
    assert ask() == REPLY
    server.faults = [fault] * 9
    assert words in refused(ask)
    assert len(server.requests) == 8


def test_the_model_is_told_what_was_wrong_with_a_call(server):
    server.faults = [MALFORMED]
    (model := get_model().bind_tools([add_costs])).invoke("Hello")
    model.invoke("Hello")
    first, second, third = (request["messages"] for request in server.requests)
    assert first == third == second[:-1]
    assert MALFORMED.message in second[-1]["content"] and "add_costs" in second[-1]["content"]
    assert server.now == 0


def test_a_malformed_call_that_groq_lets_through_is_retried_too(server):
    server.model, server.faults = ScriptedModel([ADD, ADD]), [groq.BAD_JSON]
    assert get_model().bind_tools([add_costs]).invoke("Hello").tool_calls[0]["args"] == ADD[1]


BREAKS = [
    None,
    {"error": MALFORMED.body() | {"status_code": 400}},
    {"choices": [{"index": 0, "delta": {}}], "x_groq": {"error": "over_capacity"}},
    {"choices": []},
    {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}], "x_groq": {"error": "down"}},
]


@streaming
@pytest.mark.parametrize("event", BREAKS)
def test_a_broken_stream_is_retried_only_before_its_first_words(server, ask, event):
    server.faults = [Break(2, event)]
    assert ask() == REPLY
    server.faults = [Break(3, event)]
    assert "broke off" in refused(ask)


def test_an_agent_streams_its_tool_calls_and_words(server):
    server.faults = [Break(3)]
    server.model = ScriptedModel([ADD, ADD, REPLY])
    stream = create_agent(get_model(), [add_costs]).stream(
        {"messages": "Go"}, stream_mode="messages"
    )
    assert [chunk.text for chunk, _ in stream if chunk.text] == ["1", "One.\n", "Two."]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("GROQ_API_KEY", "gsk_wrong"),
        ("TRIPDESK_MODEL", "groq:no-such-model"),
        ("TRIPDESK_MODEL", f"groq:{groq.RETIRED}"),
    ],
)
def test_a_bad_key_or_model_names_its_variable(server, ask, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert variable in refused(ask, FinalRefusal)
    assert len(server.requests) == 1


def test_a_key_that_the_server_quotes_is_not_shown(server, ask):
    server.faults = [Refusal(403, None, f"Access denied for {KEY}")]
    assert "Access denied for [key]" in refused(ask, FinalRefusal)


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"GROQ_API_KEY": f"{KEY}\nx"}, "GROQ_API_KEY holds a space"),
        ({"GROQ_API_KEY": f"\u201c{KEY}\u201d"}, "GROQ_API_KEY holds a space"),
        ({"GROQ_API_KEY": "", "TRIPDESK_MODEL": "groq:x"}, "needs GROQ_API_KEY"),
        ({"TRIPDESK_MODEL": "gpt-oss"}, "a provider and a model"),
        ({"TRIPDESK_MODEL": "nobody:x"}, "Supported model providers"),
        ({"TRIPDESK_MODEL": "mistralai:small"}, "pip install langchain-mistralai"),
    ],
)
def test_a_wrong_setting_is_refused_before_any_request(server, monkeypatch, environment, words):
    monkeypatch.setitem(sys.modules, "langchain_mistralai", None)
    for variable, value in environment.items():
        monkeypatch.setenv(variable, value)
    with pytest.raises(TripDeskError, match=words) as caught:
        get_model()
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert server.requests == []


@pytest.mark.parametrize("invoke", ["invoke", "ainvoke"])
def test_a_loop_is_stopped_and_said_once(server, invoke, caplog):
    server.model = ScriptedModel([ADD] * 99)
    agent = create_agent(get_model(), [add_costs])
    with pytest.raises(TripDeskError, match=r"after 25 model calls.*add_costs"):
        asyncio.run(getattr(agent, invoke)({"messages": "Go"}))
    assert len(server.usage) == 25
    assert caplog.text == ""


def test_the_calls_of_subagents_count_towards_a_loop(server):
    task = ("task", {"description": "Add.", "subagent_type": "general-purpose"})
    server.model = ScriptedModel([task, *[ADD] * 7, "Added."] * 30)
    agent = create_deep_agent(get_model(), [add_costs])
    assert "`task`" in refused(lambda: agent.invoke({"messages": "Go"}))
    assert len(server.usage) == 27


def test_each_message_has_its_own_allowance_of_calls(server):
    server.model = ScriptedModel([*[ADD] * 20, "Done."] * 2)
    agent = create_agent(get_model(), [add_costs])
    first = agent.invoke({"messages": "Go"})["messages"]
    assert agent.invoke({"messages": [*first, "Again"]})["messages"][-1].text == "Done."


def test_the_meter_shows_the_providers_counts(server, ask):
    server.faults = [UNAVAILABLE]
    ask(), ask()
    assert meter().text().count(f" {server.tokens} tokens in 2 requests") == 2


def test_the_xray_names_the_model_and_holds_no_key(server):
    run = xray(create_deep_agent(get_model()), {"messages": "Hello"})
    assert f"groq:{groq.MODEL}" in run.html()
    assert KEY not in run.html() + repr(run) + repr(run.calls) + repr(get_model())


def test_a_trigger_test_keeps_its_results_at_the_day_limit(server):
    server.limits["RPD"].used = 999
    cases = {"Refund my booking": "refunds", "Hello": None, "Goodbye": None}
    report = triggers({"refunds": "Refund a booking."}, cases).report
    assert [trial.outcome for trial in report.trials] == ["hit", "error"]
    assert "limit for the day" in report.stopped


def test_practice_only_overrules_everything(server):
    with practice_only():
        assert isinstance(get_model(f"groq:{groq.MODEL}"), PracticeModel)
