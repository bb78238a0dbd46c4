"""The exported project runs without this package, and exporting never loses an edit."""

import os
import subprocess
import sys

import pytest
from deepagents import FilesystemPermission

from splits import SOUND, split
from tripdesk import TripDeskError, export_project, scorecard
from tripdesk.desk import search_travel

AWKWARD = '"""\'\'\' \\ {x} $settings \\N{ \x00 \u2028 ₹\n");import os #' * 5


def python(folder, *arguments):
    """Run Python in an exported project, where `import tripdesk` fails."""
    blocker = folder.parent / "blocker"
    blocker.mkdir(exist_ok=True)
    (blocker / "tripdesk.py").write_text("raise ImportError('Not here.')", encoding="utf-8")
    search = os.pathsep.join([str(blocker), *filter(None, [os.environ.get("PYTHONPATH")])])
    env = os.environ | {"PYTHONPATH": search, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    env |= {"PYTHONUTF8": "1", "GROQ_API_KEY": ""}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=env, capture_output=True, encoding="utf-8"
    )


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def project(tmp_path):
    return tmp_path / "my-desk"


@pytest.mark.parametrize("name", ["one skill a runbook", "merged and renamed", "a fork"])
def test_the_project_passes_its_own_tests_without_this_package(project, name):
    settings, files = SOUND[name]
    comments = "<!-- Dropped. -->\n- Keep `<!-- marks -->` in a page.\n"
    export_project(project, settings, files | {"/AGENTS.md": comments + files["/AGENTS.md"]})
    (project / ".env").write_text("GROQ_API_KEY=secret", encoding="utf-8")
    assert "Not here" in python(project, "-c", "import tripdesk").stderr
    done = python(project, "-m", "pytest", "-q")
    assert "7 passed" in done.stdout, done.stdout + done.stderr


def test_its_tests_notice_when_the_lock_is_removed(project):
    export_project(project, *split())
    source = (project / "agent.py").read_text(encoding="utf-8")
    (project / "agent.py").write_text(source.replace("'deny'", "'allow'"), encoding="utf-8")
    assert "1 failed" in python(project, "-m", "pytest", "-q", "-k", "overwrite").stdout


def test_it_sends_what_was_scored_and_has_the_desks_tools(project):
    export_project(project, *split())
    code = "from tests.test_agent import run; import tools\n"
    code += "print(run()[0][0][0].text, tools.search_travel('paris', 'hotel'), sep='\\n', end='')"
    scored = scorecard(*split()).score.requests["After, lean"].system
    assert python(project, "-c", code).stdout == f"{scored}\n{search_travel('Paris', 'hotel')}"


def test_text_stays_text_in_the_generated_python(project):
    helper = {"name": "helper", "description": AWKWARD, "system_prompt": "'" * 200}
    lock = FilesystemPermission(["write"], ["/it's"], mode="deny")
    settings = {"system_prompt": AWKWARD, "permissions": [lock], "subagents": [helper]}
    export_project(project, settings)
    assert python(project, "-c", "import agent; print(agent.SETTINGS)").stdout == f"{settings}\n"
    assert "GROQ_API_KEY" in python(project, "agent.py", "Hello").stderr


def test_a_second_export_updates_its_own_files_and_keeps_edited_ones(project):
    export_project(project, {"system_prompt": "First."}, {"/old/a.md": "a", "/b.md": "b"})
    for name in ("README.md", "b.md", "mine.md"):
        (project / name).write_text("Mine.", encoding="utf-8")
    for _ in range(2):
        report = export_project(project, {"system_prompt": "Second."}, {"/mine.md": "Theirs."})
        for name in ("README.md", "b.md", "mine.md"):
            assert (project / name).read_text(encoding="utf-8") == "Mine."
            assert f"{name}  (kept)" in report.listing
    assert "Second." in (project / "agent.py").read_text(encoding="utf-8")
    assert not (project / "old").exists()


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
def test_a_link_out_of_the_folder_is_not_followed(project, tmp_path):
    project.mkdir()
    (tmp_path / "elsewhere").mkdir()
    (project / "skills").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(TripDeskError, match="outside"):
        export_project(project, {}, {"/skills/a.md": "a"})
    assert not contents(tmp_path)


def test_a_tool_of_ones_own_is_refused_by_name(project):
    def weather(city: str) -> str:
        """Report the weather."""
        return city

    with pytest.raises(TripDeskError, match="`weather`"):
        export_project(project, {"tools": [weather]})
