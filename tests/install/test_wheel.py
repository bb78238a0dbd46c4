"""An installed package carries the whole course, and nothing of whoever built it."""

import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from urllib.request import urlopen

import pytest

from browser import PATIENCE, listening
from courses import NOTEBOOK, new_course
from tripdesk.paths import SHIPPED
from tripdesk.workspace.folder import originals

pytestmark = pytest.mark.ci
wheel = pytest.importorskip("hatchling.builders.wheel", reason="hatchling is in the `ci` group")


def from_wheel(checkout, site):
    builder = wheel.WheelBuilder(str(checkout))
    [built] = builder.build(directory=str(checkout.parent), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        archive.extractall(site)


def from_git(checkout, site):
    pytest.importorskip("pip")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in ("init -q", "add .", "commit -q --no-gpg-sign -m Course"):
        subprocess.run([*git, *step.split()], cwd=checkout, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", site]
    subprocess.run([*pip, "--no-build-isolation", f"git+{checkout.as_uri()}"], check=True)


def served(command, env, runtime, path):
    """The page that JupyterLab opens at, and what it gives for `path`."""
    with subprocess.Popen(command, env=env) as lab:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (server := listening(runtime)):
                assert lab.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            url, token = server["url"], server["token"]
            with urlopen(f"{url}?token={token}") as home:
                page = home.url
            with urlopen(f"{url}api/contents/{path}?token={token}") as reply:
                return page, json.load(reply)["content"]
        finally:
            lab.kill()


@pytest.mark.parametrize("install", [from_wheel, from_git])
def test_the_package_serves_a_course_with_the_checkout_gone(tmp_path, monkeypatch, install):
    checkout, site = new_course(tmp_path / "checkout"), tmp_path / "site"
    for name in ("src", "jupyter-config"):
        shutil.copytree(SHIPPED / name, checkout / name)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copy(SHIPPED / name, checkout)
    for private in ("notebooks/.env", "solutions/my-notes.txt"):
        (checkout / private).write_bytes(b"private")
    install(checkout, site)
    checkout.rename(tmp_path / "gone")

    content = site / "tripdesk" / "content"
    files = (p for p in content.rglob("*") if p.is_file() and p.suffix != ".pyc")
    assert {path.relative_to(content).as_posix() for path in files} == set(originals())

    (content / "data" / "mark.txt").write_bytes(b"installed")
    monkeypatch.chdir(tmp_path)
    env = os.environ | {"PYTHONPATH": str(site)}
    env |= {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    start = [sys.executable, "-m", "tripdesk", "start", "my course", "--no-browser"]
    start += ["--ip", "127.0.0.1", "--port", "0"]
    page, mark = served(start, env, tmp_path / "RUNTIME", "data/mark.txt")
    assert "notebooks/00_start.ipynb" in page and mark == "installed"
    run = [sys.executable, "-m", "nbconvert", "--execute", "--to", "html", "--stdout", NOTEBOOK]
    assert b"Not attempted" in subprocess.check_output(run, cwd="my course", env=env)
