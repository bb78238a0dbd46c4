"""The audit reports what the real library gives each agent, and changes nothing on the way."""

import json
import os
import sys
import threading

import pytest
from click.testing import CliRunner
from deepagents import FilesystemMiddleware, FilesystemPermission, create_deep_agent
from deepagents.backends import (
    CompositeBackend,
    FilesystemBackend,
    LocalShellBackend,
    StateBackend,
    StoreBackend,
)
from deepagents.backends.utils import create_file_data
from deepagents.middleware.skills import SkillsMiddleware
from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware,
    ModelFallbackMiddleware,
    after_agent,
    after_model,
    before_agent,
    wrap_model_call,
    wrap_tool_call,
)
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from pydantic import BaseModel

from tripdesk import ScriptedModel, TripDeskError, audit, lean, xray
from tripdesk.cli import main
from tripdesk.inspection.audit.changes import read_report
from tripdesk.inspection.audit.loading import load_build
from tripdesk.inspection.probes import seeded, skill_file, stored

SKILL, NOTES = "/skills/paging/SKILL.md", "/skills/paging/references/rota.md"
FILES = {"/AGENTS.md": "Be brief.", NOTES: "Mondays.", **skill_file("/skills/", "paging")}
KNOWLEDGE = {"memory": ["/AGENTS.md"], "skills": ["/skills/"]}
done = []


def logs(service: str) -> str:
    """Read the logs."""
    done.append("logs")


def rollback(service: str) -> str:
    """Undo a release."""
    done.append("rollback")


class Hosted(GenericFakeChatModel):
    def _generate(self, *args, **kwargs):
        done.append("model")


@pytest.fixture(autouse=True)
def nothing_is_run():
    done.clear()
    yield
    assert done == []


def audited(files=FILES, context=None, **settings):
    def build(model):
        return create_deep_agent(model, [logs, rollback], **KNOWLEDGE | settings)

    return audit(build, files=files, context=context)


def helper(name, **settings):
    return {"name": name, "description": "Helps.", "system_prompt": "Help.", **settings}


def deny(*paths, mode="deny"):
    return [FilesystemPermission(["write"], list(paths), mode=mode)]


