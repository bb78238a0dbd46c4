"""What the tests of the hosted path share. Each runs in an empty course, on the stand-in."""

import asyncio
import os
import shutil
import traceback

import pytest
from deepagents import create_deep_agent
from deepagents.backends import StateBackend
from deepagents.backends.utils import create_file_data

from groq_server import KEY, stand_in
from tripdesk import TripDeskError, lean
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
from tripdesk.models.hosted import meter, retrying
from tripdesk.paths import SHIPPED

TOTAL = "Total: 9,200 rupees"


async def _astream(model):
    return "".join([chunk.text async for chunk in model.astream("Hello")])


WAYS = {
    "invoke": lambda model: model.invoke("Hello").text,
    "ainvoke": lambda model: asyncio.run(model.ainvoke("Hello")).text,
    "stream": lambda model: "".join(chunk.text for chunk in model.stream("Hello")),
    "astream": lambda model: asyncio.run(_astream(model)),
}


def refused(call, kind=TripDeskError):
    """The message of the error that `call` raises, which must show no key, however printed."""
    with pytest.raises(kind) as caught:
        call()
    assert KEY not in "".join(traceback.format_exception(caught.value))
    assert KEY not in str(caught.getrepr(showlocals=True, funcargs=True))
    assert "\n" not in str(caught.value)
    return str(caught.value)


def empty_course(monkeypatch, folder):
    (folder / "notebooks").mkdir()
    (folder / "data").mkdir()
    shutil.copy(SHIPPED / "data" / "lessons.yaml", folder / "data")
    monkeypatch.chdir(folder / "notebooks")
    monkeypatch.setattr(meter, "this_process", [])
    for name in list(os.environ):
        if name.startswith(("TRIPDESK_", "GROQ_", "OPENAI_", "OLLAMA_", "ANTHROPIC_")):
            monkeypatch.delenv(name)


@pytest.fixture
def server(monkeypatch, tmp_path):
    empty_course(monkeypatch, tmp_path)
    with stand_in() as server:

        async def async_sleep(seconds):
            server.sleep(seconds)

        monkeypatch.setenv("GROQ_API_BASE", server.url)
        monkeypatch.setenv("GROQ_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(retrying, "sleep", server.sleep)
        monkeypatch.setattr(retrying, "async_sleep", async_sleep)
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
