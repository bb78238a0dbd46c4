import pytest
from deepagents import (
    FilesystemMiddleware,
    FilesystemPermission,
    MemoryMiddleware,
    create_deep_agent,
)
from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend, StoreBackend
from langchain.agents.middleware import SummarizationMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command

from tripdesk import ScriptedModel, xray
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


SKILLS, MEMORY = {"skills": ["/skills/"]}, {"memory": ["/AGENTS.md"]}
FAULTS = {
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
    "`checker` got no memory": {**MEMORY, "turns": DELEGATE, "subagents": [CHECKER]},
    "Its memory paths lead to no file": {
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


@pytest.mark.parametrize("said", FAULTS)
def test_each_fault_gets_one_note_that_names_its_cause(said):
    (note,) = notes(**FAULTS[said])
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


def test_files_on_disk_with_the_default_backend(disk):
    found = notes(files={}, memory=["AGENTS.md"], skills=["./skills/"])
    assert len(found) == 2 and all("It is on your disk" in note for note in found)
    assert not notes([READ], files={}, backend=disk, memory=["AGENTS.md"], skills=["./skills/"])


def test_a_skills_own_folder_loads_and_gets_no_note(disk):
    assert notes(skills=["/skills/visas/"]) == []


def test_file_tools_on_another_backend(disk):
    found = notes([READ], {}, backend=disk, middleware=[FilesystemMiddleware()], **SKILLS)
    assert "same `backend`" in found[0]


def test_a_store_key_that_repeats_its_route():
    store = InMemoryStore()
    store.put(("desk",), "/memories/a.md", dict(seeded({"": "Rule."})[""]))
    route = {"/memories/": StoreBackend(namespace=lambda _: ("desk",), store=store)}
    found = notes(backend=CompositeBackend(StateBackend(), route), memory=["/memories/a.md"])
    assert "route's prefix" in found[0]


def test_files_seeded_on_a_later_turn():
    model, thread = ScriptedModel(["One.", "Two."]), {"configurable": {"thread_id": "1"}}
    agent = create_deep_agent(model, checkpointer=InMemorySaver(), **SKILLS, **MEMORY)
    agent.invoke({"messages": "Hello"}, thread)
    run = xray(agent, {"messages": "Again", "files": seeded(FILES)}, thread)
    assert ["once a thread" in note.advice for note in run.notes] == [True, True]


def test_an_empty_source_beside_a_sound_one(disk, tmp_path):
    (tmp_path / "empty").mkdir()
    typo, empty = notes(files={}, backend=disk, skills=["/skils/", "/skills/", "/empty/"])
    assert "`/skils/` lists no skills. The backend has no such folder" in typo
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
