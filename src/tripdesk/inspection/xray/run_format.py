"""The file format of saved runs.

It holds what was observed: messages, tool schemas and state. Parts and token estimates are worked
out again on loading. Every request repeats the one before it, so each distinct value is stored once
in `values`, and everything else refers to it by its position there.
"""

from typing import Final, Literal

from pydantic import BaseModel, JsonValue, NonNegativeInt

NAME: Final = "tripdesk-runs"
VERSION = 1

Position = NonNegativeInt
State = dict[str, Position | list[Position]]
"""For each key, the position of its value. A list of messages has a list of positions."""


class SavedCall(BaseModel):
    agent: str
    model: str
    aside: bool
    first: bool
    parent: tuple[Position, Position] | None
    """The call, and the tool call in its reply, that started this subagent."""
    messages: list[Position]
    tools: Position
    state: State
    reply: Position | None


class SavedNote(BaseModel):
    code: str
    title: str
    advice: str


class SavedRun(BaseModel):
    task: str
    labels: dict[str, str]
    stopped: str
    notes: list[SavedNote]
    calls: list[SavedCall]
    result: State | Position


class SavedFile(BaseModel):
    format: Literal["tripdesk-runs"]
    version: int
    runs: list[SavedRun]
    values: list[JsonValue]
