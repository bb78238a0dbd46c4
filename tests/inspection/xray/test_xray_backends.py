"""The notes ask the agent's real backend where a path went, and what it holds now."""

import asyncio
import os
from pathlib import Path

import pytest
from deepagents import create_deep_agent
from deepagents.backends import (
    CompositeBackend,
    FilesystemBackend,
    LocalShellBackend,
    StateBackend,
    StoreBackend,
)
from deepagents.backends.protocol import BackendProtocol
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.base.batch import AsyncBatchedBaseStore
from langgraph.store.memory import InMemoryStore

from tripdesk import ScriptedModel, axray, xray
from tripdesk.inspection.probes import reading, seeded, skill_file, stored, writing

pytestmark = pytest.mark.ci  # The lessons use few of these backends.

VISAS = skill_file("/skills/", "visas")
THREAD = {"configurable": {"thread_id": "1"}}


def put(texts, root="app"):
    for path, text in texts.items():
        file = Path(root, path.lstrip("/"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put({"/AGENTS.md": "Rule.", **VISAS})
    put(skill_file("/", "rail"), "shared")


def said(run):
    return [f"{note.title} {note.advice}" for note in run.notes]


def notes(backend, turns=(), files=None, **settings):
    agent = create_deep_agent(ScriptedModel([*turns, "Done."]), backend=backend, **settings)
    inputs = {"messages": "Hello"} | ({"files": seeded(files)} if files else {})
    try:
        return said(xray(agent, inputs, context={"user": "ana"}))
    except ValueError as error:
        return said(error.xray)


def shelf(texts, namespace=("ana",)):
    """Settings for a store under `/me/`, whose namespace is known only while the agent runs."""
    store = InMemoryStore()
    for key, file in seeded(texts).items():
        store.put(namespace, key, dict(file))
    mine = StoreBackend(namespace=lambda runtime: (runtime.context["user"],))
    return {"backend": CompositeBackend(StateBackend(), {"/me/": mine}), "store": store}


def disk(root="app", **options):
    return {"backend": FilesystemBackend(root, **options)}


class Remote(BackendProtocol):
    """A backend of a kind that the X-ray does not know."""

    def __init__(self, texts):
        self.inner = stored(texts)

    def ls(self, path):
        return self.inner.ls(path)

    def download_files(self, paths):
        return self.inner.download_files(paths)


CARD, MINE = {"memory": ["/me/card.md"]}, {"skills": ["/me/"]}
CASES = {
    "so write `/AGENTS.md`": lambda: disk() | {"memory": [str(Path("app/AGENTS.md").resolve())]},
    "so write `/skills`": lambda: disk() | {"skills": ["app/skills"]},
    "`./shared`, outside `root_dir`": lambda: disk() | {"skills": ["/shared/"]},
    "may not lead out of `root_dir`": lambda: disk() | {"skills": ["../shared"]},
    "`/skills` is a folder": lambda: disk() | {"memory": ["/skills"]},
    "The backend has `/app/AGENTS.md`": lambda: disk(".") | {"memory": ["/AGENTS.md"]},
    "give its full path": lambda: disk(virtual_mode=False) | {"memory": ["/AGENTS.md"]},
    "looked at `./app/notes.txt`": lambda: disk() | {"memory": ["/notes.txt"]},
    "only a `StateBackend` reads": lambda: disk() | {"memory": ["/a"], "files": {"/a": "Rule."}},
    "Reading `/a` failed": lambda: disk() | {"turns": [reading("/a")], "files": {"/a": "Rule."}},
    "do not expand `~`": lambda: disk() | {"memory": ["~/no-such-file.md"]},
    "like `/a/b`. The backend has skills in `/skills/`": (
        lambda: {"backend": StateBackend(), "skills": ["C:\\desk\\skills"], "files": VISAS}
    ),
    "no key `/card.md` in the namespace `('ana',)`. `memory=`": lambda: shelf({}) | CARD,
    "store `/me/card.md` as `/card.md`": lambda: shelf({"/me/card.md": "Rule."}) | CARD,
    "store `/me/rail/SKILL.md` as `/rail/SKILL.md`": lambda: (
        shelf(skill_file("/me/", "rail")) | MINE
    ),
    "The backend has `card.md`": lambda: shelf({"card.md": "Rule."}) | CARD,
    "`('bo',)` has it": lambda: shelf({"/card.md": "Rule."}, ("bo",)) | CARD,
    "`('team',)` has it": lambda: shelf(skill_file("/", "rail"), ("team",)) | MINE,
    "takes the route `/me/` only": lambda: shelf({"/card.md": "A."}) | {"memory": ["me/card.md"]},
    "The backend has `/me/card.md`": lambda: shelf({"/card.md": "A."}) | {"memory": ["/card.md"]},
    "the route `/skills/` sends this path elsewhere": lambda: {
        "backend": CompositeBackend(FilesystemBackend("app"), {"/skills/": stored({})}),
        "skills": ["/skills/"],
    },
    "`/a/` and `/b/` share the namespace": lambda: {
        "backend": CompositeBackend(StateBackend(), dict.fromkeys(["/a/", "/b/"], stored({})))
    },
    "has `/docs/AGENTS.md`": lambda: {
        "backend": Remote({"/docs/AGENTS.md": "Rule."}),
        "memory": ["/AGENTS.md"],
    },
}


@pytest.mark.parametrize("cause", CASES)
def test_the_note_says_where_the_path_went(cause):
    (note,) = notes(**CASES[cause]())
    assert cause in note
    assert ("prefix" in note) == cause.startswith("store `")


def test_a_subagent_gets_the_same_answer_from_its_backend():
    helper = {"name": "rail", "description": "Trains.", "system_prompt": "Go.", **MINE}
    turns = [("task", {"subagent_type": "rail", "description": "Go."}), "Done."]
    (note,) = notes(**shelf(skill_file("/me/", "rail")), turns=turns, subagents=[helper])
    assert "no skills for `rail`" in note and "as `/rail/SKILL.md`" in note


@pytest.mark.skipif(os.name == "nt", reason="The command is for a POSIX shell.")
@pytest.mark.parametrize("path", ["/skills/visas/fees.txt", "fees.txt"])
def test_a_command_with_a_path_that_only_the_file_tools_know(path):
    put({"/skills/visas/fees.txt": "Fees."})
    turns = [reading(*VISAS), ("execute", {"command": f"read line < {path}"})]
    (note,) = notes(LocalShellBackend("app"), turns, skills=["/skills/"])
    assert "the file is `./app/skills/visas/fees.txt`" in note


def test_an_async_store_can_be_asked():
    settings = shelf({"/me/card.md": "Rule."}) | CARD
    held = settings.pop("store")

    class AsyncStore(AsyncBatchedBaseStore):
        async def abatch(self, operations):
            return held.batch(operations)

    async def run():
        agent = create_deep_agent(ScriptedModel(["Done."]), store=AsyncStore(), **settings)
        return await axray(agent, {"messages": "Hello"}, context={"user": "ana"})

    assert "route's prefix" in said(asyncio.run(run()))[0]


def second_turn(change, turns=(), backend=None, **inputs):
    agent = create_deep_agent(
        ScriptedModel(["One.", *turns, "Two."]),
        backend=backend or FilesystemBackend("app"),
        memory=["/AGENTS.md"],
        skills=["/skills/"],
        checkpointer=InMemorySaver(),
    )
    agent.invoke({"messages": "Hello"}, THREAD)
    change()
    return asyncio.run(axray(agent, {"messages": "Again", **inputs}, THREAD))


PATH, TEXT = next(iter(VISAS.items()))
CHANGES = {
    "`/AGENTS.md` has changed": lambda: put({"/AGENTS.md": "Another rule."}),
    "Memory is read once a thread": lambda: Path("app/AGENTS.md").unlink(),
    "(new: `rail`)": lambda: put(skill_file("/skills/", "rail")),
    "(changed: `visas`)": lambda: put({PATH: TEXT.replace("visas.\n", "visas.\n  And forms.\n")}),
    "(gone: `visas`)": lambda: Path("app", PATH[1:]).unlink(),
}


@pytest.mark.parametrize("cause", CHANGES)
def test_a_thread_that_is_out_of_date(cause):
    (note,) = said(second_turn(CHANGES[cause]))
    assert cause in note


def test_a_thread_is_not_out_of_date_for_what_it_would_not_hold():
    harmless = {PATH: TEXT + "A new step.", "/skills/broken/SKILL.md": "No frontmatter."}
    assert not second_turn(lambda: put(harmless)).notes
    assert not second_turn(lambda: None, [writing("/AGENTS.md")]).notes
    assert not second_turn(CHANGES["(new: `rail`)"], skills_metadata=None).notes


def test_files_seeded_on_a_later_turn():
    files = seeded({"/AGENTS.md": "Rule.", **VISAS})
    run = second_turn(lambda: None, backend=StateBackend(), files=files)
    assert [note.code for note in run.notes] == ["stale_memory", "stale_skills"]


def test_a_backend_that_cannot_be_asked_does_not_spoil_the_run():
    backend = Remote({"/AGENTS.md": "Rule.", **VISAS})
    run = second_turn(lambda: setattr(backend, "inner", None), backend=backend)
    assert run.reply == "Two." and [note.code for note in run.notes] == ["not_checked"]
