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
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks import ROOT
from browser import PANEL, PATIENCE, Lab
from tripdesk.course.outline import find_lesson
from tripdesk.teaching import links
from tripdesk.workspace import progress

LEARNERS = ("learner1", "learner2", "learner3")
LESSON = find_lesson("memory")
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
    subprocess.run(["git", "clone", "--quiet", "--bare", ROOT, scratch / "tripdesk"], check=True)
    repository = links.Repository("file://", str(scratch / "tripdesk").lstrip("/"))
    sizes = []
    with _hub(scratch, logins) as (url, hub), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in LEARNERS:
            with browser.new_page() as page:
                _log_in(page, links.nbgitpuller_link(repository, url), name, password)
                lab = Lab(homes / name / "tripdesk", page, expect, f"{url}/user/{name}/", "")
                lab.save_and_stop()
                lab.open(f"tripdesk/notebooks/{LESSON.id}.ipynb")
                before = _megabytes(hub, name)
                _work(lab)
                sizes.append((_megabytes(hub, name), before))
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
    """Put the first exercise's answer into its cell, and run the whole lesson."""
    exercise = next(iter(LESSON.exercises))
    lab.page.evaluate(
        f"""([id, answer]) => [...{PANEL}.model.cells].map(cell => cell.sharedModel)
            .find(cell => cell.getSource().includes(`"${{id}}",`)).setSource(answer)""",
        [exercise, LESSON.exercises[exercise].solution],
    )
    lab.run_all()
    assert progress.load(lab.course / "notebooks").passed_exercises == {exercise}


def _megabytes(hub: psutil.Process, name: str) -> float:
    [server] = [each for each in hub.children() if each.environ().get("JUPYTERHUB_USER") == name]
    return sum(each.memory_info().rss for each in [server, *server.children(recursive=True)]) / 1e6


if __name__ == "__main__":
    print(*measure(), sep="\n")
