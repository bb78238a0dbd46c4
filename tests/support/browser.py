"""Real JupyterLab on a temporary course, driven through Playwright and the system's Chromium.

with jupyterlab(tmp_path) as lab:
    page = lab.open(lab.write("try.ipynb", "1 + 1"))  # or lab.open("notebooks/00_start.ipynb")
    lab.run_all()
    lab.expect(page.locator(".jp-OutputArea-output")).to_have_text("2")
"""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import pytest

from tripdesk.course.cells import exercise_in
from tripdesk.paths import SHIPPED
from tripdesk.workspace.folder import init

PATIENCE = 180  # Seconds. Only a failure waits this long.
PANEL = "window.jupyterapp.shell.currentWidget"


@dataclass(frozen=True)
class Lab:
    course: Path
    page: Any
    expect: Any
    url: str
    token: str
    server: subprocess.Popen | None = None

    def write(self, name, *cells):
        """Make a notebook of these code cells, and return its path for `open`."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.course / "notebooks" / name)
        return f"notebooks/{name}"

    def open(self, path):
        """Load JupyterLab afresh with this notebook alone, and wait for its kernel."""
        self.page.goto(f"{self.url}lab/tree/{path}?reset&token={self.token}")
        self.page.wait_for_function(f"window.jupyterapp && {PANEL}?.context?.path === {path!r}")
        self.wait_for_idle()
        return self.page

    def wait_for_idle(self):
        self.page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel?.status === 'idle'")

    def command(self, name):
        self.page.evaluate("name => window.jupyterapp.commands.execute(name).then(() => {})", name)

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_idle()

    def sources(self):
        """The text of each cell on screen."""
        return self.page.evaluate(f"[...{PANEL}.model.cells].map(c => c.sharedModel.getSource())")

    def exercise(self, id):
        """The index of an exercise's cell."""
        return list(map(exercise_in, self.sources())).index(id)

    def edit(self, index, source):
        cell = f"{PANEL}.model.cells.get({index})"
        self.page.evaluate(f"source => {cell}.sharedModel.setSource(source)", source)

    def run(self, index):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        self.wait_for_idle()

    def save_and_stop(self):
        """Save the open notebook and shut down its kernel, as at the end of a day."""
        self.page.evaluate(f"{PANEL}.context.save()")
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")


@contextlib.contextmanager
def jupyterlab(folder, *, dark=False):
    """Copy the course into `folder`, serve it on loopback and yield a `Lab`."""
    course = folder / "course"
    init(course)
    # Our extensions as they are in this checkout, and not as they were when it was installed.
    places = {
        "server": "config/jupyter_server_config.d",
        "labextension": "jupyter/labextensions/tripdesk",
    }
    for name, place in places.items():
        shutil.copytree(SHIPPED / "jupyter-config" / name, folder / place, dirs_exist_ok=True)
    with chromium_page(1280, 1000) as page, _server(folder, course, dark) as server:
        from playwright.sync_api import expect

        expect.set_options(timeout=PATIENCE * 1000 / 6)
        page.on("dialog", lambda dialog: dialog.accept())  # "Leave with unsaved changes?"
        yield Lab(course, page, expect, server["url"], server["token"], server["process"])


@contextlib.contextmanager
def chromium_page(width, height, **options):
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _unavailable("Playwright is not installed (it is in the `ci` dependency group)")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        _unavailable("Chromium is not on the PATH")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(PATIENCE * 1000)
        yield page


def _unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and CI must run the browser tests.", pytrace=False)
    pytest.skip(reason)


@contextlib.contextmanager
def _server(folder, course, dark):
    settings = {
        "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }
    for name, values in settings.items():
        path = folder / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    # A module's fixture starts before the one in conftest.py that keeps tests offline.
    env = {k: v for k, v in os.environ.items() if not k.startswith(("LANGSMITH_", "LANGCHAIN_"))}
    env |= {
        "TRIPDESK_MODEL": "practice",
        "JUPYTER_TOKEN": secrets.token_hex(),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "jupyter"),
        "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.extension_manager=readonly"]
    log = folder / "jupyterlab.log"
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=course, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (server := listening(folder / "runtime")):
            if process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")
            time.sleep(0.1)
        yield server | {"process": process}
    finally:
        process.terminate()
        process.wait()


def listening(runtime):
    """The server's own record of its address and token, once it answers there."""
    for path in runtime.glob("jpserver-*.json"):
        with contextlib.suppress(OSError, ValueError):
            server = json.loads(path.read_text(encoding="utf-8"))
            urllib.request.urlopen(f"{server['url']}api", timeout=PATIENCE).close()
            return server
    return None
