"""What every view shares: templates, the two forms of a view, and showing one in a notebook.

Styles are literal and inline, because a notebook that is not yet trusted loses every other kind.
Text keeps the theme's colour and backgrounds are translucent, so one style suits light and dark.
"""

import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from markupsafe import Markup

if TYPE_CHECKING:
    from jinja2 import Environment

PART_COLOURS = {
    "system prompt": "#6ea8fe",
    "memory": "#f5b041",
    "wrappers": "#b8bec6",
    "skill index": "#3cc5a0",
    "skill bodies": "#b5e061",
    "tool schemas": "#c3aef0",
    "conversation": "#f490b4",
}
TONES = {"good": "46,160,67", "bad": "224,82,74", "warn": "210,153,34", "plain": "128,134,144"}

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def prose(text: str) -> Markup:
    """Escape `text`, and set its `backticked` spans as code."""
    from tripdesk.markdown import split_code

    code = Markup("<code>{}</code>")
    return Markup().join(code.format(p) if is_code else p for p, is_code in split_code(str(text)))


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(sorted(Path(__file__).parents[1].glob("**/templates"))),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(prose=prose, commas="{:,}".format)
    templates.globals.update(colours=PART_COLOURS, tones=TONES)
    return templates


def render(template: str, /, **values: Any) -> str:
    """Fill `<template>.html`, from any feature's `templates` folder. Every value is escaped."""
    html = _templates().get_template(f"{template}.html").render(values)
    return html.encode("utf-8", "backslashreplace").decode("utf-8")


def shell() -> Any:
    """The running IPython shell, or None. Never imports IPython for a plain script."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def notebook_folder() -> Path:
    """The running notebook's folder, even after a change of directory."""
    return Path(shell().starting_dir) if shell() else Path.cwd()


class View:
    """Something with an HTML form for notebooks and a plain-text form for everywhere else."""

    def html(self) -> str:
        raise NotImplementedError

    def text(self) -> str:
        raise NotImplementedError

    def widget(self) -> Any:
        """The live form, if there is one. A notebook saves the HTML in its place."""
        return None

    def __repr__(self) -> str:
        return printable(self.text())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data: dict[str, Any] = {"text/plain": repr(self), "text/html": self.html()}
        if (widget := self.widget()) is None:
            return data, {}
        return widget._repr_mimebundle_() | data, {"tripdesk": {"twin": True}}


@dataclass(frozen=True, repr=False)
class Notice(View):
    """A short message in a coloured box, with an optional listing under it."""

    tone: str
    title: str
    message: str
    listing: str = ""

    def html(self) -> str:
        return render("notice", notice=self)

    def text(self) -> str:
        return f"{self.title} {self.message}\n{self.listing}".strip()


V = TypeVar("V", bound=View)


def show(view: V) -> V:
    """Display `view` at once, wherever in a cell it is made, and not again as the cell's value."""
    if (running := shell()) is None:
        return view
    from IPython.display import display

    display(view)
    vars(view)["_ipython_display_"] = lambda: None

    def allow_again(_: object) -> None:
        del vars(view)["_ipython_display_"]
        running.events.unregister("post_run_cell", allow_again)

    running.events.register("post_run_cell", allow_again)
    return view
