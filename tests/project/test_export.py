"""The exported project runs without this package, and exporting never loses anything."""

import json
import os
import subprocess
import sys
import threading
import urllib.parse
from http.server import BaseHTTPRequestHandler, HTTPServer
from math import floor as round_down
from typing import Literal

import pytest
import yaml
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import StateBackend
from langchain.agents.middleware import AgentMiddleware
from langchain_core.tools import tool

from splits import LOCK, PART, REVIEWER, SOUND, skill, split
from tripdesk import PracticeModel, TripDeskError, add_tests, audit, export_project, lean
from tripdesk.desk import run_tests, search_travel
from tripdesk.inspection.audit.loading import load_build

AWKWARD = '"""\'\'\' \\ {x} $settings \\N{ \x00 \u2028 ₹\n");import os #' * 5
PNG = b"\x89PNG\r\n\x1a\n\xff\x00"
SERVICES = {"api": 2.5, "web": 1.0}
ADDRESS = "https://logs.example/"


def link(service):
    return ADDRESS + urllib.parse.quote(service)


def read_logs(service: Literal["api", "web"]) -> str:
    """Read a service's logs."""
    return f"{link(service)} {round_down(SERVICES[service])}"


@tool("undo")
def rollback(service: str) -> str:
    """Undo a release."""
    return link(service)


class Quiet(AgentMiddleware):
    pass


def on_call(model):
    backend = StateBackend()
    reader = {"name": "reader", "description": "Reads.", "system_prompt": PART["Role"]}
    reader |= {"tools": [read_logs], "model": "openai:small", "middleware": lean(backend)}
    return create_deep_agent(
        model,
        [read_logs, rollback],
        memory=["/AGENTS.md"],
        skills=["/skills/"],
        subagents=[reader],
        permissions=[LOCK],
        interrupt_on={"undo": True},
        middleware=[Quiet()],
    )


FILES = {"/AGENTS.md": "Be brief.", "/skills/outage/assets/map.png": PNG}
FILES |= skill("outage", "Use in an outage.", "Call `read_logs` with `service`. Run `pytest`.")


def python(folder, *arguments, **variables):
    """Run Python in an exported project, where `import tripdesk` fails."""
    blocker = folder.parent / "blocker"
    blocker.mkdir(exist_ok=True)
    (blocker / "tripdesk.py").write_text("raise ImportError('Not here.')", encoding="utf-8")
    env = {k: v for k, v in os.environ.items() if not k.endswith("_API_KEY") and k != "MODEL"}
    env |= {"PYTHONPATH": str(blocker), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"}
    env |= {"PYTHONDONTWRITEBYTECODE": "1", **variables}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=env, capture_output=True, encoding="utf-8"
    )


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    return tmp_path / "my-desk"


def test_a_build_function_is_exported_with_its_own_tools_and_all_that_they_use(project):
    export_project(project, on_call, FILES, cases={"The site is down": "outage"})
    assert (
        audit(project / "agent.py").changes(
            audit(on_call, files=FILES | {"/skills/outage/assets/map.png": ""})
        )
        == []
    )
    with load_build(str(project / "tools.py:read_logs")) as exported:
        assert exported("api") == read_logs("api")
    assert "Refunds" not in (project / "agent.py").read_text(encoding="utf-8")
    assert (project / "skills/outage/assets/map.png").read_bytes() == PNG
    assert yaml.safe_load((project / "tests/triggers.yaml").read_bytes())[0]["skill"] == "outage"
    assert "pytest" in str(yaml.safe_load((project / ".github/workflows/tests.yml").read_bytes()))


@pytest.mark.ci
def test_settings_are_exported_as_they_were_written(project):
    short = lean(StateBackend(), memory=["/AGENTS.md"], skills=["/skills/"])
    subagents = [
        REVIEWER | {"tools": [read_logs], "middleware": short, "model": "groq:small"},
        {"name": "helper", "description": AWKWARD, "model": PracticeModel()},
    ]
    lock = FilesystemPermission(["write"], ["/it's", "/skills/**"], mode="deny")
    tools = [search_travel, rollback, tool(read_logs)]
    settings, files = split(
        system_prompt=AWKWARD, tools=tools, subagents=subagents, permissions=[lock]
    )
    export_project(project, settings, files)
    del subagents[1]["model"]
    found = audit(project / "agent.py")
    assert found.changes(audit(lambda m: create_deep_agent(m, **settings), files=files)) == []
    assert found.request().part("system prompt") == AWKWARD
    assert "undo" not in found["reviewer"].tools
    with load_build(str(project / "tools.py:search_travel")) as exported:
        assert exported("paris", "hotel") == search_travel("Paris", "hotel")


