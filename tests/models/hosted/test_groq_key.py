"""The key box, the `.env` that it keeps, and the meter."""

import json
import os
import subprocess
import time

import pytest
from ipywidgets.embed import embed_data
from langchain_anthropic.data._profiles import _PROFILES
from langchain_groq import ChatGroq

from groq_fixtures import refused, server  # noqa: F401
from groq_server import HANG, KEY, UNAVAILABLE
from tripdesk import PracticeModel, TripDeskError, get_model, go_live, journal, meter
from tripdesk.models.choose import DEFAULT_HOSTED
from tripdesk.models.hosted import groq, waiting
from tripdesk.models.hosted import meter as spending

# ruff: noqa: F811


@pytest.fixture
def box(server, monkeypatch):
    monkeypatch.delenv("GROQ_API_KEY")
    (box := go_live()).widget()
    return box


def test_a_good_key_is_tried_kept_and_cleared(box, server, tmp_path):
    assert isinstance(get_model(), PracticeModel)
    box.entry.value = f' "{KEY}"\n'
    assert len(server.usage) == 1
    assert "You are live on groq:openai/gpt-oss-120b" in box.status.value
    assert KEY not in json.dumps(embed_data(box.widget())) + str(os.environ)
    assert get_model().invoke("Hello").usage_metadata
    holders = [p for p in tmp_path.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
    assert holders == [tmp_path / ".env"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_an_existing_env_keeps_its_lines_and_becomes_private(box, tmp_path):
    (env := tmp_path / ".env").write_bytes(b"\xef\xbb\xbfGROQ_API_KEY=old\r\n# Mine\r\nOTHER=1")
    (tmp_path / ".gitignore").write_bytes(b"*.log")
    env.chmod(0o644)
    box.entry.value = KEY
    assert env.read_text(encoding="utf-8") == f"GROQ_API_KEY='{KEY}'\n# Mine\nOTHER=1"
    assert env.stat().st_mode & 0o777 == 0o600
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output(["git", "check-ignore", ".env", "a.log"], cwd=tmp_path)
    assert ignored.split() == [b".env", b"a.log"]


@pytest.mark.parametrize(
    ("typed", "faults", "words"),
    [
        (f"{KEY}x", [], "does not accept GROQ_API_KEY"),
        (f"export GROQ_API_KEY={KEY}", [], "Copy the key alone"),
        (KEY, [UNAVAILABLE] * 4, "error 503"),
    ],
)
def test_a_key_that_fails_is_not_kept(box, server, tmp_path, typed, faults, words):
    server.faults = list(faults)
    box.entry.value = typed
    assert words in box.problem.value
    assert KEY not in json.dumps(embed_data(box.widget()))
    assert not (tmp_path / ".env").exists()


def test_a_server_that_hangs_gets_one_short_try_with_signs_of_life(box, server, monkeypatch):
    monkeypatch.setattr(groq, "TRIAL_TIMEOUT", 0.3)
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0.01)
    server.faults, shown = [HANG], []
    box.problem.observe(lambda change: shown.append(change.new), "value")
    box.entry.value = KEY
    assert any("Waiting for groq" in notice for notice in shown)
    assert "did not answer in 0.3 seconds" in shown[-1]
    assert "TRIPDESK_MODEL" not in shown[-1]
    assert len(server.requests) == 1


def test_a_forgotten_key_is_not_spent_by_a_model_that_exists(box, server, tmp_path):
    (tmp_path / ".env").write_text(f"TRIPDESK_MODEL={DEFAULT_HOSTED}", encoding="utf-8")
    box.entry.value = KEY
    model = get_model()
    box.forget.click()
    assert "You are on the practice model" in box.status.value
    assert "has since been forgotten" in refused(lambda: model.invoke("Hello"))
    assert len(server.requests) == 1


def test_a_key_whose_day_is_spent_is_kept(box, server):
    server.limits["TPD"].used = 200_000
    box.entry.value = KEY
    assert "limit for the day" in box.problem.value
    assert isinstance(get_model(), ChatGroq)


def test_one_step_goes_back_and_one_returns(box, tmp_path):
    box.entry.value = KEY
    for button, kind in [
        (box.back, PracticeModel),
        (box.resume, ChatGroq),
        (box.forget, PracticeModel),
    ]:
        assert button.layout.display is None
        button.click()
        assert isinstance(get_model(), kind)
    assert KEY not in (tmp_path / ".env").read_text(encoding="utf-8")


def test_going_back_works_for_a_key_in_the_environment(box, monkeypatch):
    monkeypatch.setenv("GROQ_API_KEY", KEY)
    box.back.click()
    assert isinstance(get_model(), PracticeModel)
    box.entry.value = KEY
    assert isinstance(get_model(), ChatGroq)


def test_the_box_says_when_the_environment_overrules_it(box, monkeypatch):
    monkeypatch.setenv("TRIPDESK_MODEL", "practice")
    box.entry.value = KEY
    assert "is set in the environment" in box.status.value
    assert isinstance(get_model(), PracticeModel)
    monkeypatch.setenv("GROQ_API_KEY", "gsk_stale")
    box.entry.value = KEY
    assert "Another GROQ_API_KEY" in box.problem.value


def test_an_env_that_is_not_utf8_is_named(box, tmp_path):
    (tmp_path / ".env").write_text(f"GROQ_API_KEY={KEY}", encoding="utf-16")
    with pytest.raises(TripDeskError, match=r"\.env is not UTF-8") as caught:
        get_model()
    assert caught.value.__context__ is None


def test_another_provider_gets_its_key_and_address_from_the_env_file(box, server, tmp_path):
    lines = f"ANTHROPIC_API_KEY=other\nANTHROPIC_BASE_URL={server.url}\nGROQ_API_KEY={KEY}"
    (tmp_path / ".env").write_text(lines, encoding="utf-8")
    model = get_model("anthropic:some-model")
    assert model.anthropic_api_key.get_secret_value() == "other"
    assert model.anthropic_api_url == server.url
    assert [type(handler).__name__ for handler in model.callbacks] == ["LoopGuard", "Meter"]
    assert not {"GROQ_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"} & set(os.environ)


def test_the_temperature_follows_the_models_profile(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "other")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    for takes_one, temperature in [(True, 0), (False, None)]:
        name = next(name for name, p in _PROFILES.items() if p.get("temperature") is takes_one)
        assert get_model(f"anthropic:{name}").temperature == temperature
    assert get_model("anthropic:newer-than-the-package").temperature is None


def test_binder_gets_no_box(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "somewhere")
    assert go_live().widget() is None
    assert "never to put a key there" in go_live().text()


def test_the_twins_do_not_depend_on_a_key_or_on_past_spending(box, monkeypatch):
    before = [(view.html(), view.text()) for view in (go_live(), meter())]
    box.entry.value = KEY
    spending.this_process.clear()  # As in a new kernel.
    assert "This notebook: 0 tokens" in meter().text()
    monkeypatch.setenv("TRIPDESK_MODEL", "practice")
    assert [(view.html(), view.text()) for view in (go_live(), meter())] == before


def test_the_meter_covers_a_day_and_leaves_cached_tokens_out_of_the_share(server, tmp_path):
    spend = {"model": "groq:openai/gpt-oss-120b", "sent": 58_000, "received": 2_000}
    for hours in (25, 23):
        record = spend | {"at": time.time() - hours * 3600, "cached": 10_000}
        journal.append(tmp_path / spending.FILE, record)
    journal.append(tmp_path / spending.FILE, {"at": "damaged"})
    assert "60,000 tokens in 1 request (58,000 sent, 10,000 of them cached" in meter().text()
    assert "25% of the 200,000" in meter().html()


@pytest.mark.parametrize(
    "text",
    [
        'GROQ_API_KEY="{}"',
        "\ufeffexport GROQ_API_KEY='{}'\r\n",
        "# GROQ_API_KEY: old\nOLD_GROQ_API_KEY=gsk_old\nnot ours\nGROQ_API_KEY = {} # Mine",
    ],
)
def test_an_env_written_by_hand_is_read(box, tmp_path, text):
    (tmp_path / ".env").write_bytes(text.format(KEY).encode())
    assert get_model().invoke("Hello").usage_metadata


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "GROQ_API_KEY: {}",
        'GROQ_API_KEY="{}',
        "groq_api_key={}",
        "set GROQ_API_KEY={}",
        '$env:GROQ_API_KEY="{}"',
        "GROQ_API_KEY={}\nTRIPDESK_MODEL: practice",
        "OPENAI_BASE_URL: http://127.0.0.1:8080/v1",
        "ollama_host=127.0.0.1",
    ],
)
def test_a_miswritten_setting_is_not_passed_over(box, tmp_path, text):
    (tmp_path / ".env").write_text(text.format(KEY), encoding="utf-8")
    with pytest.raises(TripDeskError, match="not written as a setting") as raised:
        get_model()
    assert KEY not in str(raised.value)
