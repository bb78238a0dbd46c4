"""What `08_subagents` and its quiz say about deepagents. If one fails, revise that lesson."""

import pytest
from deepagents import FilesystemPermission, create_deep_agent
from langchain.agents.middleware import wrap_tool_call

from tripdesk import ScriptedModel
from tripdesk.inspection.probes import ask, reading, seeded, skill_file, writing

pytestmark = pytest.mark.filterwarnings("ignore:The feature `forked subagents`")

FILES = {"/AGENTS.md": "- A rule.", **skill_file("/skills/", "ours"), **skill_file("/r/", "theirs")}
PROTECT = FilesystemPermission(["write"], ["/AGENTS.md"], "deny")
NO_PEEKING = FilesystemPermission(["read"], ["/skills/**"], "deny")


def delegate(*tries, to="reviewer", **spec):
    """A run in which a subagent makes these tool calls, and that subagent's first call."""
    task = ("task", {"subagent_type": to, "description": "Check it."})
    agent = create_deep_agent(
        ScriptedModel([task, *tries, "Checked.", "Done."]),
        memory=["/AGENTS.md"],
        skills=["/skills/"],
        permissions=[PROTECT],
        subagents=[{"name": "reviewer", "description": "Reviews.", **spec}],
    )
    run = ask(agent, "I use a wheelchair.", files=seeded(FILES))
    return run, run.calls[1]


@pytest.mark.parametrize(("to", "listed"), [("general-purpose", ["ours"]), ("reviewer", [])])
def test_a_subagent_gets_the_task_and_the_files_but_no_memory(to, listed):
    _, first = delegate(reading("/skills/ours/SKILL.md"), to=to)
    assert (first.skills, first.memory, first.part("conversation")) == (listed, [], "Check it.")
    assert "Greet them first." in first.actions[0].result


def test_a_memory_key_in_a_spec_is_ignored():
    _, first = delegate(memory=["/AGENTS.md"])
    assert "A rule" not in first.system


def test_a_spec_named_general_purpose_inherits_no_skills():
    _, first = delegate(to="general-purpose", name="general-purpose", system_prompt="Mine.")
    assert (first.system, first.skills) == ("Mine.", [])


def test_the_reply_and_the_files_come_back_and_the_skill_does_not():
    run, first = delegate(reading("/r/theirs/SKILL.md"), writing("/verdict.md"), skills=["/r/"])
    assert (first.skills, run.calls[-1].skills) == (["theirs"], ["ours"])
    assert run.actions[0].result == "Checked."
    assert "/verdict.md" in run.result["files"]
    assert not any("Greet" in message.text for message in run.calls[-1].messages)


@pytest.mark.parametrize(
    "search",
    [("grep", {"pattern": "Greet"}), ("glob", {"pattern": "**/*.md"}), ("ls", {"path": "/skills"})],
)
def test_a_read_rule_also_hides_a_file_from_searches(search):
    assert "ours" in delegate(search)[1].actions[0].result
    assert "ours" not in delegate(search, permissions=[NO_PEEKING])[1].actions[0].result


def test_one_star_in_a_rule_stops_at_a_slash():
    rule = FilesystemPermission(["read"], ["/skills/*"], "deny")
    assert not delegate(reading("/skills/ours/SKILL.md"), permissions=[rule])[1].actions[0].failed


@pytest.mark.parametrize(
    ("spec", "refused"),
    [
        ({"to": "general-purpose"}, True),
        ({}, True),
        ({"mode": "fork"}, True),
        ({"permissions": [NO_PEEKING]}, False),
        ({"permissions": []}, False),
        ({"mode": "fork", "permissions": [NO_PEEKING]}, False),
    ],
)
def test_a_subagent_has_its_own_permissions_or_else_its_parents(spec, refused):
    assert delegate(writing("/AGENTS.md"), **spec)[1].actions[0].failed == refused


def test_a_fork_gets_the_conversation_the_index_and_memory():
    with pytest.warns(Warning, match="beta"):
        _, first = delegate(mode="fork")
    assert (first.skills, first.memory) == (["ours"], ["/AGENTS.md"])
    assert "wheelchair" in first.part("conversation")


def test_a_forks_own_prompt_is_sent_with_the_task():
    fork = delegate(mode="fork", system_prompt="Be strict.")[1]
    assert "Be strict." in fork.part("conversation")
    assert "Be strict." not in fork.system


def test_a_skills_name_is_no_source():
    assert delegate(skills=["ours"])[1].skills == []


def test_a_fork_may_not_set_skills():
    with pytest.raises(ValueError, match="cannot set skills"):
        delegate(mode="fork", skills=["/r/"])


@pytest.mark.parametrize(
    ("to", "spec", "paid", "guarded"),
    [
        ("general-purpose", {}, True, False),
        ("reviewer", {}, True, False),
        ("reviewer", {"tools": []}, False, False),
        ("reviewer", {"mode": "fork"}, True, True),
        ("reviewer", {"mode": "fork", "tools": []}, False, True),
    ],
)
def test_tools_are_inherited_but_only_a_fork_inherits_middleware(to, spec, paid, guarded):
    seen = []

    def refund() -> str:
        """Pay a refund."""
        return "Paid."

    @wrap_tool_call
    def guard(request, handler):
        seen.append(request.tool_call["name"])
        return handler(request)

    task = ("task", {"subagent_type": to, "description": "Refund it."})
    agent = create_deep_agent(
        ScriptedModel([task, ("refund", {}), "Refunded.", "Done."]),
        [refund],
        middleware=[guard],
        subagents=[{"name": "reviewer", "description": "Reviews.", **spec}],
    )
    assert (ask(agent, "Refund it.").actions[1].result == "Paid.") == paid
    assert seen == (["task", "refund"] if guarded else ["task"])


def test_a_subagent_is_not_offered_a_shell_on_the_default_backend():
    assert "execute" not in delegate(tools=[])[1].tools


def test_a_fork_runs_its_own_middleware_too():
    seen = []

    @wrap_tool_call
    def own(request, handler):
        seen.append(request.tool_call["name"])
        return handler(request)

    delegate(reading("/AGENTS.md"), mode="fork", middleware=[own])
    assert seen == ["read_file"]
