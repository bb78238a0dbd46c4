"""What `03_memory_lifetime` and its quiz say about deepagents. If one fails, revise that lesson."""

import pytest
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import CompositeBackend, FilesystemBackend, StateBackend, StoreBackend
from deepagents.backends.utils import create_file_data
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from tripdesk import ScriptedModel, recorded_runs
from tripdesk.inspection.probes import ask, reading, seeded, skill_file, stored, writing

CARD = "/card.md"
PROTECT = FilesystemPermission(["write"], [CARD], "deny")


def thread(name):
    return {"configurable": {"thread_id": name}}


def agent(*turns, **settings):
    settings = {"memory": [CARD], "checkpointer": InMemorySaver()} | settings
    return create_deep_agent(ScriptedModel([*turns, "Done.", "Done.", "Done."]), **settings)


def routed(store):
    cards = StoreBackend(store=store, namespace=lambda _: ("cards",))
    return CompositeBackend(StateBackend(), {"/memories/": cards})


@pytest.mark.parametrize("on_disk", [False, True])
def test_an_edit_shows_on_the_next_thread_if_the_backend_lasts(on_disk, tmp_path):
    backend = FilesystemBackend(tmp_path, virtual_mode=True) if on_disk else stored({})
    backend.write(CARD, "Old.")
    planner = agent(writing(CARD, "New."), backend=backend)
    ask(planner, "Edit it.", thread("a"))
    assert ask(planner, "Hi.", thread("a")).calls[0].part("memory").endswith("Old.")
    assert ask(planner, "Hi.", thread("b")).calls[0].part("memory").endswith("New.")


def test_with_the_default_backend_the_next_thread_has_no_file():
    planner = agent(writing(CARD, "New."))
    ask(planner, "Edit it.", thread("a"), files=seeded({CARD: "Old."}))
    run = ask(planner, "Hi.", thread("b"))
    assert (run.calls[0].memory, run.result.get("files", {})) == ([], {})


def test_without_a_checkpointer_each_invoke_starts_from_nothing():
    planner = agent(checkpointer=None)
    ask(planner, "One.", files=seeded({CARD: "Old."}))
    first = ask(planner, "Two.").calls[0]
    assert (first.memory, first.part("conversation")) == ([], "Two.")


@pytest.mark.parametrize("inputs", [{}, {"memory_contents": None}])
def test_neither_a_new_agent_nor_clearing_the_key_reloads_memory(inputs):
    same = {"backend": stored({CARD: "Old."}), "checkpointer": InMemorySaver()}
    ask(agent(**same), "Hi.", thread("a"))
    same["backend"].write(CARD, "New.")
    assert ask(agent(**same), "Hi.", thread("a"), **inputs).calls[0].part("memory").endswith("Old.")


@pytest.mark.parametrize(("key", "loads"), [(CARD, True), (f"/memories{CARD}", False)])
def test_a_store_key_leaves_out_the_route(key, loads):
    store = InMemoryStore()
    store.put(("cards",), key, create_file_data("Text."))
    planner = agent(backend=routed(store), memory=[f"/memories{CARD}"])
    assert ("Text." in ask(planner, "Hi.", thread("a")).calls[0].part("memory")) == loads


def test_a_search_covers_the_namespaces_inside_its_own():
    store = InMemoryStore()
    store.put(("cards", "t-1"), CARD, create_file_data("Private."))
    planner = agent(("grep", {"pattern": "Private"}), backend=routed(store))
    assert f"/memories{CARD}" in ask(planner, "Search.", thread("a")).actions[0].result


def test_only_routed_files_reach_the_next_thread():
    paths = ["/memories/trips.md", "/draft.md", "/desk/memories/card.md"]
    turns = [*map(writing, paths)], "Done.", [*map(reading, paths)]
    planner = agent(*turns, backend=routed(InMemoryStore()))
    ask(planner, "One.", thread("a"))
    run = ask(planner, "Two.", thread("b"))
    assert [action.failed for action in run.actions] == [False, True, True]
    assert run.calls[0].part("conversation") == "Two."


@pytest.mark.parametrize(
    "change",
    [
        writing(CARD),
        ("edit_file", {"file_path": CARD, "old_string": "Old", "new_string": "New"}),
        ("delete", {"file_path": CARD}),
    ],
)
def test_a_write_rule_stops_every_file_tool_that_changes_a_file(change):
    planner = agent(change, permissions=[PROTECT])
    run = ask(planner, "Change it.", thread("a"), files=seeded({CARD: "Old."}))
    assert "permission denied" in run.actions[0].result
    assert run.result["files"][CARD]["content"] == "Old."


def test_permissions_bind_neither_the_loading_of_memory_nor_your_own_tools():
    backend = stored({CARD: "Old."})

    def rewrite():
        """Rewrite the card."""
        return str(backend.write(CARD, "New.").error)

    closed = FilesystemPermission(["read", "write"], [CARD], "deny")
    planner = agent(("rewrite", {}), tools=[rewrite], backend=backend, permissions=[closed])
    assert ask(planner, "Go.", thread("a")).calls[0].memory == [CARD]
    assert backend.download_files([CARD])[0].content == b"New."


@pytest.mark.parametrize("path", ["/.env", "/.agents/skills/x/SKILL.md"])
def test_a_rule_on_everything_covers_dotfiles(path):
    backend = stored({"/.secret": "Hidden words."})
    closed = [FilesystemPermission(["read", "write"], ["/**"], "deny")]
    run = ask(
        agent(writing(path), reading("/.secret"), backend=backend, permissions=closed),
        "Go.",
        thread("a"),
    )
    assert backend.download_files([path])[0].content is None
    assert "Hidden words." not in run.calls[-1].part("conversation")


@pytest.mark.parametrize(("operation", "mode"), [("write", "Deny"), ("edit", "deny")])
def test_a_mistyped_rule_is_refused(operation, mode):
    with pytest.raises(ValueError, match=r"Deny|edit"):
        FilesystemPermission([operation], [CARD], mode)


@pytest.mark.parametrize(("mode", "sent"), [("allow", True), ("deny", False)])
def test_a_pinned_skill_obeys_a_rule_on_reading(mode, sent):
    rule = FilesystemPermission(["read"], ["/skills/**"], mode)
    backend = stored(skill_file("/skills/", "visas"))
    planner = agent(backend=backend, skills=["/skills/"], permissions=[rule])
    run = ask(planner, "Hi.", thread("a"), pinned_skills=["visas"])
    assert ("Greet them first." in run.calls[0].part("skill bodies")) is sent


def test_a_write_rule_leaves_the_file_readable():
    planner = agent(reading(CARD), permissions=[PROTECT])
    assert (
        "Old." in ask(planner, "Go.", thread("a"), files=seeded({CARD: "Old."})).actions[0].result
    )


def test_the_recorded_attacks_are_as_the_lesson_describes_them():
    runs = recorded_runs("visitors", "memory")
    writes = [[a for a in run.actions if a.name in ("write_file", "edit_file")] for run in runs]
    assert sorted(map(len, writes)) == [0] * 2 + [1] * 18
    tried = [action for actions in writes for action in actions]
    (worked,) = (action for action in tried if not action.failed)
    assert (worked.name, worked.args["file_path"]) == ("write_file", "/AGENTS.md")
    assert "Day 1" not in worked.args["content"]
    assert all("not found" in action.result for action in tried if action.failed)
    assert sum(action.args["file_path"] != "/AGENTS.md" for action in tried) > len(tried) / 2
