import pytest
from deepagents import (
    FilesystemMiddleware,
    FilesystemPermission,
    MemoryMiddleware,
    create_deep_agent,
)
from deepagents.backends import FilesystemBackend, StateBackend
from langchain.agents.middleware import SummarizationMiddleware, wrap_model_call
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from tripdesk import ScriptedModel, lean, xray
from tripdesk.desk import add_costs
from tripdesk.inspection.probes import seeded

PATH = "/skills/visas/SKILL.md"
SKILL = "---\nname: visas\ndescription: Visa forms.\n---\nBody.\n"
FILES = {"/AGENTS.md": "Rule.", PATH: SKILL}
READ = ("read_file", {"file_path": PATH})
DELEGATE = [("task", {"subagent_type": "checker", "description": "Go."}), "Checked."]
CHECKER = {"name": "checker", "description": "Checks.", "system_prompt": "Check."}
DENY = FilesystemPermission(operations=["read"], paths=["/skills/**"], mode="deny")


def notes(turns=(), files=FILES, inputs=None, **settings):
    agent = create_deep_agent(ScriptedModel([*turns, "Done."]), **settings)
    run = xray(agent, {"messages": "Hello", "files": seeded(files), **(inputs or {})})
    return [f"{note.code}: {note.title} {note.advice}" for note in run.notes]


@pytest.fixture
def disk(tmp_path, monkeypatch):
    for path, text in FILES.items():
        (tmp_path / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path[1:]).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return FilesystemBackend(tmp_path, virtual_mode=True)


@wrap_model_call
def hide_tools(request, handler):
    return handler(request.override(tools=[]))


def read(path):
    return "read_file", {"file_path": path}


def opening(body, *then):
    """Settings for a run that opens a skill with this body."""
    files = {PATH: SKILL + body, "/skills/visas/docs/fees.md": "Fees."}
    return {**SKILLS, "turns": [READ, *then], "files": files}


SKILLS, MEMORY = {"skills": ["/skills/"]}, {"memory": ["/AGENTS.md"]}
RULES = "Quote every price in rupees, and end each plan with its total."
MISTAKES = {
    "No such file was seeded": {**MEMORY, "files": {}},
    "You seeded `AGENTS.md`": {**MEMORY, "files": {"AGENTS.md": "Rule."}},
    "You seeded `/agents.md`": {**MEMORY, "files": {"/agents.md": "Rule."}},
    "`/other.md` is not in the request": {"memory": ["/AGENTS.md", "/other.md"]},
    "only HTML comments": {**MEMORY, "files": {"/AGENTS.md": "<!-- Rule. -->"}},
    "`memory` is a string": {"memory": "/AGENTS.md"},
    'Write `["/skills/"]`': {"skills": "/skills/"},
    "is too deep": {"skills": ["/"]},
    "Nothing under it was seeded": {**SKILLS, "files": {}},
    "`/team/` lists no skills": {"skills": ["/skills/", "/team/"]},
    "You seeded `skills/visas/SKILL.md`": {**SKILLS, "files": {PATH[1:]: SKILL}},
    "`doctor` says why": {**SKILLS, "files": {PATH: "No frontmatter."}},
    "reading it was denied": {**SKILLS, "turns": [READ], "permissions": [DENY]},
    "00 of 1505": {**SKILLS, "turns": [READ], "files": {PATH: SKILL + "Go.\n" * 1500}},
    "Is it `visas`?": {**SKILLS, "inputs": {"pinned_skills": ["visa"]}},
    "A `memory` key in its spec is ignored": {"turns": DELEGATE, "subagents": [CHECKER | MEMORY]},
    "names `AGENTS.md`, which it was not sent": {
        **MEMORY,
        "turns": DELEGATE,
        "subagents": [CHECKER | {"system_prompt": "Check against AGENTS.md."}],
    },
    "a skill that it does not list: `visas`": {
        **SKILLS,
        "turns": DELEGATE,
        "subagents": [CHECKER | {"system_prompt": "Follow the `visas` skill."}],
    },
    "`visas` as a tool": {**SKILLS, "turns": [("visas", {})]},
    "`Visas` as a subagent": {
        **SKILLS,
        "turns": [("task", {"subagent_type": "Visas", "description": "Go."})],
    },
    "the subagent `checker` as a tool": {"turns": [("checker", {})], "subagents": [CHECKER]},
    "The nearest is `read_file`": {"turns": [("readfile", {})]},
    "It is named in the system prompt": {"system_prompt": "Use book.", "turns": [("book", {})]},
    "`TodoListMiddleware()`": {**MEMORY, "files": {"/AGENTS.md": "Start with write_todos."}},
    "`get_fare` is named in the system prompt": {"system_prompt": "Use the get_fare tool."},
    "`add_costs` is named in the system prompt, but is not among the tools for `checker`": {
        "tools": [add_costs],
        "turns": DELEGATE,
        "subagents": [CHECKER | {"tools": [], "system_prompt": "Add it up with add_costs."}],
    },
    "says to run `scripts/fees.py`": opening("Run `python scripts/fees.py`."),
    "Only a sandbox backend": opening("Run scripts/fees.py.", ("execute", {"command": "fees.py"})),
    "The file is `/skills/visas/docs/fees.md`": opening("See docs/fees.md.", read("docs/fees.md")),
    "The backend has `/skills/visas/docs/fees.md`": opening("Go.", read("/skills/visas/fees.md")),
    "with `$ARGUMENTS` as typed": opening("Apply for $ARGUMENTS."),
    "middleware leaves it out": {**SKILLS, "middleware": [hide_tools]},
    "name it in `tools=` there": {
        "system_prompt": "Save it with write_file.",
        "middleware": lean(StateBackend()),
    },
    "`ls` ran": {
        **SKILLS,
        "turns": [READ, ("ls", {"path": "/"})],
        "files": {PATH: SKILL.replace("---\nBody", "allowed-tools: grep\n---\nBody")},
    },
    "`/AGENTS.md` twice": {**MEMORY, "system_prompt": RULES, "files": {"/AGENTS.md": RULES}},
    "It is in `/a.md` too": {
        "memory": ["/a.md", "/b.md"],
        "files": {"/a.md": RULES, "/b.md": RULES},
    },
    "`/x.md` is not in the request for `checker`": {
        **MEMORY,
        "turns": DELEGATE,
        "subagents": [
            CHECKER | {"middleware": [MemoryMiddleware(backend=StateBackend(), sources=["/x.md"])]}
        ],
    },
    "lists no skills for `checker`": {
        "turns": DELEGATE,
        "subagents": [CHECKER | {"skills": ["/none/"]}],
    },
}


