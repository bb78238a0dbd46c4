"""A trip planner. To run it, give your request after `python agent.py`."""

import sys
import uuid
from pathlib import Path

from deepagents import FilesystemPermission, MemoryMiddleware, create_deep_agent
from deepagents.backends import CompositeBackend, StateBackend, StoreBackend
from deepagents.backends.utils import create_file_data
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from langgraph.store.sqlite import SqliteStore
from langgraph.types import Command
from tools import book_trip, convert_price

from tripdesk import get_model
from tripdesk.desk import PROTECT_TESTS, add_costs, run_tests, search_travel, shop_files

HERE = Path(__file__).parent


def build(model, store=None):
    if store is None:  # The audit and the tests get an empty store, not the real notes.
        store = InMemoryStore()
    if store.get(("desk",), "/notes.md") is None:
        store.put(("desk",), "/notes.md", create_file_data("# Desk notes\n"))
    notes = StoreBackend(namespace=lambda rt: ("desk",))

    rules = MemoryMiddleware(backend=StateBackend(), sources=["/AGENTS.md", "/review/AGENTS.md"])
    reviewer = {
        "name": "reviewer",
        "description": "Checks a finished plan before it goes to the traveller.",
        "system_prompt": "You review travel plans.",
        "middleware": [rules],
        "skills": ["/review/skills/"],
        "tools": [add_costs],
        "permissions": [FilesystemPermission(operations=["write"], paths=["/**"], mode="deny")],
    }
    ask_first = FilesystemPermission(operations=["write"], paths=["/memories/**"], mode="interrupt")
    return create_deep_agent(
        model,
        tools=[search_travel, add_costs, convert_price, run_tests, book_trip],
        system_prompt="You are a travel planner. Quote only catalog prices.",
        memory=["/AGENTS.md", "/memories/notes.md"],
        skills=["/skills/"],
        permissions=[PROTECT_TESTS, ask_first],
        interrupt_on={"book_trip": True},
        subagents=[reviewer],
        backend=CompositeBackend(default=StateBackend(), routes={"/memories/": notes}),
        store=store,
        checkpointer=InMemorySaver(),
    )


def seed():
    files = shop_files()
    for path in [HERE / "AGENTS.md", *HERE.glob("skills/**/*.md"), *HERE.glob("review/**/*.md")]:
        name = "/" + path.relative_to(HERE).as_posix()
        files[name] = create_file_data(path.read_text(encoding="utf-8"))
    return files


def decide(action):
    answer = input(f"Allow {action['name']} with {action['args']}? [y/n] ")
    return {"type": "approve" if answer.strip().lower() == "y" else "reject"}


if __name__ == "__main__":
    with SqliteStore.from_conn_string(str(HERE / "planner.db")) as store:
        agent = build(get_model(), store)
        thread = {"configurable": {"thread_id": str(uuid.uuid4())}}
        result = agent.invoke({"messages": sys.argv[1], "files": seed()}, thread)
        while pauses := result.get("__interrupt__"):
            # Subagents that work at the same time can each pause, so answer each pause by its id.
            answers = {
                pause.id: {"decisions": [decide(each) for each in pause.value["action_requests"]]}
                for pause in pauses
            }
            result = agent.invoke(Command(resume=answers), thread)
    print(result["messages"][-1].text)
