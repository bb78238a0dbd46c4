"""What 01_three_homes says of deepagents. If one fails, revise that lesson and its quiz."""

from deepagents import create_deep_agent

from tripdesk import ScriptedModel
from tripdesk.inspection.probes import ask, seeded

FILES = {
    "/AGENTS.md": "The house rule.",
    "/CLAUDE.md": "The other rule.",
    "/skills/visas/SKILL.md": "---\nname: visas\ndescription: About passports.\n---\nThe body.",
}


def systems(**settings):
    agent = create_deep_agent(ScriptedModel([("ls", {"path": "/"}), "Done."]), **settings)
    return [call.system for call in ask(agent, "Hello.", files=seeded(FILES)).calls]


def test_every_call_has_the_prompt_memory_and_index_but_no_body():
    first, second = systems(system_prompt="The role.", memory=["/AGENTS.md"], skills=["/skills/"])
    assert first == second
    for text in ("The role.", "The house rule.", "About passports.", "/skills/visas/SKILL.md"):
        assert text in first
    assert "The body." not in first


def test_no_memory_file_is_found_by_its_name():
    first, _ = systems()
    assert "The house rule." not in first
    assert "The other rule." not in first


def test_a_listed_nested_file_is_sent_for_any_task_and_a_missing_one_is_skipped():
    agent = create_deep_agent(ScriptedModel(["Done."]), memory=["/a/AGENTS.md", "/b/AGENTS.md"])
    run = ask(agent, "Hello.", files=seeded({"/b/AGENTS.md": "A rule."}))
    assert run.calls[0].memory == ["/b/AGENTS.md"]
