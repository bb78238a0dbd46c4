"""What 10_capstone says of deepagents. If one fails, revise that lesson and its quiz."""

import pytest
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import FilesystemBackend

from tripdesk import ScriptedModel
from tripdesk.inspection.probes import ask, seeded

RULES = {"/AGENTS.md": "Never edit this file."}
DELEGATE = ("task", {"description": "Go.", "subagent_type": "auditor"})
AUDITOR = {"name": "auditor", "description": "Audits.", "system_prompt": "The checklist."}


def deny(operation, path):
    return FilesystemPermission([operation], [path], mode="deny")


def writes(path, *first, **settings):
    turns = [*first, ("write_file", {"file_path": path, "content": "New."}), "Done.", "Done."]
    agent = create_deep_agent(ScriptedModel(turns), memory=["/AGENTS.md"], **settings)
    files = ask(agent, "Go.", files=seeded(RULES)).result["files"]
    return path in files and files[path]["content"] == "New."


def test_memory_is_writable_unless_the_first_matching_rule_denies_it():
    allow, lock = FilesystemPermission(["write"], ["/**"]), deny("write", "/AGENTS.md")
    assert writes("/AGENTS.md")
    assert writes("/AGENTS.md", permissions=[allow, lock])
    assert not writes("/AGENTS.md", permissions=[lock, allow])


@pytest.mark.parametrize(("pattern", "written"), [("/skills/*", True), ("/skills/**", False)])
def test_one_star_does_not_cross_a_slash(pattern, written):
    assert writes("/skills/a/SKILL.md", permissions=[deny("write", pattern)]) is written


@pytest.mark.parametrize("own", [{}, {"permissions": [deny("read", "/drafts/**")]}])
def test_a_subagents_own_permissions_replace_its_parents(own):
    settings = {"permissions": [deny("write", "/**")], "subagents": [AUDITOR | {"tools": []} | own]}
    assert writes("/AGENTS.md", DELEGATE, **settings) is bool(own)


def test_a_subagent_ignores_a_memory_key_and_its_prompt_is_sent_only_to_it():
    model = ScriptedModel([DELEGATE, "Done.", "Done."])
    agent = create_deep_agent(model, subagents=[AUDITOR | {"memory": ["/AGENTS.md"]}])
    main, auditor, _ = ask(agent, "Go.", files=seeded(RULES)).calls
    assert "The checklist." in auditor.system
    assert RULES["/AGENTS.md"] not in auditor.system
    assert "The checklist." not in main.system + main.part("tool schemas")


def test_a_backend_on_the_projects_folder_lets_the_agent_read_its_key(tmp_path):
    (tmp_path / ".env").write_text("KEY=made-up", encoding="utf-8")
    model = ScriptedModel([("read_file", {"file_path": "/.env"}), "Done."])
    agent = create_deep_agent(model, backend=FilesystemBackend(tmp_path, virtual_mode=True))
    assert "KEY=made-up" in ask(agent, "Go.").actions[0].result
