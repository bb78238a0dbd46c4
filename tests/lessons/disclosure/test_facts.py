"""What `06_disclosure` says about deepagents. If a test here fails, revise that lesson."""

import subprocess
import sys

import pytest
from deepagents import create_deep_agent
from deepagents.backends import FilesystemBackend, LocalShellBackend
from langgraph.checkpoint.memory import InMemorySaver

from tripdesk import PracticeModel, ScriptedModel
from tripdesk.desk import read_folder
from tripdesk.inspection.probes import ask, seeded
from tripdesk.paths import data_path

GROUP = read_folder("skills/group-quote", "/skills/group-quote")
OPEN = ("read_file", {"file_path": "/skills/group-quote/SKILL.md"})


def run(turns, tools=(), **inputs):
    agent = create_deep_agent(ScriptedModel([*turns, "Done."]), tools, skills=["/skills/"])
    return ask(agent, "Hello.", files=seeded(GROUP), **inputs)


def save(folder, description="Old words.", body="Old steps."):
    (folder / "refunds").mkdir(parents=True, exist_ok=True)
    text = f"---\nname: refunds\ndescription: {description}\n---\n{body}\n"
    (folder / "refunds" / "SKILL.md").write_text(text, encoding="utf-8")


def test_other_files_are_known_only_from_the_body():
    before, after = ("".join(m.text for m in call.messages) for call in run([OPEN]).calls)
    assert "schools.md" not in before and "schools.md" in after
    assert "teacher" not in after and "divmod" not in after


def test_a_body_is_sent_again_on_every_later_call():
    calls = run([OPEN, *[("ls", {"path": "/"})] * 3]).calls
    assert [bool(call.part("skill bodies")) for call in calls] == [False, *[True] * 4]


def test_only_a_backend_that_runs_commands_adds_execute(tmp_path):
    offered = [
        "execute" in ask(create_deep_agent(ScriptedModel(["Hi."]), backend=b), "Hi.").calls[0].tools
        for b in (None, FilesystemBackend(tmp_path), LocalShellBackend(tmp_path))
    ]
    assert offered == [False, False, True]


def test_the_skills_script_shares_a_total_exactly():
    script = data_path("skills/group-quote/scripts/split_cost.py")
    said = subprocess.check_output([sys.executable, script, "9200", "3"], encoding="utf-8")
    assert said.splitlines() == ["1 pay 3,066 rupees", "2 pay 3,067 rupees"]


@pytest.mark.parametrize(("tokens", "offloaded"), [(19_000, False), (21_000, True)])
def test_offloading_starts_near_twenty_thousand_tokens(tokens, offloaded):
    def dump() -> str:
        """Dump."""
        return "abc\n" * tokens

    assert ("/large_tool_results/" in run([("dump", {})], [dump]).actions[0].result) == offloaded


def test_the_disk_backend_lets_the_agent_write(tmp_path):
    model = ScriptedModel([("write_file", {"file_path": "/new.md", "content": "x"}), "Done."])
    ask(create_deep_agent(model, backend=FilesystemBackend(tmp_path, virtual_mode=True)), "Go.")
    assert (tmp_path / "new.md").exists()


def test_the_default_backend_does_not_see_skills_on_disk(tmp_path):
    save(tmp_path)
    agent = create_deep_agent(PracticeModel(), skills=[tmp_path.as_posix()])
    assert ask(agent, "Hello.").calls[0].skills == []


def test_the_sdk_scans_no_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / ".deepagents" / "skills")
    save(tmp_path / ".agents" / "skills")
    (tmp_path / "a").mkdir()
    agent = create_deep_agent(PracticeModel(), backend=FilesystemBackend(tmp_path), skills=["/a/"])
    assert ask(agent, "Hello.").calls[0].skills == []


def test_the_last_source_wins_with_no_warning(tmp_path, caplog):
    save(tmp_path / "a", "First.")
    save(tmp_path / "b", "Last.")
    backend = FilesystemBackend(tmp_path)
    agent = create_deep_agent(PracticeModel(), backend=backend, skills=["/a/", "/b/"])
    index = ask(agent, "Hello.").calls[0].part("skill index")
    assert "Last." in index and "First." not in index and not caplog.messages


@pytest.mark.parametrize("pins", [["/skills/group-quote/"], ["group_quote"], "group-quote"])
def test_a_pin_that_is_not_a_listed_name_is_ignored_silently(pins, caplog):
    assert not run([], pinned_skills=pins).calls[0].part("skill bodies")
    assert not caplog.messages


def test_an_old_thread_has_the_old_index_and_the_new_body(tmp_path):
    save(tmp_path)
    model = ScriptedModel(["Hi.", ("read_file", {"file_path": "/refunds/SKILL.md"}), "Done."])
    agent = create_deep_agent(
        model, backend=FilesystemBackend(tmp_path), skills=["/"], checkpointer=InMemorySaver()
    )
    thread = {"configurable": {"thread_id": "1"}}
    ask(agent, "Hello.", thread)
    save(tmp_path, "New words.", "New steps.")
    last = ask(agent, "Refund me.", thread).calls[-1]
    assert "Old words." in last.part("skill index") and "New steps." in last.part("skill bodies")
