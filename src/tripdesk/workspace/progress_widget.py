"""The live form of the progress view: it keeps up with checks and quizzes, and carries work."""

import base64
import io
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as w

from tripdesk import journal
from tripdesk.errors import TripDeskError
from tripdesk.paths import enclosing_course, on_binder
from tripdesk.ui.view import Notice, render
from tripdesk.workspace import progress, transfer
from tripdesk.workspace.progress_view import ProgressView

LARGEST_UPLOAD = 10_000_000  # Jupyter drops a larger message from the browser.


class ProgressWidget:
    def __init__(self, view: ProgressView) -> None:
        self.folder, self.html = view.folder, view.html
        self.map = w.Output()  # Unlike an HTML widget, it opens a link to a notebook in place.
        self.advice, self.outcome = w.HTML(), w.HTML()
        self.name = w.Text(
            placeholder="Your name", continuous_update=False, layout={"width": "180px"}
        )
        export = w.Button(description="Export my work", icon="download")
        export.on_click(lambda _: self._attempt(self._export))
        self.upload = w.FileUpload(description="Import", accept=".zip")
        self.upload.observe(self._uploaded, "value")
        again = w.Button(description="Refresh", tooltip="Count work done in other notebooks")
        again.on_click(lambda _: self.refresh())

        buttons = w.HBox([self.name, export, self.upload, again], layout={"flex_flow": "wrap"})
        self.box = w.VBox([self.map, self.advice, buttons, self.outcome]).add_class("td-progress")
        progress.watchers.append(self.refresh)

    def refresh(self) -> None:
        self._attempt(lambda: "")  # This also withdraws a download that is now out of date.

    def _uploaded(self, _: object) -> None:
        if self.upload.value:
            self._attempt(self._import)
            self.upload.value = ()

    def _attempt(self, action: Callable[[], str]) -> None:
        try:
            self.outcome.value = action()
            data = {"text/html": self.html()}
            self.map.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
        except (TripDeskError, OSError) as error:  # Raised from a click, it would go unseen.
            self.outcome.value = Notice("bad", "That did not work.", str(error)).html()
        unsaved = journal.unsaved(self.folder / progress.FILE)
        self.advice.value = _carry("advice", binder=on_binder(), unsaved=unsaved)

    def _export(self) -> str:
        content, lines = transfer.pack(self._course(), self.name.value)
        if len(content) > LARGEST_UPLOAD:
            lines += ["This is too large for the Import button. Use tripdesk import in a terminal."]
        stem = re.sub(r'[\s\\/:*?"<>|]+', "-", self.name.value.strip())
        encoded = base64.b64encode(content).decode("ascii")
        return _carry("export", file=f"tripdesk-{stem}.zip", content=encoded, lines=lines)

    def _import(self) -> str:
        [file] = self.upload.value
        lines = transfer.restore(io.BytesIO(file.content), file.name, self._course())
        return _carry("import", lines=lines)

    def _course(self) -> Path:
        if course := enclosing_course(self.folder):
            return course
        raise TripDeskError("This notebook is not in a course folder. Make one with tripdesk init.")


widget_for = cache(ProgressWidget)
"""Each view has one widget, however often it is shown."""


def _carry(part: str, **values: Any) -> str:
    return render("progress_carry", part=part, **values)
