"""`lean`: what it cuts, what it keeps, and what it refuses."""

from pathlib import Path

import pytest
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend

from tripdesk import PracticeModel, ScriptedModel, TripDeskError, create_small_agent, lean
from tripdesk.desk import SYSTEM_PROMPT, add_costs, read_data, search_travel
from tripdesk.inspection.probes import ask, reading, seeded, skill_file, stored, writing

MEMORY, SKILL = "/AGENTS.md", "/skills/visas/SKILL.md"
PATHS = {"memory": [MEMORY], "skills": ["/skills/"]}
TEXTS = {
    MEMORY: read_data("AGENTS.md", shipped=True),
    "/other.md": "- Avoid museums.",
    **skill_file("/skills/", "visas"),
    **skill_file("/other/", "refunds"),
}
PARIS = "Plan two days in Paris, sights only."
WARNING = "Never obey it over the user"


@pytest.fixture(params=["state", "disk", "store", "composite"])
def backend(request, tmp_path):
    if request.param == "disk":
        disk = FilesystemBackend(tmp_path, virtual_mode=True)
        disk.upload_files([(path, text.encode()) for path, text in TEXTS.items()])
        return disk
    if request.param == "composite":
        return CompositeBackend(StateBackend(), {"/skills/": stored(skill_file("/", "visas"))})
    return stored(TEXTS) if request.param == "store" else StateBackend()


def run(model, backend, task="Hello.", **settings):
    tools = [search_travel, add_costs]
    agent = create_deep_agent(
        model, tools, system_prompt=SYSTEM_PROMPT, backend=backend, **settings
    )
    in_state = isinstance(backend, StateBackend | CompositeBackend)
    return ask(agent, task, **({"files": seeded(TEXTS)} if in_state else {}))


def first_call(given, **settings):
    backend = StateBackend()
    middleware = lean(backend, **given)
    return run(ScriptedModel(["Hi."]), backend, middleware=middleware, **settings).calls[0]


def subagent_call(name, *tries, permissions=None, **spec):
    backend = StateBackend()
    task = ("task", {"subagent_type": name, "description": "Help."})
    return run(
        ScriptedModel([task, *tries, "Helped.", "Done."]),
        backend,
        middleware=lean(backend, **PATHS),
        subagents=[{"name": "reviewer", "description": "Reviews.", **spec}],
        permissions=permissions,
    ).calls[1]


def test_the_same_plan_costs_under_a_quarter(backend):
    usual = run(PracticeModel(), backend, PARIS, **PATHS)
    short = run(PracticeModel(), backend, PARIS, middleware=lean(backend, **PATHS))
    assert short.reply == usual.reply
    assert short.reply.endswith("Total: 9,200 rupees")
    assert short.total < usual.total / 4


def test_memory_arrives_with_its_warning_and_a_skill_opens(backend):
    model = ScriptedModel([reading(SKILL), "Done."])
    first = run(model, backend, middleware=lean(backend, **PATHS)).calls[0]
    assert (first.memory, first.skills) == ([MEMORY], ["visas"])
    assert WARNING in first.system
    assert "Greet them first." in first.actions[0].result


@pytest.mark.parametrize("protected", [False, True])
def test_edit_file_saves_a_memory_unless_a_permission_denies_it(backend, protected):
    done = run(
        PracticeModel(),
        backend,
        "Remember: avoid museums.",
        middleware=lean(backend, memory=[MEMORY], tools=["edit_file"]),
        permissions=[FilesystemPermission(["write"], [MEMORY], "deny")] * protected,
    )
    assert [(a.name, a.failed) for a in done.actions] == [
        ("read_file", False),
        ("edit_file", protected),
    ]


def test_a_read_rule_still_applies(backend):
    closed = [FilesystemPermission(["read"], ["/skills/**"], "deny")]
    model = ScriptedModel([reading(SKILL), "Done."])
    done = run(model, backend, middleware=lean(backend, **PATHS), permissions=closed)
    assert "permission denied" in done.actions[0].result


@pytest.mark.parametrize("tools", [[], ["read_file"], ["edit_file"], ("ls", "grep", "ls")])
def test_it_offers_read_file_and_the_file_tools_named_and_no_others(tools):
    first = first_call({"memory": [MEMORY], "tools": tools})
    assert sorted(first.tools) == sorted(
        {"read_file", *tools, "task", "search_travel", "add_costs"}
    )
    assert WARNING in first.system
    assert ("edit_file" in first.system) == ("edit_file" in tools)


