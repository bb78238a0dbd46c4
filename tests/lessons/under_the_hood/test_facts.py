"""What `09_under_the_hood` and its quiz say about deepagents. If one fails, revise that lesson."""

from unittest.mock import patch

import pytest
from deepagents import FilesystemMiddleware, MemoryMiddleware, create_deep_agent
from deepagents.backends import FilesystemBackend, StateBackend
from deepagents.middleware import SkillsMiddleware
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call

from tripdesk import ScriptedModel, xray
from tripdesk.desk import add_costs
from tripdesk.inspection.probes import ask, reading, seeded, skill_file, stored

PATH = "/skills/sums/SKILL.md"
SKILL = skill_file("/skills/", "sums")


@wrap_model_call
def mine(request, handler):
    return handler(request)


def stack(*middleware):
    with patch("deepagents.graph.create_agent", wraps=create_agent) as handover:
        create_deep_agent(ScriptedModel([]), memory=["/a"], skills=["/s/"], middleware=middleware)
    return handover.call_args.kwargs["middleware"]


def test_yours_runs_after_the_core_and_before_skills_caching_and_memory():
    names = [middleware.name.removesuffix("Middleware") for middleware in stack(mine)]
    order = ["Filesystem", "SubAgent", "Summarization", "PatchToolCalls", "mine", "Skills"]
    order += ["AnthropicPromptCaching", "Memory", "UnsupportedContent"]
    assert [name for name in names if name in order] == order


def test_middleware_with_a_defaults_name_takes_its_place():
    memory = MemoryMiddleware(backend=StateBackend(), sources=["/b"])
    assert [m.name for m in stack(memory)] == [m.name for m in stack()]
    assert memory in stack(memory)


def test_a_replacements_paths_are_the_only_ones_loaded():
    backend = stored({"/a.md": "A.", "/b.md": "B."})
    memory = MemoryMiddleware(backend=backend, sources=["/b.md"])
    agent = create_deep_agent(
        ScriptedModel(["Hi."]), backend=backend, memory=["/a.md"], middleware=[memory]
    )
    assert ask(agent, "Hi.").calls[0].memory == ["/b.md"]


@pytest.mark.parametrize("told", [True, False])
def test_a_replacement_that_is_not_given_the_backend_cannot_find_a_listed_skill(told, tmp_path):
    disk = FilesystemBackend(tmp_path, virtual_mode=True)
    disk.write(PATH, SKILL[PATH])
    reader = FilesystemMiddleware(backend=disk if told else None, tools=["read_file"])
    model = ScriptedModel([reading(PATH), "Done."])
    run = ask(
        create_deep_agent(model, backend=disk, skills=["/skills/"], middleware=[reader]), "Go"
    )
    assert run.calls[0].skills == ["sums"]
    assert ("not found" in run.actions[0].result) != told


@pytest.mark.parametrize(
    ("field", "own_tools", "offered"),
    [
        ("metadata:\n  include_tools: add_costs", [], [False, True]),
        ("metadata:\n  include_tools: add_costs", [add_costs], [True, True]),
        ("allowed-tools: add_costs", [], [False, False]),
    ],
)
def test_only_include_tools_holds_a_tool_back_until_its_skill_is_read(field, own_tools, offered):
    skills = SkillsMiddleware(backend=StateBackend(), sources=["/skills/"], tools=[add_costs])
    agent = create_deep_agent(ScriptedModel([reading(PATH), "."]), own_tools, middleware=[skills])
    text = f"---\nname: sums\ndescription: Adds.\n{field}\n---\nAdd."
    run = ask(agent, "Add.", files=seeded({PATH: text}))
    assert ["add_costs" in call.tools for call in run.calls] == offered


def lines_read(**window):
    model = ScriptedModel([("read_file", {"file_path": "/long.md", **window}), "Done."])
    run = ask(create_deep_agent(model), "Read.", files=seeded({"/long.md": "step\n" * 1_200}))
    return run.actions[0].result.count("step")


def test_read_file_stops_after_a_thousand_lines():
    assert lines_read() == 1_000


def test_a_limit_of_a_thousand_reads_that_many_lines():
    assert lines_read(limit=1000) == 1_000


def test_the_list_has_an_entry_for_refusals():
    assert "ModelRefusalMiddleware" in [middleware.name for middleware in stack()]


def test_the_library_adds_eight_tools():
    assert len(ask(create_deep_agent(ScriptedModel(["Hi."])), "Hi.").calls[0].tools) == 8


def test_the_xray_does_not_call_a_tool_missing_that_its_skill_unlocks():
    skills = SkillsMiddleware(backend=StateBackend(), sources=["/skills/"], tools=[add_costs])
    model = ScriptedModel([("add_costs", {"amounts": [1]}), reading(PATH), "Done."])
    text = "---\nname: sums\ndescription: Adds.\nmetadata:\n  include_tools: add_costs\n---\nAdd."
    inputs = {"messages": "Add.", "files": seeded({PATH: text})}
    run = xray(create_deep_agent(model, middleware=[skills]), inputs, show=False)
    assert [note.code for note in run.notes] == ["tool_withheld"]
