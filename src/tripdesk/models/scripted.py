"""A model that says what it is told to, for tests and for exact sequences of tool calls."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from langchain_core.messages import AIMessage, BaseMessage
from pydantic import PrivateAttr

from tripdesk.errors import TripDeskError
from tripdesk.models.offline import OfflineModel, ToolUse, as_message

Turn = str | ToolUse | list[ToolUse] | AIMessage


class ScriptedModel(OfflineModel):
    """Plays its turns in order, whatever it is sent. Subagents that share it take turns too.

    A turn is a reply, a tool call as `("read_file", {"file_path": "/AGENTS.md"})`, a list of such
    calls, or an `AIMessage`.
    """

    label: ClassVar[str] = "scripted model"
    _turns: Iterator[AIMessage] = PrivateAttr()

    def __init__(self, turns: Sequence[Turn], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not isinstance(turns, list | tuple):
            raise TripDeskError('ScriptedModel takes a list of turns, as in ["Done."].')
        self._turns = iter([_message(turn, number) for number, turn in enumerate(turns, 1)])

    def next_turn(self, messages: list[BaseMessage], tools: list[dict[str, Any]]) -> AIMessage:
        if (turn := next(self._turns, None)) is None:
            raise TripDeskError(
                "The scripted model has no turns left. End the script with a reply, "
                "and make a new ScriptedModel for each run."
            )
        return turn


def _message(turn: Turn, number: int) -> AIMessage:
    match turn:
        case AIMessage():
            return turn.model_copy()
        case str():
            return as_message(turn, number)
        case (str() as name, dict() as args):
            return as_message([(name, args)], number)
        case list() if turn and all(list(map(type, call)) == [str, dict] for call in turn):
            return as_message(turn, number)
    raise TripDeskError(
        f"Turn {number} of the script is {turn!r}. A turn is a reply in quotes, "
        'or a tool call such as ("ls", {"path": "/"}).'
    )