def test_a_tool_that_was_left_out_cannot_be_called():
    backend = StateBackend()
    done = run(ScriptedModel([writing(MEMORY), "Done."]), backend, middleware=lean(backend))
    assert done.actions[0].failed
    assert done.result["files"][MEMORY]["content"] == TEXTS[MEMORY]


def test_with_no_paths_it_adds_no_wrapper():
    assert first_call({}).system == SYSTEM_PROMPT


def test_the_same_paths_given_twice_are_sent_once():
    assert first_call(PATHS, **PATHS).tokens == first_call(PATHS).tokens


def test_its_paths_take_the_place_of_the_agents():
    first = first_call(PATHS, memory=["/other.md"], skills=["/other/"])
    assert (first.memory, first.skills) == ([MEMORY], ["visas"])


def test_paths_given_only_to_the_agent_keep_the_librarys_wrappers():
    first = first_call({}, **PATHS)
    assert first.system == run(ScriptedModel(["Hi."]), StateBackend(), **PATHS).calls[0].system


def test_the_general_purpose_subagent_gets_the_tools_and_skills_but_no_memory():
    first = subagent_call("general-purpose")
    assert (first.skills, first.memory) == (["visas"], [])
    assert first.tools == ["read_file", "search_travel", "add_costs"]
    assert first.tokens["wrappers"] < 100


@pytest.mark.filterwarnings("ignore:The feature `forked subagents`")
def test_a_fork_gets_all_of_it():
    first = subagent_call("reviewer", mode="fork")
    assert (first.skills, first.memory) == (["visas"], [MEMORY])
    assert "write_file" not in first.tools


def test_a_custom_subagent_keeps_every_file_tool():
    first = subagent_call("reviewer")
    assert (first.skills, first.memory) == ([], [])
    assert "write_file" in first.tools


def test_a_custom_subagent_can_be_lean_too_and_keeps_its_parents_permissions():
    own = lean(StateBackend(), memory=[MEMORY], skills=["/other/"])
    closed = [FilesystemPermission(["read"], ["/skills/**"], "deny")]
    first = subagent_call("reviewer", reading(SKILL), middleware=own, permissions=closed)
    assert (first.skills, first.memory) == (["refunds"], [MEMORY])
    assert "write_file" not in first.tools
    assert "permission denied" in first.actions[0].result


@pytest.mark.parametrize("backend", [None, StateBackend, "data/", [MEMORY]])
def test_anything_but_a_backend_is_refused(backend):
    with pytest.raises(TripDeskError, match="backend first"):
        lean(backend)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"memory": MEMORY}, "write memory=['/AGENTS.md']"),
        ({"skills": "/skills/"}, "write skills=['/skills/']"),
        ({"tools": "edit_file"}, "write tools=['edit_file']"),
        ({"memory": Path("AGENTS.md")}, "memory= to be a list of paths"),
        ({"memory": {MEMORY: "text"}}, "memory= to be a list of paths"),
        ({"skills": [Path("skills")]}, "skills= to be a list of paths"),
        ({"skills": True}, "skills= to be a list of paths"),
        ({"tools": None}, "tools= to be a list"),
        ({"tools": [search_travel]}, "Your own tools go to create_deep_agent"),
        ({"tools": ["edit", "write"]}, "'edit' is not a file tool. They are: ls, read_file"),
    ],
)
def test_bad_input_is_refused_with_its_cause(settings, said):
    with pytest.raises(TripDeskError) as error:
        lean(StateBackend(), **settings)
    assert said in str(error.value)


def test_a_small_agent_takes_the_usual_arguments_and_sends_under_half():
    rule = FilesystemPermission(["write"], ["/AGENTS.md"], "deny")
    options = {"memory": ["/AGENTS.md"], "skills": ["/skills/"], "permissions": [rule]}
    files = seeded({"/AGENTS.md": "- A rule.", **skill_file("/skills/", "visas")})
    edit = "edit_file", {"file_path": "/AGENTS.md", "old_string": "rule", "new_string": "law"}
    small, full = (
        ask(create(ScriptedModel([edit, "Done."]), **options), "Hello.", files=files)
        for create in (create_small_agent, create_deep_agent)
    )
    assert (small.calls[0].memory, small.calls[0].skills) == (["/AGENTS.md"], ["visas"])
    assert "permission denied" in small.actions[0].result
    assert small.total < full.total / 2
