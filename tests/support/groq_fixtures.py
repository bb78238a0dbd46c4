"""What the tests of the hosted path share. Each runs in an empty course, on the stand-in."""

import pytest
from deepagents import create_deep_agent
from deepagents.backends import StateBackend
from deepagents.backends.utils import create_file_data

from groq_server import KEY, stand_in
from tripdesk import lean
from tripdesk.desk import (
    PROTECT_TESTS,
    SYSTEM_PROMPT,
    add_costs,
    read_data,
    read_folder,
    run_tests,
    search_travel,
    shop_files,
)
from tripdesk.models.hosted import groq, meter

TOTAL = "Total: 9,200 rupees"


@pytest.fixture
def server(monkeypatch, tmp_path):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "data" / "quizzes").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "notebooks")
    with stand_in() as server:

        async def async_sleep(seconds):
            server.sleep(seconds)

        monkeypatch.delenv("TRIPDESK_MODEL")
        monkeypatch.setenv("GROQ_API_BASE", server.url)
        monkeypatch.setenv("GROQ_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(groq, "sleep", server.sleep)
        monkeypatch.setattr(groq, "async_sleep", async_sleep)
        monkeypatch.setattr(meter, "this_process", [])
        yield server


def _skills():
    texts = read_folder("skills", "/skills")
    return {path: create_file_data(text) for path, text in texts.items() if "run-and-fix" in path}


def plan_paris(model, *, short=False):
    """The reply of the planner with memory and a skill, by the default recipe or under `lean`."""
    backend, sources = StateBackend(), {"memory": ["/AGENTS.md"], "skills": ["/skills/"]}
    options = {"middleware": lean(backend, **sources)} if short else sources
    agent = create_deep_agent(
        model, [search_travel, add_costs], system_prompt=SYSTEM_PROMPT, backend=backend, **options
    )
    files = _skills() | {"/AGENTS.md": create_file_data(read_data("AGENTS.md"))}
    result = agent.invoke({"messages": "Plan two days in Paris, sights only.", "files": files})
    return result["messages"][-1].text


def fix_shop(model, files=None):
    """The state after an agent with the run-and-fix-tests skill is asked to mend the shop."""
    backend = StateBackend()
    middleware = lean(backend, skills=["/skills/"], tools=["edit_file"])
    agent = create_deep_agent(
        model, [run_tests], backend=backend, middleware=middleware, permissions=[PROTECT_TESTS]
    )
    task = "The tests of the shop in /buggy-shop are failing. Fix the bug."
    return agent.invoke({"messages": task, "files": _skills() | (files or shop_files())})