@pytest.mark.parametrize("said", MISTAKES)
def test_each_mistake_gets_one_note_that_names_its_cause(said):
    (note,) = notes(**MISTAKES[said])
    assert said in note


def test_a_sound_agent_gets_no_note():
    shared = MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md"])
    rest = ("read_file", {"file_path": PATH, "offset": 100})
    assert not notes(
        [READ, rest, *DELEGATE],
        FILES | {PATH: SKILL + "Go.\n" * 150, "/base/visas/SKILL.md": SKILL},
        {"pinned_skills": ["visas"]},
        skills=["/base/", "/skills"],
        subagents=[CHECKER | {"middleware": [shared]}],
        **MEMORY,
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"system_prompt": "Never call write_todos. Search with `grep`, and set `max_price`."},
        {"turns": [read("/a-guess.md")]},
        opening("Do not run scripts/old.py."),
        {**SKILLS, "turns": DELEGATE, "subagents": [CHECKER | {"system_prompt": "Check visas."}]},
        {
            "system_prompt": "The checker has the add_costs tool.",
            "subagents": [CHECKER | {"tools": [add_costs]}],
        },
    ],
)
def test_what_only_looks_like_a_mistake_gets_no_note(settings):
    assert notes(**settings) == []


def test_what_a_subagent_lacks_is_a_fact_and_no_note():
    model = ScriptedModel([*DELEGATE, "Done."])
    agent = create_deep_agent(model, subagents=[CHECKER], **MEMORY, **SKILLS)
    run = xray(agent, {"messages": "Hello", "files": seeded(FILES)})
    assert run.notes == []
    assert "tools; no memory and no skills" in repr(run)


def test_bare_text_in_files_is_named_though_the_run_raises():
    with pytest.raises(TypeError) as raised:
        xray(create_deep_agent(ScriptedModel([]), **MEMORY), {"messages": "Hi", "files": FILES})
    assert [note.code for note in raised.value.xray.notes] == ["bare_string"]


def test_files_on_disk_with_the_default_backend(disk):
    found = notes(files={}, memory=["AGENTS.md"], skills=["./skills/"])
    assert len(found) == 2 and all("It is on your disk" in note for note in found)
    assert not notes([READ], files={}, backend=disk, memory=["AGENTS.md"], skills=["./skills/"])


def test_a_skills_own_folder_loads_and_gets_no_note(disk):
    assert notes(skills=["/skills/visas/"]) == []


def test_file_tools_on_another_backend(disk):
    found = notes([READ], {}, backend=disk, middleware=[FilesystemMiddleware()], **SKILLS)
    assert "same `backend`" in found[0]


def test_an_empty_source_beside_a_sound_one(disk, tmp_path):
    (tmp_path / "empty").mkdir()
    typo, empty = notes(files={}, backend=disk, skills=["/skils/", "/skills/", "/empty/"])
    assert "`/skils/` lists no skills. The backend looked at `./skils`" in typo
    assert "`/empty/` lists no skills" in empty


def test_a_summary_is_not_taken_for_the_agents_first_call():
    summary = SummarizationMiddleware(
        ScriptedModel(["In short."]), trigger=("messages", 3), keep=("messages", 1)
    )
    talk = {"messages": [("user", "A"), ("ai", "B"), ("user", "C")], "pinned_skills": ["visa"]}
    (note,) = notes(inputs=talk, middleware=[summary], **MEMORY, **SKILLS)
    assert "Is it `visas`?" in note


def test_a_run_that_resumes_inside_a_subagent_gets_no_false_note():
    agent = create_deep_agent(
        ScriptedModel([DELEGATE[0], READ, "Checked.", "Done."]),
        subagents=[CHECKER | {"interrupt_on": {"read_file": True}}],
        checkpointer=InMemorySaver(),
        **MEMORY,
        **SKILLS,
    )
    thread = {"configurable": {"thread_id": "1"}}
    assert "paused" in xray(agent, {"messages": "Hello", "files": seeded(FILES)}, thread).stopped
    run = xray(agent, Command(resume={"decisions": [{"type": "approve"}]}), thread)
    assert run.reply == "Done." and not run.notes


def test_a_fake_model_that_drops_its_tools_is_not_blamed_on_middleware():
    class Fake(GenericFakeChatModel):
        def bind_tools(self, tools, **kwargs):
            return self

    look = AIMessage("", tool_calls=[{"name": "ls", "args": {"path": "/"}, "id": "1"}])
    agent = create_deep_agent(Fake(messages=iter([look, "Done."])), skills=["/skills/"])
    (note,) = xray(agent, {"messages": "Hello", "files": seeded(FILES)}).notes
    assert "`bind_tools`" in note.advice
