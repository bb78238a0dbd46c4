"""The live form of the progress view: it keeps up with checks and quizzes, and carries work."""

import base64
import contextlib
import io
import re
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as w

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.paths import enclosing_course, on_binder
from tripdesk.ui.view import Notice, render
from tripdesk.workspace import learner, progress

POLL_SECONDS = 1


class ProgressWidget:
    """The JupyterLab extension finds the buttons by their classes, to save notebooks first."""

    def __init__(self, folder: Path, html: Callable[[], str]) -> None:
        self.folder, self.html = folder, html
        self.map = w.Output()  # Unlike an HTML widget, it opens a link to a notebook in place.
        self.advice, self.outcome = w.HTML(), w.HTML()
        self.name = w.Text(placeholder="Your name", layout={"width": "180px"})
        export = w.Button(description="Export my work", icon="download").add_class("td-export")
        export.on_click(lambda _: self._attempt(self._export))
        self.upload = w.FileUpload(description="Import", accept=".zip").add_class("td-import")
        self.upload.observe(self._uploaded, "value")
        buttons = w.HBox([self.name, export, self.upload], layout={"flex_flow": "wrap"})
        self.box = w.VBox([self.map, self.advice, buttons, self.outcome]).add_class("td-progress")
        progress.watchers.append(self.refresh)
        if not journal.switched_off():
            _watch_other_kernels(folder)

    def refresh(self) -> None:
        if "td-exported" in self.outcome.value:  # The download is now out of date.
            self.outcome.value = ""
        self._draw()

    def _draw(self) -> None:
        with self._errors_shown():
            data = {"text/html": self.html()}
            self.map.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            if damage := progress.new_damage(self.folder):
                self.outcome.value = Notice("warn", "Some progress is damaged.", damage).html()
            if not self.name.value and (course := enclosing_course(self.folder)):
                self.name.value = learner.of_course(course).name
        unsaved = journal.unsaved(self.folder / progress.FILE)
        self.advice.value = _carry("advice", binder=on_binder(), unsaved=unsaved)

    def _uploaded(self, _: object) -> None:
        if self.upload.value:
            self._attempt(self._import)
            self.upload.value = ()

    def _attempt(self, action: Callable[[], str]) -> None:
        self.outcome.value = _carry("working")
        with self._errors_shown():
            self.outcome.value = action()
        self._draw()

    @contextlib.contextmanager
    def _errors_shown(self) -> Iterator[None]:
        try:
            yield
        except (TripDeskError, OSError) as error:  # Raised from a click, it would go unseen.
            self.outcome.value = Notice("bad", "That did not work.", str(error)).html()

    def _export(self) -> str:
        from tripdesk.workspace.packing import pack

        content, lines = pack(self._course(), self.name.value)
        stem = re.sub(r'[\s\\/:*?"<>|]+', "-", self.name.value.strip())
        encoded = base64.b64encode(content).decode("ascii")
        return _carry("export", file=f"tripdesk-{stem}.zip", content=encoded, lines=lines)

    def _import(self) -> str:
        from tripdesk.workspace.restoring import restore

        [file] = self.upload.value
        return _carry("import", lines=restore(io.BytesIO(file.content), file.name, self._course()))

    def _course(self) -> Path:
        if course := enclosing_course(self.folder):
            return course
        raise TripDeskError("This notebook is not in a course folder. Make one with tripdesk init.")


@cache
def _watch_other_kernels(folder: Path) -> None:
    def size() -> int:
        try:
            return (folder / progress.FILE).stat().st_size
        except OSError:
            return 0

    def watch(seen: int) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            if (now := size()) != seen:
                seen = now
                for watcher in progress.watchers:
                    watcher()

    threading.Thread(target=watch, args=[size()], daemon=True).start()


def _carry(part: str, **values: Any) -> str:
    return render("progress_carry", part=part, **values)
