"""launch.py, run for real on a tiny project whose only package is in its wheelhouse."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
ECHO = """\
import json, shutil, sys
print(json.dumps([__package__, VERSION, sys.argv[1:], shutil.which("python")]))
sys.exit(3 if "--fail" in sys.argv else 0)
"""


def publish(project, version):
    """Pin a stand-in for Trip Desk and pytest, each of which prints how it was called."""
    info = f"standin-{version}.dist-info"
    files = {
        f"{name}/__main__.py": ECHO.replace("VERSION", version) for name in ("tripdesk", "pytest")
    } | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: standin\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    with zipfile.ZipFile(project / f"wheelhouse/standin-{version}-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    (project / "requirements.txt").write_text(f"standin=={version}\n", encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my café"
    (folder / "wheelhouse").mkdir(parents=True)
    (folder / "pyproject.toml").touch()
    shutil.copy(ROOT / "launch.py", folder)
    publish(folder, "1")
    return folder


def launch(project, *arguments):
    command = [sys.executable, project / "launch.py", *arguments]
    env = os.environ | {"PYTHONUTF8": "1"}
    return subprocess.run(
        command, cwd=project.parent, env=env, capture_output=True, encoding="utf-8"
    )


def called(done):
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.ci
def test_it_installs_once_hands_over_and_follows_the_pins(project):
    first = launch(project, "my course", "--port", "8890")
    *call, python = called(first)
    assert call == ["tripdesk", 1, ["start", "my course", "--port", "8890"]]
    assert Path(python).parents[1] == project / ".venv"

    again = launch(project, "test", "--fail")
    module, version, options, _ = called(again)
    assert (module, version, options[0], options[-1]) == ("pytest", 1, "--nbval", "--fail")
    assert again.returncode == 3
    assert "Installing" in first.stdout
    assert "Installing" not in again.stdout

    (project / ".venv/added-by-hand").touch()
    publish(project, "2")
    assert called(launch(project))[1] == 2
    assert (project / ".venv/added-by-hand").exists()

    moved = project.rename(project.with_name("moved"))
    assert called(launch(moved))[1] == 2
    assert not (moved / ".venv/added-by-hand").exists()


@pytest.mark.ci
def test_a_failed_install_gets_one_message_and_the_next_try_starts_clean(project):
    (project / "requirements.txt").write_text("standin==9\n", encoding="utf-8")
    failed = launch(project)
    assert failed.returncode == 1
    assert failed.stderr.startswith("Trip Desk could not be installed.")
    assert "standin==9" in failed.stderr
    assert "Make wheelhouse/ again" in failed.stderr

    (project / ".venv/debris").touch()
    publish(project, "9")
    assert called(launch(project))[1] == 9
    assert not (project / ".venv/debris").exists()


def test_an_environment_made_by_hand_is_never_removed(project):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project / ".venv"], check=True)
    (project / ".venv/mine").touch()
    for _ in range(2):
        assert "delete .venv" in launch(project).stderr
    assert (project / ".venv/mine").exists()


def test_an_old_python_is_told_so(project):
    old = "import runpy, sys; sys.version_info = (3, 10, 4); runpy.run_path('launch.py')"
    done = subprocess.run([sys.executable, "-c", old], cwd=project, capture_output=True)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Trip Desk needs Python 3.11 or later, and this is 3.10.")
    assert not (project / ".venv").exists()

    tree = ast.parse((ROOT / "launch.py").read_bytes(), feature_version=(3, 4))
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))


def test_the_pins_satisfy_the_project_and_hold_nothing_else():
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    editable, *lines = [line for line in text.splitlines() if not line.startswith("#")]
    assert editable == "-e ."
    assert "://" not in text
    pins = [(pin.name, *pin.specifier) for pin in map(Requirement, lines)]
    assert {specifier.operator for _, specifier in pins} == {"=="}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for wanted in map(Requirement, project["project"]["dependencies"]):
        versions = [pin.version for name, pin in pins if name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted.name} is not pinned: refresh the pins (docs/install.md)"
        assert all(version in wanted.specifier for version in versions), wanted
    for group in project["dependency-groups"].values():
        assert not {Requirement(entry).name for entry in group} & {name for name, _ in pins}


def test_binder_opens_a_lesson_that_exists():
    workspace = json.loads((ROOT / "binder/workspace.json").read_bytes())["data"]
    opened = workspace[workspace["layout-restorer:data"]["main"]["current"]]["data"]["path"]
    assert ROOT / opened == min((ROOT / "notebooks").glob("*.ipynb"))
