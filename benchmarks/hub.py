"""The recipe in docs/jupyterhub.md, tried by three learners on loopback, and their memory.

Needs Linux, Chromium, configurable-http-proxy, and the `hub` and `ci` dependency groups.
"""

import contextlib
import os
import re
import secrets
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from nbformat.v4 import new_code_cell
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks import ROOT
from browser import PATIENCE, Lab
from tripdesk.course.notebooks import as_saved, read_notebook
from tripdesk.course.outline import find_lesson
from tripdesk.workspace import progress

LEARNERS = ("learner1", "learner2", "learner3")
LESSON = find_lesson("memory")
OWN_WORDS, ADDED = "My own words.", "Added by the teacher."
FOR_THE_TRIAL = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
c.Spawner.args += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
c.Spawner.args += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
"""
WITHOUT_ACCOUNTS = """
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = {password!r}
c.Authenticator.allowed_users = {learners!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
"""


def measure() -> list[tuple[str, float, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        homes, password = Path(scratch, "home"), secrets.token_hex()
        logins = WITHOUT_ACCOUNTS.format(password=password, learners=LEARNERS, homes=str(homes))
        return trial(Path(scratch), homes, password, logins)


def trial(scratch: Path, homes: Path, password: str, logins: str) -> list[tuple[str, float, float]]:
    """Megabytes resident, of a learner's server and one kernel."""
    installed = scratch / "installed"
    subprocess.run(["git", "clone", "--quiet", ROOT, installed], check=True)
    logins += f"c.Spawner.environment = {{'PYTHONPATH': {str(installed / 'src')!r}}}\n"
    sizes = []
    with _hub(scratch, logins) as (url, hub), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in LEARNERS:
            with browser.new_page() as page:
                _log_in(page, url, name, password)
                lab = Lab(homes / name / "tripdesk", page, expect, f"{url}/user/{name}/", "", hub)
                lab.run_all()
                lab.save_and_stop()
                lab.open(f"tripdesk/notebooks/{LESSON.id}.ipynb")
                before = _megabytes(hub, name)
                _work(lab)
                sizes.append((_megabytes(hub, name), before))
                if name == LEARNERS[-1]:
                    _add_a_cell(installed, lab, f"{url}/hub/home")
    command = [sys.executable, "-m", "tripdesk", "report", *homes.glob("learner?/tripdesk")]
    report = subprocess.check_output(command, encoding="utf-8")
    assert all(name in report for name in LEARNERS), report
    after, before = map(statistics.median, zip(*sizes, strict=True))
    return [("Megabytes a learner on JupyterHub, after a lesson against before it", after, before)]


@contextlib.contextmanager
def _hub(scratch: Path, logins: str) -> Iterator[tuple[str, psutil.Popen]]:
    guide = (ROOT / "docs/jupyterhub.md").read_text(encoding="utf-8")
    [recipe] = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    with contextlib.ExitStack() as held:
        free = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [each.getsockname()[1] for each in free]
    config = recipe + FOR_THE_TRIAL.format(*ports) + logins
    (scratch / "jupyterhub_config.py").write_text(config, encoding="utf-8")
    env = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])}
    log = scratch / "hub.log"
    with log.open("wb") as output:
        hub = psutil.Popen(["jupyterhub"], cwd=scratch, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while "JupyterHub is now running" not in (said := log.read_text(encoding="utf-8")):
            if hub.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterHub did not start:\n{said}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{ports[0]}", hub
    finally:
        if hub.poll() is None:
            hub.terminate()  # It stops the proxy and the learners' servers.
            hub.wait()


def _log_in(page: Page, link: str, name: str, password: str) -> None:
    page.set_default_timeout(PATIENCE * 1000)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/lab/**/00_start.ipynb*")
    page.get_by_role("button", name="Idle").wait_for()


def _work(lab: Lab) -> None:
    """Answer the first exercise and run the whole lesson. Nobody presses Save."""
    exercise = next(iter(LESSON.exercises.values()))
    lab.edit(lab.exercise(exercise.id), f"{exercise.solution}  # {OWN_WORDS}")
    lab.run_all()
    assert progress.load(lab.course / "notebooks").passed_exercises == {exercise.id}
    assert OWN_WORDS in (lab.course / "notebooks" / f"{LESSON.id}.ipynb").read_text("utf-8")


def _add_a_cell(installed: Path, lab: Lab, home_page: str) -> None:
    """The teacher changes two lessons, and the learner's server is started again."""
    only_run, worked = "notebooks/00_start.ipynb", f"notebooks/{LESSON.id}.ipynb"
    for name in (only_run, worked):
        notebook = read_notebook(installed / name)
        notebook.cells.insert(3, new_code_cell(f"print({ADDED!r})"))
        (installed / name).write_bytes(as_saved(notebook))
    lab.page.goto(home_page)
    lab.page.locator("#stop").click()
    lab.page.get_by_text("Start My Server").click()
    lab.page.get_by_role("button", name="Idle").wait_for()
    assert any(ADDED in source for source in lab.sources())
    assert OWN_WORDS in (lab.course / worked).read_text("utf-8")
    reset = [sys.executable, "-m", "tripdesk", "reset", LESSON.id, lab.course]
    subprocess.run(reset, env=os.environ | {"PYTHONPATH": str(installed / "src")}, check=True)
    assert ADDED in (lab.course / worked).read_text("utf-8")
    [kept] = lab.course.glob("notebooks/*.before-reset.ipynb")
    assert OWN_WORDS in kept.read_text("utf-8")


def _megabytes(hub: psutil.Process, name: str) -> float:
    [server] = [each for each in hub.children() if each.environ().get("JUPYTERHUB_USER") == name]
    return sum(each.memory_info().rss for each in [server, *server.children(recursive=True)]) / 1e6


if __name__ == "__main__":
    print(*measure(), sep="\n")
