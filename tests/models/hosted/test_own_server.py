"""A model on the learner's own server: the real ChatOpenAI and ChatOllama, against a stand-in."""

import socket

import pytest
from deepagents import create_deep_agent
from langchain_core.exceptions import ContextOverflowError
from langchain_openai.data._profiles import _PROFILES

from groq_fixtures import TOTAL, WAYS, empty_course, plan_paris, refused
from groq_server import HANG, KEY, LOGIN_PAGE, Refusal, stand_in
from local_server import MODEL, LocalServer
from tripdesk import PracticeModel, ScriptedModel, get_model, go_live, meter, xray
from tripdesk.models.hosted import retrying, servers, waiting
from tripdesk.models.hosted.failures import FinalRefusal

pytestmark = pytest.mark.ci

LONG = "Words to carry along. " * 2_000


@pytest.fixture
def env(monkeypatch, tmp_path):
    """Writes the `.env` of an empty course."""
    empty_course(monkeypatch, tmp_path)

    def write(**values):
        lines = "".join(f"{name}={value}\n" for name, value in values.items())
        with (tmp_path / ".env").open("a", encoding="utf-8") as file:
            file.write(lines)

    return write


@pytest.fixture
def server(env, monkeypatch):
    monkeypatch.setattr(retrying, "sleep", lambda seconds: None)
    with stand_in(LocalServer) as server:
        env(OPENAI_BASE_URL=f"{server.url}/v1", OLLAMA_HOST=server.url.removeprefix("http://"))
        yield server


@pytest.fixture(params=["openai", "ollama"])
def provider(request, server, env):
    server.is_ollama = request.param == "ollama"
    env(TRIPDESK_MODEL=f"{request.param}:{MODEL}")
    return request.param


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def hello():
    return get_model().invoke("Hello").text


def test_the_address_in_the_env_file_is_used_with_no_key(server, provider):
    assert plan_paris(get_model(), short=True).endswith(TOTAL)
    assert f"in {len(server.requests)} requests" in meter().text()
    run = xray(create_deep_agent(get_model()), {"messages": "Hello"})
    assert f"{provider}:{MODEL}" in run.html()


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_asking_is_answered_and_counted(server, provider, way):
    server.model = ScriptedModel(["Hi."])
    assert WAYS[way](get_model()) == "Hi."
    assert "; 5 received" in meter().text()


def test_neither_a_proxy_nor_a_key_from_the_environment_is_used(
    server, provider, closed_port, monkeypatch
):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("http_proxy", "HTTP_PROXY", "OPENAI_PROXY"):
        monkeypatch.setenv(name, closed_port)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert hello()
    assert KEY not in str(server.keys)


def test_a_server_that_wants_a_key_gets_the_one_beside_its_address(server, env):
    server.key = KEY
    env(TRIPDESK_MODEL=f"openai:{MODEL}")
    assert "Set OPENAI_API_KEY" in refused(hello, FinalRefusal)
    env(OPENAI_API_KEY=KEY)
    assert hello()
    server.faults = [Refusal(403, None, f"Denied for {KEY}")]
    assert "Denied for [key]" in refused(hello)


def test_with_no_address_each_provider_has_its_usual_one(env):
    """Nothing is sent: the addresses are only read."""
    assert servers.of_provider("ollama").root == "http://127.0.0.1:11434"
    assert servers.of_provider("openai") is None
    assert "TRIPDESK_SERVER" in refused(lambda: get_model("local:any"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":9000", "http://127.0.0.1:9000/v1"),
        ("localhost:80", "http://localhost/v1"),
        ("[::1]:9000", "http://[::1]:9000/v1"),
        (" http://localhost:1234/v1/ ", "http://localhost:1234/v1"),
        ("http://localhost:1234/v1/chat/completions", "http://localhost:1234/v1"),
        ("https://models.example/api/v2", "https://models.example/api/v2"),
    ],
)
def test_an_address_is_read_as_people_write_it(written, meant):
    assert servers.server_at(written, port=11434).url == meant


@pytest.mark.parametrize("written", ["", "ftp://a", "http://a:port", "a b", "http://me:secret@a"])
def test_a_wrong_address_is_refused(written):
    assert "must be like" in refused(lambda: servers.server_at(written))


@pytest.mark.parametrize("name", [f"ollama:{MODEL}", f"openai:{MODEL}"])
def test_ollama_reads_a_long_request_whole_or_refuses_it(server, env, name):
    server.is_ollama, server.model = True, ScriptedModel(["Hi."])
    assert get_model(name).invoke(LONG).usage_metadata["input_tokens"] > 2 * server.context
    env(OLLAMA_CONTEXT_LENGTH=4096)
    assert "OLLAMA_CONTEXT_LENGTH" in refused(lambda: get_model(name).invoke(LONG), FinalRefusal)


