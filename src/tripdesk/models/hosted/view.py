"""The box that takes a Groq key, and the meter of tokens spent."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.models.choose import DEFAULT_HOSTED, PRACTICE, chosen
from tripdesk.models.hosted import meter as spending
from tripdesk.models.hosted import settings, switch
from tripdesk.models.hosted.settings import KEY, MODEL
from tripdesk.paths import on_binder
from tripdesk.text import counted
from tripdesk.ui.view import Notice, View, render, show

FREE_TOKENS_A_DAY = 200_000
"""For the default model, on Groq's free tier."""

_TWIN = Notice(
    "plain",
    "Go live on Groq (optional).",
    "Run this cell to get a password box. It tries your key, and keeps it for every lesson "
    "in the course folder's `.env`. One button goes back to the practice model.",
)
_BINDER = Notice(
    "warn",
    "No keys on Binder.",
    "Binder is a shared public service, and its guidelines say never to put a key there. "
    "Every lesson works here on the practice model. To go live, install the course on your "
    "own machine.",
)
_NOTHING_SPENT = Notice(
    "plain", "No tokens spent.", "The practice model is free. With a key, this counts your tokens."
)


class KeyBox(View):
    """The saved twin is always the same: only the live form knows whether there is a key."""

    def html(self) -> str:
        return _TWIN.html()

    def text(self) -> str:
        return _TWIN.text()

    def widget(self) -> Any:
        return self._box

    @cached_property
    def _box(self) -> Any:
        import ipywidgets as w

        # Without continuous updates, the widget's state never holds a key that is being typed.
        self.entry = w.Password(
            placeholder="Paste your Groq key and press Enter",
            continuous_update=False,
            layout={"width": "320px"},
        )
        self.entry.observe(self._take, "value")
        self.back, self.resume, self.forget = buttons = [
            w.Button(description=label, tooltip="", layout={"width": "auto"})
            for label in ("Back to the practice model", "Use Groq again", "Forget the key")
        ]
        self.back.on_click(lambda _: self._do(switch.use_practice))
        self.resume.on_click(lambda _: self._do(switch.use_groq))
        self.forget.on_click(lambda _: self._do(switch.forget_key))
        self.status, self.problem = w.HTML(), w.HTML()
        self._do(lambda: None)
        controls = w.HBox([self.entry, *buttons], layout={"flex_flow": "row wrap"})
        return w.VBox([self.status, controls, self.problem])

    def _take(self, _: object) -> None:
        key, self.entry.value = SecretStr(self.entry.value.strip().strip("'\"")), ""
        if key:
            self.problem.value = Notice("plain", "Trying your key.", "").html()
            self._do(lambda: switch.use_key(key))

    def _do(self, action: Callable[[], str | None]) -> None:
        try:
            caveat = action()
            self.problem.value = Notice("warn", "Key kept.", caveat).html() if caveat else ""
            self._draw()
        except TripDeskError as error:  # Raised from a click, it would show only in a log.
            self.problem.value = Notice("bad", "Nothing changed.", str(error)).html()

    def _draw(self) -> None:
        live, pinned = chosen() != PRACTICE, bool(settings.exported(MODEL))
        self.status.value = _status().html()
        for button, useful in {
            self.back: live and not pinned,
            self.resume: not live and not pinned and settings.groq_key(),
            self.forget: KEY in settings.saved(),
        }.items():
            button.layout.display = None if useful else "none"


def _status() -> Notice:
    name = chosen()
    if settings.exported(MODEL):
        advice = f"`{MODEL}` is set in the environment, and decides until you remove it there."
    elif settings.groq_key() or name != PRACTICE:
        advice = (
            "This holds for every lesson. An agent that you have already made keeps its model "
            "until you run its cell again."
        )
    else:
        advice = "To go live, make a free key at console.groq.com/keys. You can skip this."
    if name == PRACTICE:
        return Notice("plain", "You are on the practice model.", advice)
    return Notice("good", f"You are live on {name}.", advice)


def go_live() -> View:
    """Show a password box that tries a Groq key and keeps it for every notebook."""
    return show(_BINDER if on_binder() else KeyBox())


@dataclass(frozen=True, repr=False)
class MeterView(View):
    here: tuple[spending.Spend, ...]
    today: tuple[spending.Spend, ...]

    def lines(self) -> dict[str, str]:
        return {
            "This notebook": _total(self.here),
            "The whole course, in the last 24 hours": _total(self.today),
        }

    def share(self) -> float:
        """Of the free tier's day. Groq does not count cached tokens against it."""
        spends = (spend for spend in self.today if spend.model == DEFAULT_HOSTED)
        return sum(s.sent - s.cached + s.received for s in spends) / FREE_TOKENS_A_DAY

    def footnote(self) -> str:
        percent = f"{self.share():.0%}" if self.share() >= 0.01 else "under 1%"
        share = f"That is {percent} of the {FREE_TOKENS_A_DAY:,} a day on Groq's free tier"
        source = "These are the provider's own counts, for models from get_model()."
        return f"{share}. {source}" if self.share() else source

    def html(self) -> str:
        return render("meter", view=self)

    def text(self) -> str:
        return "\n".join([*(f"{k}: {v}" for k, v in self.lines().items()), self.footnote()])


def _total(spends: tuple[spending.Spend, ...]) -> str:
    sent, received = sum(s.sent for s in spends), sum(s.received for s in spends)
    cached = sum(spend.cached for spend in spends)
    return (
        f"{sent + received:,} tokens in {counted(len(spends), 'request')} "
        f"({sent:,} sent{f', {cached:,} of them cached' * bool(cached)}; {received:,} received)."
    )


def meter() -> View:
    """Show the tokens that hosted models have spent, by the provider's own counts."""
    here = tuple(spending.this_process)
    today = tuple(spending.last_day()) if here or settings.exported(MODEL) != PRACTICE else ()
    idle = not here and not today and chosen() == PRACTICE
    return show(_NOTHING_SPENT if idle else MeterView(here, today))