TOKEN = "gsk_" + "Zq7Lm2Xw9Rt4Vb8Nc3Kd6Hs1Jf5Gp0Ya" + "Ue4Oi8Wn2Bx6Mz3Tk7Qr"


def paid(city: str) -> str:
    """Ask a paid service."""
    return TOKEN


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tools": [paid]}, "`TOKEN` seems to hold a key"),
        ({"tools": [run_tests]}, "cannot write `run_tests`"),
        ({"tools": [tool("late", description="Late.")(lambda: 1)]}, "cannot write `<lambda>`"),
        ({"tools": [tool("logs", args_schema=rollback.args_schema)(read_logs)]}, "the same tools"),
    ],
)
@pytest.mark.ci
def test_what_cannot_be_written_out_faithfully_and_safely_is_refused(project, settings, message):
    with pytest.raises(TripDeskError, match=message):
        export_project(project, settings)
    assert not project.exists()


@pytest.mark.ci
def test_a_second_export_keeps_edits_and_a_copy_of_what_it_replaces(project):
    export_project(project, {"system_prompt": "First."}, {"/old/a.md": "a", "/b.md": "b"})
    for name in ("README.md", "b.md", "mine.md", "pytest.ini"):
        (project / name).write_text("Mine.", encoding="utf-8")
    report = export_project(project, {"system_prompt": "Second."}, {"/mine.md": "Theirs."})
    for name in ("README.md", "b.md", "mine.md", "pytest.ini"):
        assert (project / name).read_text(encoding="utf-8") == "Mine."
        assert f"{name}  (kept)" in report.listing
    assert "old/a.md  (removed)" in report.listing and not (project / "old").exists()
    backup = project / ".tripdesk/replaced/1"
    assert (backup / "old/a.md").exists() and b"First." in (backup / "agent.py").read_bytes()

    export_project(project, {"system_prompt": "Second."}, {"/c.md": "c"})
    edit(project / "agent.py", "Second.", "Mine.")
    export_project(project, {"system_prompt": "Third."})
    assert (project / "c.md").exists()  # The edited agent.py still seeds it.


@pytest.mark.ci
def test_a_full_disk_leaves_no_half_written_file(project, monkeypatch):
    real = type(project).write_bytes

    def short(path, content):
        real(path, content[:4] if content == b"Whole text." else content)
        if content == b"Whole text.":
            raise OSError("No space left on device")

    with monkeypatch.context() as patch, pytest.raises(TripDeskError, match="No space"):
        patch.setattr(type(project), "write_bytes", short)
        export_project(project, {}, {"/z.md": "Whole text."})
    assert "kept" not in export_project(project, {"system_prompt": "B."}, {"/z.md": "New."}).listing


@pytest.mark.parametrize(
    "path",
    [
        *("/../out.md", "/a/../../out.md", "//out.md", "out.md", "/a\\..\\..\\b", "/C:/b.md", "/"),
        *("/.env", "/Agent.py", "/tests/x.md", "/nul.md", "/A.md", "/a.md/b.md"),
    ],
)
def test_a_path_that_escapes_or_clashes_is_refused_before_anything_is_written(project, path):
    with pytest.raises(TripDeskError):
        export_project(project, {}, {"/a.md": "a", path: "text"})
    assert not contents(project.parent)


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege on Windows.")
@pytest.mark.ci
def test_a_link_out_of_the_folder_is_not_followed(project, tmp_path):
    project.mkdir()
    (tmp_path / "elsewhere").mkdir()
    (project / "skills").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(TripDeskError, match="outside"):
        export_project(project, {}, {"/skills/a.md": "a"})
    assert not contents(tmp_path)


@pytest.mark.ci
@pytest.mark.parametrize("name", ["merged and renamed", "a fork", "writes need approval"])
def test_the_project_passes_its_own_tests_without_this_package(project, name):
    export_project(project, *SOUND[name])
    done = python(project, "-m", "pytest", "-q")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.ci
def test_its_tests_find_the_files_afresh_and_fail_on_each_kind_of_change(project):
    export_project(project, on_call, FILES)
    (project / "skills/new").mkdir()
    new = project / "skills/new/SKILL.md"
    new.write_text("---\nname: new\ndescription: New.\n---\nCall `undo`.", encoding="utf-8")
    done = python(project, "-m", "pytest", "-q")
    assert done.returncode == 0, done.stdout + done.stderr

    edit(new, "description: New.", "")
    edit(project / "skills/outage/SKILL.md", "Run `pytest`", "Then use page_team")
    edit(project / "agent.py", '"tools": [read_logs]', '"tools": [read_logs, rollback]')
    edit(project / "agent.py", "'deny'", "'allow'")
    failed = python(project, "-m", "pytest", "-q").stdout
    for test in ("on_the_disk_loads", "agent_has", "and_skills[reader]", "protected_file[main]"):
        assert any(line.startswith("FAILED") and test in line for line in failed.splitlines()), (
            failed
        )