def test_a_request_that_a_server_cut_silently_is_noticed(server):
    server.cuts_silently, server.model = True, ScriptedModel(["Hi."])
    message = refused(lambda: get_model(f"openai:{MODEL}").invoke(LONG), FinalRefusal)
    assert "read 4,096 tokens" in message


def test_only_a_long_conversation_is_left_for_deepagents_to_summarise(server):
    server.context, model = 1_000, get_model(f"openai:{MODEL}")
    message = refused(lambda: create_deep_agent(model).invoke({"messages": "Hi"}), FinalRefusal)
    assert "Most of it is: tool schemas" in message
    refused(lambda: model.invoke([LONG, ("ai", "Yes."), "Hi"]), ContextOverflowError)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (Refusal(400, None, "library/small:1b does not support tools"), "cannot call tools"),
        (Refusal(500, None, "tools param requires --jinja flag"), "cannot call tools"),
        (Refusal(404, None, "model not found"), f"has no model {MODEL}"),
        (Refusal(500, None, "out of memory"), "(error 500): out of memory"),
        (LOGIN_PAGE, "gave no answer"),
        (HANG, "did not answer in 0.5 seconds"),
    ],
)
def test_a_failure_gets_one_message_and_no_retry(server, provider, env, fault, words):
    server.faults = [fault]
    if fault == HANG:
        env(TRIPDESK_TIMEOUT=0.5)
    assert words in refused(hello)
    assert len(server.requests) == 1


@pytest.mark.parametrize("way", ["invoke", "astream"])
def test_a_server_that_is_down_is_named(provider, env, closed_port, way):
    env(OPENAI_BASE_URL=closed_port, OLLAMA_HOST=closed_port)
    message = refused(lambda: WAYS[way](get_model()), FinalRefusal)
    assert f"{closed_port} gave no answer" in message


def test_a_long_wait_shows_progress(server, env, monkeypatch, capsys):
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0.01)
    server.faults = [HANG]
    env(TRIPDESK_MODEL=f"openai:{MODEL}", TRIPDESK_TIMEOUT=0.3)
    refused(hello)
    assert f"Waiting for openai:{MODEL}: 0 s" in capsys.readouterr().err


def test_loading_and_an_unreadable_tool_call_are_tried_again(server, provider):
    unreadable = Refusal(500, None, "Failed to parse tool call arguments as JSON")
    server.faults = [Refusal(503, None, "Loading model"), unreadable]
    assert hello()
    assert unreadable.message in server.requests[-1]["messages"][-1]["content"]


def test_a_reply_that_was_cut_off_never_passes_as_whole(server, provider, capsys):
    server.ending, server.model = "length", ScriptedModel(["Day 1", ""])
    assert hello() == "Day 1"
    assert "its end is missing" in capsys.readouterr().err
    assert "before it held an answer" in refused(hello)


def test_a_model_that_rejects_a_temperature_is_sent_none(server):
    name = next(name for name, p in _PROFILES.items() if p.get("temperature") is False)
    assert get_model(f"openai:{name}").temperature is None
    assert get_model(f"openai:{MODEL}").temperature == 0


@pytest.fixture
def box(server):
    (box := go_live()).widget()
    assert box.address.value == server.url  # From OLLAMA_HOST.
    box.list_models.click()
    box.model.value = MODEL
    return box


@pytest.mark.parametrize("is_ollama", [False, True])
def test_the_box_lists_tries_and_keeps_a_model(box, server, monkeypatch, is_ollama):
    server.is_ollama = is_ollama
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert box.model.options == ("another", MODEL)
    box.use_model.click()
    assert f"You are live on local:{MODEL}" in box.status.value
    assert len(server.requests) == 1
    assert hello()
    assert ("truncate" in server.requests[-1]) == is_ollama
    assert KEY not in str(server.keys)
    box.back.click()
    assert isinstance(get_model(), PracticeModel)
    (later := go_live()).widget()
    assert later.address.value == f"{server.url}/v1"


def test_the_box_does_not_keep_a_model_that_calls_no_tool(box, server):
    server.model = ScriptedModel(["Paris is lovely."])
    box.use_model.click()
    assert "did not call the tool" in box.problem.value
    assert isinstance(get_model(), PracticeModel)


def test_the_box_says_why_there_is_no_list(box, server, closed_port):
    for address, words in [(closed_port, "did not answer"), (f"{server.url}/x", "not with a list")]:
        box.address.value = address
        box.list_models.click()
        assert words in box.problem.value
        assert box.choice.layout.display == "none"