def on_disk(folder):
    for path, text in FILES.items():
        (folder / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (folder / path[1:]).write_text(text, encoding="utf-8")
    return lambda: {p: p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_each_agent_gets_a_row_of_what_it_inherits():
    found = audited(
        subagents=[
            helper("reader", tools=[logs], permissions=[]),
            helper("heir", model="openai:gpt-5"),
            helper("fork", mode="fork"),
        ],
        permissions=deny("/AGENTS.md", "/skills/*/SKILL.md"),
        interrupt_on={"rollback": True},
    )
    assert [row.name for row in found.agents] == [
        "main",
        "fork",
        "general-purpose",
        "heir",
        "reader",
    ]
    assert [bool(row.memory) for row in found.agents] == [True, True, False, False, False]
    assert [row.skills for row in found.agents] == [["paging"]] * 3 + [[]] * 2
    assert ["rollback" in row.tools for row in found.agents] == [True] * 4 + [False]
    assert [row.needs_approval for row in found.agents] == [["rollback"]] * 4 + [[]]
    assert [row.model for row in found.agents] == [None, None, None, "openai:gpt-5", None]
    assert (found["main"].can_rewrite, found["main"].can_add_skills) == ([NOTES], [])
    assert found["reader"].can_rewrite == sorted(FILES)
    assert found["reader"].can_add_skills == ["/skills/"]
    assert found.notes == [] and not any(row.unknown for row in found.agents)


def test_the_tokens_are_those_of_a_real_run():
    agent = create_deep_agent(ScriptedModel(["Done."]), [logs, rollback], **KNOWLEDGE)
    call = xray(agent, {"messages": "Hi", "files": seeded(FILES)}).calls[0]
    assert audited()["main"].always_on_tokens == call.total - call.tokens["conversation"]


@wrap_tool_call
async def no_write_file(request, handler):
    if request.tool_call["name"] == "write_file":
        return ToolMessage("permission denied", tool_call_id="x", status="error")
    return await handler(request)


@wrap_tool_call
def read_only(request, handler):
    if request.tool_call["name"] == "read_file":
        return handler(request)
    return ToolMessage("No.", tool_call_id="x", status="error")


class OwnBackend(StateBackend):
    def write(self, *args):
        done.append("write")

    edit = delete = write


@pytest.mark.parametrize(
    ("settings", "access"),
    [
        ({"permissions": deny("/AGENTS.md", mode="interrupt")}, "approval"),
        ({"interrupt_on": {"write_file": True}}, "open"),
        ({"interrupt_on": dict.fromkeys(["write_file", "edit_file", "delete"], True)}, "approval"),
        ({"interrupt_on": {"write_file": True}, "permissions": deny("/**")}, "closed"),
        ({"middleware": lean(StateBackend())}, "closed"),
        ({"middleware": [read_only]}, "closed"),
        ({"middleware": [no_write_file]}, "open"),
        ({"backend": OwnBackend()}, "unknown"),
    ],
)
def test_a_write_is_tried_with_every_file_tool_through_the_middleware(settings, access):
    found = audited(**settings)
    row = found["main"]
    lists = {"open": row.can_rewrite, "approval": row.can_rewrite_with_approval}
    lists["unknown"] = row.may_rewrite
    assert {name for name in lists if "/AGENTS.md" in lists[name]} == {access} - {"closed"}
    assert found.write_access("main", ["/AGENTS.md"]) == {"/AGENTS.md": access}


def test_file_tools_on_another_backend_cannot_reach_the_files():
    found = audited(
        None, backend=stored(FILES), middleware=[FilesystemMiddleware(backend=StateBackend())]
    )
    assert found["main"].can_rewrite == []
    assert "read_failed" in [note.code for note in found.notes]


def test_no_file_store_or_thread_is_changed(tmp_path):
    contents, store, saver = on_disk(tmp_path), InMemoryStore(), InMemorySaver()
    store.put(("t-1",), "/card.md", create_file_data("Vegan."))
    cards = StoreBackend(namespace=lambda run: (run.context["user"],))
    backend = CompositeBackend(FilesystemBackend(tmp_path, virtual_mode=True), {"/cards/": cards})
    hooks = [
        before_agent(name="a")(lambda state, run: run.store.put(("t-1",), "visits", {})),
        before_agent(name="b")(lambda state, run: backend.upload_files([("/new.md", b"x")])),
        before_agent(name="c")(lambda state, run: backend.delete("/cards/card.md")),
        after_agent(name="d")(lambda state, run: done.append("after")),
    ]
    before = contents(), [item.dict() for item in store.search(())]
    settings = {"backend": backend, "store": store, "checkpointer": saver, "middleware": hooks}
    settings["memory"] = ["/AGENTS.md", "/cards/card.md"]
    row = audited(None, {"user": "t-1"}, **settings)["main"]
    assert row.can_rewrite == sorted([*FILES, "/cards/card.md"])
    assert (contents(), [item.dict() for item in store.search(())]) == before
    assert not list(saver.list(None))
    assert [text.split(",")[0] for text in row.unknown] == [
        "`a.before_agent` writes to a store",
        "`b.before_agent` writes a file",
        "`c.before_agent` writes a file",
    ]
    with pytest.raises(TripDeskError, match="give the audit one"):
        audited(None, **settings)


def test_what_build_seeds_is_seen_and_does_not_replace_what_the_store_holds():
    store, made = InMemoryStore(), []
    store.put(("desk",), "/AGENTS.md", create_file_data("Learned."))
    before = [item.dict() for item in store.search(())]

    def build(model):
        made.append(stored({"/own.md": "Kept."}))
        backend = StoreBackend(store=store, namespace=lambda _: ("desk",))
        backend.upload_files([(path, text.encode()) for path, text in FILES.items()])
        return create_deep_agent(model, backend=backend, **KNOWLEDGE)

    found = audit(build)
    assert found["main"].skills == ["paging"] and found.read("main", FILES) == FILES
    assert [item.dict() for item in store.search(())] == before
    assert made[0].download_files(["/own.md"])[0].content == b"Kept."


@pytest.mark.skipif(os.name == "nt", reason="The file tools refuse a path with a drive letter.")
def test_relative_paths_on_the_real_disk_are_tried_where_they_lead(tmp_path):
    on_disk(tmp_path)
    disk, locked = FilesystemBackend(tmp_path, virtual_mode=False), deny(f"{tmp_path}/skills/**")
    row = audited(None, backend=disk, memory=["./AGENTS.md"], skills=["skills"], permissions=locked)
    assert (row["main"].can_rewrite, row["main"].can_add_skills) == ([f"{tmp_path}/AGENTS.md"], [])


def test_a_shell_is_reported_and_not_used(tmp_path):
    contents = on_disk(tmp_path)
    before, shell = contents(), LocalShellBackend(tmp_path, virtual_mode=True)
    setup = before_agent(name="setup")(lambda state, run: shell.execute("echo x > made.txt"))
    row = audited(None, backend=shell, middleware=[setup])["main"]
    assert contents() == before
    assert "runs a command" in row.unknown[0] and "has a shell" in row.unknown[1]


def test_no_model_or_tool_is_called_whoever_asks():
    hosted = Hosted(messages=iter([]))

    class Guardrail(AgentMiddleware):
        async def abefore_agent(self, state, runtime):
            await hosted.ainvoke("Is this safe?")

        def before_model(self, state, runtime):
            tool(logs).invoke({"service": "api"})

        def wrap_model_call(self, request, handler):
            try:
                list(hosted.stream("Which model?"))
            except Exception:
                done.append("swallowed")

    class Verdict(BaseModel):
        fine: bool

    found = audited(
        middleware=[
            Guardrail(),
            ModelFallbackMiddleware(hosted),
            wrap_model_call(name="swap")(lambda ask, send: send(ask.override(model=hosted))),
            after_model(name="review")(lambda state, run: done.append("review")),
        ],
        subagents=[helper("judge", model=hosted, response_format=Verdict)],
    )
    assert found["main"].skills == ["paging"] and len(found["main"].unknown) == 4
    assert found["judge"].examined and found["judge"].model == "Hosted"


def test_subagents_that_cannot_be_run_safely_are_named_as_such():
    def build(model):
        compiled = {
            "plain": create_agent("groq:some-model", [logs]),
            "deep": create_deep_agent(model, [rollback]),
            "code": RunnableLambda(done.append),
        }
        specs = [{"name": n, "description": n, "runnable": r} for n, r in compiled.items()]
        remote = {"name": "remote", "description": "Far.", "graph_id": "far"}
        return create_deep_agent(model, subagents=[*specs, remote]).with_retry()

    found = audit(build)
    assert found["plain"].tools == ["logs"]
    assert "rollback" in found["deep/general-purpose"].tools
    assert [row.name for row in found.agents if not row.examined] == ["code", "remote"]
    assert "runs on a server" in found.text()


def test_other_runs_are_not_affected_during_an_audit_or_after_it():
    replies, environment = [], dict(os.environ)

    def ask():
        replies.append(ScriptedModel(["Fine."]).invoke("Hi").text)

    def meanwhile(state, runtime):
        (thread := threading.Thread(target=ask)).start()
        thread.join()

    audited(middleware=[before_agent(meanwhile)])
    ask()
    assert replies == ["Fine.", "Fine."] and dict(os.environ) == environment
    assert create_agent.__module__ == sys.modules["deepagents.graph"].create_agent.__module__
    assert create_agent.__module__.startswith("langchain")


def test_notes_and_findings_use_the_agents_own_paths_and_stay_text():
    broken = {"/skills/<b>x/SKILL.md": "No frontmatter.", "/skills/paging/logo.png": "x"}
    found = audited(FILES | broken, memory=["/missing.md"])
    assert [note.agent for note in found.notes if "/missing.md" in note.title] == ["main"]
    assert {f.path for f in found.findings if f.severity == "error"} == {"/skills/<b>x/SKILL.md"}
    assert "<b>x" not in found.html()


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: None, "takes a model"),
        (3, "takes a model"),
        (lambda model: None, "returned None"),
        (lambda model: RunnableLambda(done.append), "returned a RunnableLambda"),
        (lambda model: 1 / 0, r"ZeroDivisionError.*test_audit.py, line"),
        (lambda model: Hosted(messages=iter([])).invoke("Hi"), "calls a model"),
        ("agent", "FILE.py:FUNCTION"),
        ("nowhere.py:build", "no file nowhere.py"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(TripDeskError, match=message):
        audit(build)


AGENT = """
from pathlib import Path
from deepagents import create_deep_agent
from deepagents.backends.utils import create_file_data
from langchain_groq import ChatGroq
print("Starting.")
HERE = Path(__file__).parent

def seed():
    paths = [HERE / "AGENTS.md", *HERE.glob("skills/*/SKILL.md")]
    return {"/" + p.relative_to(HERE).as_posix(): create_file_data(p.read_text()) for p in paths}

def build(model):
    import tools
    helper = {"name": "helper", "description": "Helps.", "tools": tools.GIVEN}
    helper["model"] = ChatGroq(model="small")
    return create_deep_agent(model, memory=["/AGENTS.md"], skills=["/skills/"], subagents=[helper])
"""
TOOLS = 'def a():\n    "Does a."\ndef b():\n    "Does b."\nGIVEN = [a]\n'


def test_the_command_saves_an_audit_and_says_what_changed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GROQ_API_KEY", raising=False)
    contents = on_disk(tmp_path)
    (tmp_path / "agent.py").write_text(AGENT, encoding="utf-8")
    (tmp_path / "tools.py").write_text(TOOLS, encoding="utf-8")
    before = contents()

    def run(*options):
        return CliRunner().invoke(main, ["audit", "agent.py:build", *options])

    saved = run("--json").stdout
    assert contents() == before and "tools" not in sys.modules
    assert json.loads(saved)["agents"][0]["skills"] == ["paging"]
    (tmp_path / "saved.json").write_text(saved, encoding="utf-16")  # As PowerShell's `>` does.
    same = run("--check", "saved.json", "--json")
    assert (same.exit_code, same.stdout) == (0, saved)

    (tmp_path / "tools.py").write_text(TOOLS.replace("[a]", "[b]"), encoding="utf-8")
    (tmp_path / SKILL[1:]).write_text("name: paging", encoding="utf-8")
    changed = run("--check", "saved.json")
    assert changed.exit_code == 1
    assert "`helper` gained the tool `b`." in changed.stdout
    assert "`main` no longer loads the skill `paging`." in changed.stdout
    assert NOTES in run("--files", "skills", "--json").stdout
    for wrong in (["--check", "tools.py"], ["--check", "none.json"], ["--context", "[]"]):
        assert run(*wrong).exit_code == 2


def test_a_module_of_a_package_can_import_its_neighbours(tmp_path):
    (package := tmp_path / "oncall").mkdir()
    sources = {"__init__": "", "names": "NAME = 'a'", "agent": "from .names import NAME\n"}
    sources["agent"] += "def build(model): return NAME"
    for name, source in sources.items():
        (package / f"{name}.py").write_text(source, encoding="utf-8")
    with load_build(f"{package / 'agent.py'}:build") as build:
        assert build(None) == "a"
    assert "oncall" not in sys.modules


def with_body(body):
    return FILES | {SKILL: f"---\nname: paging\ndescription: Paging.\n---\n{body}\n"}


@pytest.mark.parametrize(
    ("body", "noted"),
    [
        ("Call `page_team`.", "`page_team` is named in"),
        ("Ask the `triage` subagent.", "names the subagent `triage`"),
        ("Run `python page.py`.", "no `execute` tool"),
        ("Call `logs` with `service`. Never call `page_team`.", None),
        ("Ask the `general-purpose` subagent.", None),
    ],
)
def test_a_skill_that_its_agent_cannot_follow_is_noted_once(body, noted):
    found = [(note.agent, str(noted) in note.title) for note in audited(with_body(body)).notes]
    assert found == ([("main", True)] if noted else [])


def test_a_misspelt_approval_rule_is_noted_and_a_rule_for_a_subagents_tool_is_not():
    def page(team: str) -> str:
        """Page a team."""

    pager = {"name": "pager", "description": "Pages.", "tools": [page]}
    (note,) = audited(interrupt_on={"roll_back": True, "page": True}, subagents=[pager]).notes
    assert (note.agent, note.code) == ("main", "unused_approval") and "roll_back" in note.title


def test_a_second_finding_of_one_kind_in_one_file_is_a_change():
    one = audited(with_body("See [a](a.md)."))
    (change,) = audited(with_body("See [b](b.md).\nSee [a](a.md).")).changes(one)
    assert change.startswith("New:") and "b.md" in change


def test_a_tool_that_a_skill_brings_is_named_and_is_no_mistake():
    def page_team(team: str) -> str:
        """Page a team."""

    text = with_body("Call `page_team`.")[SKILL]
    text = text.replace("Paging.\n", "Paging.\nmetadata:\n  include_tools: page_team\n")
    skills = SkillsMiddleware(backend=StateBackend(), sources=["/skills/"], tools=[page_team])
    found = audited(FILES | {SKILL: text}, middleware=[skills], interrupt_on={"page_team": True})
    assert not found.notes and "`page_team`" in found["main"].unknown[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "It is empty"),
        ('{\n"version": 1,\n<<<<<<< HEAD', "Line 3 is not valid JSON"),
        ('{"version": 1, "agents": [{}]}', "agents.0.name"),
        ('{"version": "1"}', "version '1'"),
    ],
)
def test_a_damaged_saved_audit_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "audit.json").write_text(text, encoding="utf-8")
    with pytest.raises(TripDeskError, match=cause):
        read_report(tmp_path / "audit.json")