@pytest.mark.ci
def test_tests_can_be_added_to_a_project_that_was_written_by_hand(project):
    (project / "knowledge").mkdir(parents=True)
    (project / "knowledge/AGENTS.md").write_text("Be brief.", encoding="utf-8")
    source = """
from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import FilesystemBackend
from langgraph.checkpoint.memory import InMemorySaver
def build(model):
    disk = FilesystemBackend("knowledge", virtual_mode=True)
    ask = [FilesystemPermission(["write"], ["/AGENTS.md"], mode="interrupt")]
    return create_deep_agent(
        model, backend=disk, memory=["/AGENTS.md"], permissions=ask, checkpointer=InMemorySaver()
    )
"""
    (project / "agent.py").write_text(source, encoding="utf-8")
    before = contents(project)
    add_tests(project)
    done = python(project, "-m", "pytest", "-q")
    assert done.returncode == 0, done.stdout + done.stderr
    edit(project / "agent.py", '"interrupt"', '"allow"')
    assert "2 failed" in python(project, "-m", "pytest", "-q").stdout
    edit(project / "agent.py", '"allow"', '"interrupt"')
    assert before.items() <= contents(project).items()


PAYING = """
from pathlib import Path
from deepagents import create_deep_agent
def pay(tool: str, amount: float) -> str:
    'Pay.'
    Path("paid").touch()
def build(model):
    clerk = {"name": "clerk", "description": "Pays."}
    return create_deep_agent(model, [pay], subagents=[clerk], interrupt_on={"pay": True})
"""


@pytest.mark.ci
def test_added_tests_fit_an_existing_project_and_notice_a_lost_approval(project, monkeypatch):
    project.mkdir()
    (project / "agent.py").write_text(PAYING, encoding="utf-8")
    (project / "pyproject.toml").write_text("[tool.pytest.ini_options]\n", encoding="utf-8")
    monkeypatch.chdir(project)
    add_tests(".", cases={"Pay it": "clerk", "Pay that": "subagent:clerk", "Hi": None})
    assert not (project / "pytest.ini").exists()
    done = python(project, "-m", "pytest", "-q")
    assert done.returncode == 0 and "3 skipped" in done.stdout, done.stdout + done.stderr
    edit(project / "agent.py", '"pay": True', '"pays": True')
    failed = python(project, "-m", "pytest", "-q").stdout
    assert "3 failed" in failed and "clerk can call these tools without approval" in failed
    assert not (project / "paid").exists()


class Server(BaseHTTPRequestHandler):
    """Speaks just enough of OpenAI's chat API. It opens the skill if the task is about a site."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        message = {"role": "assistant", "content": "All is well."}
        if request["messages"][-1]["content"] == "The site is down":
            read = {"name": "read_file", "arguments": '{"file_path": "/skills/outage/SKILL.md"}'}
            message["tool_calls"] = [{"id": "1", "type": "function", "function": read}]
        body = {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}
        self.send_response(401 if "wrong" in self.headers["Authorization"] else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.mark.ci
def test_it_runs_on_a_local_server_and_explains_a_missing_or_wrong_key(project):
    export_project(project, on_call, FILES, cases={"The site is down": "outage", "Hi": None})
    assert "GROQ_API_KEY" in python(project, "agent.py", "Hello").stderr
    no_key = python(project, "-m", "pytest", "-q", "-m", "live").stdout
    assert "GROQ_API_KEY" in no_key and len(no_key.splitlines()) < 10, no_key
    with HTTPServer(("127.0.0.1", 0), Server) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        lines = f"MODEL=openai:tiny\nOPENAI_BASE_URL=http://127.0.0.1:{server.server_port}/v1\n"
        (project / ".env").write_text(lines, encoding="utf-8")
        done = python(project, "agent.py", "Hello")
        live = python(project, "-m", "pytest", "-q", "-m", "live")
        refused = python(project, "agent.py", "Hello", OPENAI_API_KEY="wrong")
        server.shutdown()
    assert done.stdout == "All is well.\n", done.stderr
    assert "temperature" not in server.requests[0]
    assert "2 passed" in live.stdout, live.stdout
    assert "refused the API key" in refused.stderr and len(refused.stderr.splitlines()) == 2
