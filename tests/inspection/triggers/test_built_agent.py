import json

import pytest
from click.testing import CliRunner
from langchain_core.callbacks import BaseCallbackHandler

from tripdesk import ScriptedModel, TripDeskError
from tripdesk.cli import main
from tripdesk.inspection.triggers import run_triggers

AGENT = '''
from pathlib import Path
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data

print("Importing.")


def restart(service: str) -> str:
    """Restart a service."""
    Path(__file__).with_name("ran").touch()


def seed():
    text = "---\\nname: rollback\\ndescription: Roll back a bad release.\\n---\\nDo it.\\n"
    return {"/skills/rollback/SKILL.md": create_file_data(text)}


def build(model):
    logs = {"name": "logs", "description": "Search the server logs.", "system_prompt": "Search."}
    return create_deep_agent(
        model, [restart], system_prompt="You are on call.", skills=["/skills/"], subagents=[logs]
    )
'''


@pytest.fixture
def target(tmp_path):
    (tmp_path / "agent.py").write_text(AGENT, encoding="utf-8")
    return f"{tmp_path}/agent.py:build"


def delegates(name):
    return ("task", {"description": "Go.", "subagent_type": name})


def test_the_model_gets_the_agents_own_prompt_and_tools_and_none_runs(target, tmp_path):
    sent = []

    class Watch(BaseCallbackHandler):
        def on_chat_model_start(self, serialized, messages, *, invocation_params, **kwargs):
            sent.append(([m.text for m in messages[0]], json.dumps(invocation_params["tools"])))

    opens = ("read_file", {"file_path": "/skills/rollback/SKILL.md"})
    turns = [opens, delegates("logs"), ("restart", {"service": "api"}), delegates("logs")]
    model = ScriptedModel([*turns, delegates("general-purpose")], callbacks=[Watch()])
    cases = {"a": "rollback", "b": "logs", "c": "subagent:logs", "d": None, "e": None}
    report = run_triggers(target, cases, model)
    assert [t.outcome for t in report.trials] == ["hit", "hit", "miss", "false fire", "quiet"]
    (system, prompt), tools = sent[1]
    assert ("You are on call." in system, prompt, "Restart a service." in tools) == (
        True,
        "b",
        True,
    )
    assert not (tmp_path / "ran").exists()


@pytest.mark.embedding
def test_the_command_judges_skills_and_subagents_with_no_model(target, tmp_path):
    cases = tmp_path / "cases.yaml"
    cases.write_text(
        "- {prompt: Undo the last release, skill: rollback}\n"
        "- {prompt: Grep last night's log for errors, subagent: logs}\n"
        "- {prompt: Bake a cake, skill: none}\n",
        encoding="utf-8",
    )
    result = CliRunner().invoke(main, ["triggers", target, str(cases), "--json"])
    assert result.exit_code == 0
    assert list(json.loads(result.stdout)["skills"]) == ["rollback", "subagent:logs"]


def test_a_wrong_target_is_explained(target):
    with pytest.raises(TripDeskError, match="Did you mean 'subagent:logs'"):
        run_triggers(target, {"a": "subagent:log"}, "practice")
    with pytest.raises(TripDeskError, match="give a `build` function"):
        run_triggers({"rollback": "Roll back."}, {"a": "subagent:logs"}, "practice")


def test_a_case_for_a_skill_that_does_not_load_is_not_taken_for_a_typo(target, tmp_path):
    (tmp_path / "agent.py").write_text(AGENT.replace("Roll back a", "Roll back: a"), "utf-8")
    with pytest.raises(TripDeskError, match=r"Its SKILL\.md is there"):
        run_triggers(target, {"Undo it": "rollback"}, ScriptedModel([]))
