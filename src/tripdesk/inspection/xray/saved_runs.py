"""Saving runs to a file, without secrets, and loading them again. Loading runs no code."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import Any, cast

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    SystemMessage,
    message_to_dict,
    messages_from_dict,
)
from langgraph.types import GraphOutput
from pydantic_core import to_jsonable_python

from tripdesk.errors import TripDeskError
from tripdesk.files import put
from tripdesk.inspection.xray import run_format
from tripdesk.inspection.xray.conversation import Conversation, new_call, set_aside, set_reply
from tripdesk.inspection.xray.evidence import Note
from tripdesk.inspection.xray.run import Run
from tripdesk.inspection.xray.run_format import SavedCall, SavedFile, SavedNote, SavedRun, State
from tripdesk.inspection.xray.view import XRay

FilePath = str | PathLike[str]


class LoadedRun(XRay):
    @property
    def headline(self) -> str:
        return f"{super().headline}, recorded earlier"


def save_runs(runs: Iterable[Run], path: FilePath) -> Path:
    """Write `runs` to one file. It may replace saved runs, but no other kind of file."""
    from tripdesk.redaction import redact

    path, values = Path(path).expanduser(), _Values()
    if path.exists() and (path.is_dir() or path.stat().st_size):
        try:
            _read(path)
        except TripDeskError as error:
            raise TripDeskError(f"{error} It was left as it is. Choose another name.") from None
    saved = [_saved(run, values).model_dump(mode="json") for run in runs]
    # One run or value a line, so that two files can be compared.
    runs_text, values_text = (",\n".join(map(json.dumps, x)) for x in redact([saved, values.all]))
    head = f'"format": "{run_format.NAME}", "version": {run_format.VERSION}'
    text = f'{{{head},\n"runs": [\n{runs_text}\n],\n"values": [\n{values_text}\n]}}\n'
    try:
        put(path, text.encode())
    except OSError as error:
        raise TripDeskError(f"{path} could not be written: {error.strerror}.") from None
    return path


def load_run(path: FilePath) -> XRay:
    """The run that `run.save(path)` stored."""
    runs = load_runs(path)
    if len(runs) != 1:
        raise TripDeskError(f"{path} holds {len(runs)} runs. `load_runs` returns them as a list.")
    return runs[0]


def load_runs(path: FilePath) -> list[XRay]:
    """The runs in a file, or in all the `.json` files of a folder, in the order of their names."""
    path = Path(path).expanduser()
    if path.is_dir():
        return [run for file in sorted(path.glob("*.json")) for run in load_runs(file)]
    try:
        file = SavedFile.model_validate(_read(path))
        return list(map(_Loader(file.values).run, file.runs))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        reason = f"{type(error).__name__}: {' '.join(str(error).split())[:160]}"
        raise TripDeskError(f"{path} is damaged, and cannot be loaded ({reason}).") from None


def _read(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise TripDeskError(f"{path} could not be read: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise TripDeskError(f"{path} is not a saved run: it is not complete JSON.") from None
    if not isinstance(content, dict) or content.get("format") != run_format.NAME:
        raise TripDeskError(f"{path} is not a saved run.")
    if content.get("version") != run_format.VERSION:
        raise TripDeskError(
            f"{path} has format version {content.get('version')}, and this Trip Desk reads "
            f"version {run_format.VERSION}. A newer Trip Desk may be able to read it."
        )
    return content


class _Values:
    """The table of distinct values."""

    def __init__(self) -> None:
        self.all: list[Any] = []
        self._by_text: dict[str, int] = {}
        self._by_identity: dict[int, tuple[Any, int]] = {}
        """It holds each value too, so that no other object can be given that identity."""

    def position(self, value: Any) -> int:
        if id(value) not in self._by_identity:
            plain = _plain(value)
            position = self._by_text.setdefault(json.dumps(plain), len(self.all))
            if position == len(self.all):
                self.all.append(plain)
            self._by_identity[id(value)] = value, position
        return self._by_identity[id(value)][1]

    def state(self, state: Mapping[str, Any]) -> State:
        return {
            str(key): list(map(self.position, value))
            if _are_messages(value)
            else self.position(value)
            for key, value in state.items()
        }


def _plain(value: Any) -> Any:
    """`value` as JSON data. Of an object that has no such form, only its type is kept."""
    if isinstance(value, SystemMessage):  # Each request gives the same text a new random id.
        value = value.model_copy(update={"id": None})
    if isinstance(value, BaseMessage):
        value = message_to_dict(value)
    return json.loads(json.dumps(value, default=_as_data, skipkeys=True))


def _as_data(value: Any) -> Any:
    if isinstance(value, bytes):  # Encoded, a secret in them would not be found.
        return f"<{len(value)} bytes>"
    return to_jsonable_python(value, fallback=lambda other: f"<{type(other).__name__}>")


def _are_messages(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, BaseMessage) for item in value)


def _saved(run: Run, values: _Values) -> SavedRun:
    places = {
        action: (number, index)
        for number, call in enumerate(run.calls)
        for index, action in enumerate(call.actions)
    }
    calls = [
        SavedCall(
            agent=call.agent,
            model=call.model,
            aside=call.aside,
            first=call.first,
            parent=places.get(call.parent) if call.parent else None,
            messages=list(map(values.position, call.messages)),
            tools=values.position(call.schemas),
            state=values.state(call.state),
            reply=values.position(call.reply) if call.reply else None,
        )
        for call in run.calls
    ]
    result = run.result.value if isinstance(run.result, GraphOutput) else run.result
    labels = run.labels | {"deepagents": run.labels.get("deepagents", _deepagents_version())}
    return SavedRun(
        task=run.task,
        labels={str(key): str(value) for key, value in labels.items()},
        stopped=run.stopped if isinstance(run, XRay) else "",
        notes=[SavedNote(**vars(note)) for note in run.notes] if isinstance(run, XRay) else [],
        calls=calls,
        result=values.state(result) if isinstance(result, Mapping) else values.position(result),
    )


@cache
def _deepagents_version() -> str:
    return version("deepagents")


class _Loader:
    def __init__(self, values: list[Any]) -> None:
        self.values = values
        self.message = cache(lambda position: messages_from_dict([values[position]])[0])

    def state(self, saved: State) -> dict[str, Any]:
        return {
            key: list(map(self.message, at)) if isinstance(at, list) else self.values[at]
            for key, at in saved.items()
        }

    def run(self, saved: SavedRun) -> XRay:
        notes = [Note(**note.model_dump()) for note in saved.notes]
        run = LoadedRun(labels=saved.labels, stopped=saved.stopped, notes=notes)
        run.task, result = saved.task, saved.result
        run.result = self.values[result] if isinstance(result, int) else self.state(result)
        conversations: dict[object, Conversation] = {}
        for one in saved.calls:
            parent = run.calls[one.parent[0]].actions[one.parent[1]] if one.parent else None
            messages, schemas = list(map(self.message, one.messages)), self.values[one.tools]
            call = new_call(one.agent, one.model, messages, schemas, self.state(one.state), parent)
            whose = one.agent, one.parent
            if one.aside:
                set_aside(call, one.agent)
            else:
                if one.first or whose not in conversations:
                    conversations[whose] = Conversation()
                conversations[whose].add(call)
            if one.reply is not None:
                set_reply(call, cast(AIMessage, self.message(one.reply)))
            run.calls.append(call)
        return run
