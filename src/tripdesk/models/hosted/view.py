"""The `go_live()` box: choose a model on this computer or on Groq, or go back."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from pydantic import SecretStr

from tripdesk.errors import TripDeskError
from tripdesk.models.choose import PRACTICE, chosen
from tripdesk.models.hosted import servers, settings, switch, waiting
from tripdesk.models.hosted.settings import KEY, LOCAL, MODEL, SERVER
from tripdesk.paths import on_binder
from tripdesk.ui.view import Notice, View, show

_OTHER = "Another server"
_SAVED = Notice(
    "plain",
    "Go live (optional).",
    "Run this cell to choose a language model: one on your own computer, which needs no key, or "
    "one on Groq. The choice holds for every lesson. One button goes back to the practice model.",
)
_BINDER = Notice(
    "warn",
    "No keys on Binder.",
    "Binder is a shared public service, and its guidelines say never to put a key there. It "
    "cannot reach a model on your computer either. Every lesson works here on the practice "
    "model. To go live, install the course on your own machine.",
)
_OWN_SERVER = Notice(
    "plain",
    "On this computer, with no key.",
    "Start Ollama, LM Studio or llama.cpp first. For a laptop with 8 GB of memory we suggest "
    "`ollama pull qwen3:4b-instruct`. We have not run that model: the course was tested on a "
    "much smaller one, granite-4.0-350m.",
)
_GROQ = Notice("plain", "On Groq.", "Make a free key at console.groq.com/keys.")


class LiveBox(View):
    """The saved output is always the same: only the live form knows what is chosen."""

    def html(self) -> str:
        return _SAVED.html()

    def text(self) -> str:
        return _SAVED.text()

    def widget(self) -> Any:
        return self._box

    @cached_property
    def _box(self) -> Any:
        import ipywidgets as w

        def button(label: str, action: Callable[[], str | None]) -> Any:
            made = w.Button(description=label, tooltip="", layout={"width": "auto"})
            made.on_click(lambda _: self._do(action))
            return made

        def row(*controls: Any) -> Any:
            return w.HBox(controls, layout={"flex_flow": "row wrap"})

        self.status, self.problem = w.HTML(), w.HTML()
        self.back = button("Back to the practice model", switch.use_practice)
        self.resume = button("Use Groq again", switch.use_groq)
        self.forget = button("Forget the key", switch.forget_key)

        self.program = w.Dropdown(options=[*servers.USUAL_ADDRESSES, _OTHER], description="Server")
        self.address = w.Text(description="Address", placeholder="http://127.0.0.1:8000/v1")
        self.list_models = button("List its models", self._list_models)
        self.model = w.Dropdown(description="Model")
        self.use_model = button("Try it and use it", self._use_model)
        self.choice = row(self.model, self.use_model)
        self.program.observe(lambda _: self._do(self._fill_address), "value")
        self.address.observe(lambda _: self._offer([]), "value")

        # Without continuous updates, the widget's state never holds a key that is being typed.
        self.entry = w.Password(
            placeholder="Paste your Groq key and press Enter",
            continuous_update=False,
            layout={"width": "320px"},
        )
        self.entry.observe(self._take_key, "value")

        self._offer([])
        self._do(self._start)
        own_server = [row(self.program, self.address, self.list_models), self.choice]
        return w.VBox(
            [
                self.status,
                row(self.back),
                w.HTML(_OWN_SERVER.html()),
                *own_server,
                w.HTML(_GROQ.html()),
                row(self.entry, self.resume, self.forget),
                self.problem,
            ]
        )

    def _start(self) -> None:
        if not (address := settings.setting(SERVER)):
            return self._fill_address()
        root = servers.server_at(address, SERVER).root
        usual = {address: program for program, address in servers.USUAL_ADDRESSES.items()}
        self.program.value, self.address.value = usual.get(root, _OTHER), address

    def _fill_address(self) -> None:
        usual = servers.USUAL_ADDRESSES.get(self.program.value, "")
        is_ollama = self.program.value == "Ollama"
        self.address.value = servers.ollama_server().root if is_ollama else usual

    def _offer(self, models: list[str]) -> None:
        self.model.options = models
        self.model.value = models[0] if models else None
        self.choice.layout.display = None if models else "none"

    def _list_models(self) -> None:
        self._offer([])
        self._progress("Asking the server for its models.")
        self._offer(servers.typed_server(self.address.value).models())

    def _use_model(self) -> None:
        self._progress("Asking the model to call a tool. The server may have to load it first.")
        switch.use_server(self.address.value, self.model.value)

    def _take_key(self, _: object) -> None:
        key, self.entry.value = SecretStr(self.entry.value.strip().strip("'\"")), ""
        if key:
            self._progress("Trying your key.")
            self._do(lambda: switch.use_key(key))

    def _progress(self, text: str) -> None:
        self.problem.value = Notice("plain", "Please wait.", text.strip()).html()

    def _do(self, action: Callable[[], str | None]) -> None:
        try:
            with waiting.shown_by(self._progress):
                caveat = action()
            self.problem.value = Notice("warn", "Key kept.", caveat).html() if caveat else ""
            self._draw()
        except TripDeskError as error:  # Raised from a click, it would show only in a log.
            self.problem.value = Notice("bad", "Nothing changed.", str(error)).html()

    def _draw(self) -> None:
        name, pinned = chosen(), bool(settings.exported(MODEL))
        self.status.value = _status(name).html()
        for button, useful in {
            self.back: name != PRACTICE and not pinned,
            self.resume: not name.startswith("groq:") and not pinned and settings.groq_key(),
            self.forget: KEY in settings.saved(),
        }.items():
            button.layout.display = None if useful else "none"


def _status(name: str) -> Notice:
    if settings.exported(MODEL):
        advice = f"`{MODEL}` is set in the environment, and decides until you remove it there."
    elif name != PRACTICE or settings.groq_key() or settings.setting(SERVER):
        advice = (
            "This holds for every lesson. An agent that you have already made keeps its model "
            "until you run its cell again."
        )
    else:
        advice = "Every lesson works on it, so you can skip this box."
    if name == PRACTICE:
        return Notice("plain", "You are on the practice model.", advice)
    if name.startswith(f"{LOCAL}:"):
        advice = f"Requests go to `{settings.setting(SERVER)}`. {advice}"
    return Notice("good", f"You are live on {name}.", advice)


def go_live() -> View:
    """Show a box that tries a model on this computer, or a Groq key, for every notebook."""
    return show(_BINDER if on_binder() else LiveBox())
