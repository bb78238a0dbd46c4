"""What 02_memory says about deepagents. If one of these fails, revise that lesson."""

import pytest
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

from tripdesk import ScriptedModel, recorded_runs, xray
from tripdesk.desk import read_data
from tripdesk.inspection.probes import ask, seeded

LS = ("ls", {"path": "/"})


def agent(*memory, turns=()):
    return create_deep_agent(ScriptedModel([*turns, "Done."]), memory=list(memory))


@pytest.mark.parametrize("path", [None, "AGENTS.md", "/agents.md"])
def test_a_missing_file_is_silent_and_the_disk_is_not_read(path, tmp_path, monkeypatch, caplog):
    (tmp_path / "AGENTS.md").write_text("On disk.", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    run = ask(agent("/AGENTS.md"), "Hello", files=seeded({path: "Rule."} if path else {}))
    assert "(No memory loaded)" in run.calls[0].system
    assert not caplog.records


def test_files_in_the_config_are_ignored():
    run = xray(agent("/a.md"), {"messages": "Hello"}, {"files": seeded({"/a.md": "Rule."})})
    assert run.calls[0].memory == []


def test_files_under_another_key_are_ignored():
    run = ask(agent("/a.md"), "Hello", memory=seeded({"/a.md": "Rule."}))
    assert run.calls[0].memory == []


def test_a_bare_string_raises():
    with pytest.raises(TypeError):
        ask(agent("/a.md"), "Hello", files={"/a.md": "Rule."})


def test_files_are_joined_in_order_without_comments_on_every_call():
    files = seeded({"/a.md": "Say yes. <!-- private\nnote -->", "/b.md": "Say no."})
    run = ask(agent("/b.md", "/a.md", turns=[LS, LS]), "Hello", files=files)
    assert len(run.calls) == 3
    for call in run.calls:
        assert "/b.md\n\nSay no.\n\n/a.md\n\nSay yes.\n" in call.system
        assert "private" not in call.system


def test_the_wrapper_is_over_twenty_times_the_house_rules():
    files = {"/AGENTS.md": create_file_data(read_data("AGENTS.md"))}
    tokens = ask(agent("/AGENTS.md"), "Hello", files=files).calls[0].tokens
    assert tokens["wrappers"] > 20 * tokens["memory"]
    assert 1000 < tokens["wrappers"] + tokens["memory"] < 1200


def test_the_agent_can_edit_its_memory():
    edit = ("edit_file", {"file_path": "/a.md", "old_string": "Old", "new_string": "New"})
    run = ask(agent("/a.md", turns=[edit]), "Hello", files=seeded({"/a.md": "Old"}))
    assert run.result["files"]["/a.md"]["content"] == "New"


def test_the_saved_reply_is_the_one_that_the_lesson_describes():
    real = recorded_runs("plans", "memory")[0]
    assert read_data("AGENTS.md").strip() in real.calls[0].part("memory")
    assert "Day 1:" in real.reply and "3,100 rupees" in real.reply and "Total" not in real.reply
