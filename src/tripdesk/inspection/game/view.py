"""Play the model: read the request, choose a move, and have the real agent carry it out."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tripdesk.errors import TripDeskError
from tripdesk.inspection.game.session import Argument, Game
from tripdesk.ui.view import Notice, View, render

REPLY = "Reply in words"
_DOUBLE_CLICK_SECONDS = 0.8
_TEXT = Argument("reply", "string", required=True, description="What you say", choices=())


def play_the_model(build: Callable[[Any], Any], inputs: Mapping[str, Any]) -> "Play":
    """Stand in for the model of the agent that `build(model)` returns, invoked on `inputs`."""
    return Play(partial(Game, build, inputs))


class Play(View):
    """`game` is the run in progress."""

    def __init__(self, start: Callable[[], Game]) -> None:
        self.start, self.game = start, start()
        self._widget: Any = None

    def html(self) -> str:
        return render("play", game=self.game, live=False)

    def text(self) -> str:
        game, call = self.game, self.game.calls[-1]
        pieces = [p for p in call.standing if p.part not in ("wrappers", "tool schemas")]
        lines = [f"You are the model. Request {len(game.calls)}:"]
        lines += [game.role] if game.role else []
        lines += [f"[{piece.part}] {piece.text}" for piece in pieces]
        lines += [f"[{piece.label}] {piece.text}" for piece in call.conversation]
        lines.append(game.error or game.reply or f"Reply, or call: {', '.join(game.tools)}")
        return "\n".join(lines)

    def widget(self) -> Any:
        self._widget = self._widget or _Controls(self).box
        return self._widget


class _Controls:
    """There is no dropdown, because JupyterLab takes the keys typed in one for shortcuts."""

    def __init__(self, play: Play) -> None:
        import ipywidgets as widgets

        self.play = play
        self.sent_at: float | None = None
        """When the last move was carried out, unless another has been chosen since."""
        self.request, self.problem = widgets.HTML(), widgets.HTML()
        self.move = widgets.ToggleButtons(style={"button_width": "auto"})
        # These labels are given the focus, so that the next Tab goes to the control below them.
        self.title = widgets.Label("Your move", tabbable=False).add_class("td-title")
        self.about = widgets.Label(tabbable=False).add_class("td-about")
        self.fields = widgets.VBox()
        self.form = widgets.VBox([self.title, self.move, self.about, self.fields])
        self.send = widgets.Button(description="Send", button_style="primary")
        self.again = widgets.Button(description="Start again")
        style = widgets.HTML(render("play_style"), layout={"display": "none"})
        buttons = widgets.HBox([self.send, self.again]).add_class("td-buttons")
        self.box = widgets.VBox([self.request, self.form, self.problem, buttons, style])
        self.box.add_class("td-play")
        self.move.observe(self._draw_fields, "value")
        self.move.on_msg(lambda *_: self.about.focus())
        self.send.on_click(self._send)
        self.again.on_click(self._restart)
        self._draw()

    def _send(self, _: object) -> None:
        game = self.play.game
        typed = {field.description: field.value for field in self.fields.children}
        just_sent = self.sent_at and time.monotonic() - self.sent_at < _DOUBLE_CLICK_SECONDS
        if just_sent and not any(typed.values()):
            return  # The second half of a double click, on a form that was drawn in between.
        try:
            if self.move.value == REPLY:
                game.say(typed[_TEXT.name])
            else:
                game.call(self.move.value, typed)
        except TripDeskError as error:
            self.problem.value = Notice("warn", "Not sent.", str(error)).html()
            return
        self._draw()
        self.sent_at = time.monotonic()
        (self.again if game.over else self.title).focus()

    def _restart(self, _: object) -> None:
        self.play.game = self.play.start()
        self.move.value = REPLY
        self._draw()
        self.title.focus()

    def _draw(self) -> None:
        game, chosen = self.play.game, self.move.value
        self.request.value = render("play", game=game, live=True)
        self.form.layout.display = self.send.layout.display = "none" if game.over else None
        who = game.calls[-1].agent
        self.title.value = "Your move" if who == "main" else f"Your move, as {who}"
        self.move.options = [REPLY, *game.tools]
        self.move.value = chosen if chosen in game.tools else REPLY
        self._draw_fields()

    def _draw_fields(self, _: object = None) -> None:
        tool = self.play.game.tools.get(self.move.value)
        self.problem.value, self.sent_at = "", None
        self.about.value = tool.description if tool else "A reply ends this agent's work."
        old = self.fields.children
        self.fields.children = [self._field(a) for a in (tool.arguments if tool else [_TEXT])]
        for field in old:
            field.close()

    def _field(self, argument: Argument) -> Any:
        import ipywidgets as widgets

        advice = ", ".join(argument.choices) or argument.description or argument.wanted
        shared = {
            "description": argument.name,
            "placeholder": advice if argument.required else f"Optional. {advice}",
            "layout": {"width": "auto"},
            # Sent key by key, the last keys can reach a slow kernel after the click on Send.
            "continuous_update": False,
        }
        if argument.choices or argument.name.endswith("path"):
            return widgets.Combobox(options=argument.choices or self.play.game.paths, **shared)
        if argument.kind == "string":
            return widgets.Textarea(rows=2, **shared)
        return widgets.Text(**shared)
