"""Making calls from what was observed, and following one agent's calls from each to the next."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage

from tripdesk import compat
from tripdesk.inspection.xray.run import Action, Call
from tripdesk.models import request_parts as parts


def new_call(
    agent: str,
    model: str,
    messages: list[BaseMessage],
    schemas: Sequence[Any],
    state: dict[str, Any],
    parent: Action | None,
) -> Call:
    """A call that is complete once it has been added to a `Conversation`."""
    memory = compat.loaded_memory(state)
    systems = [message for message in messages if isinstance(message, SystemMessage)]
    standing = [piece for system in systems for piece in parts.system_pieces(system, memory)]
    standing += map(parts.tool_piece, schemas)
    return Call(agent, model, messages, standing, [], [], state, parent, True, schemas=schemas)


def set_reply(call: Call, reply: AIMessage) -> None:
    asked = [] if call.aside else reply.tool_calls
    call.reply, call.actions = reply, [Action(call, c["name"], c["args"], c["id"]) for c in asked]


def set_aside(call: Call, caller: str) -> None:
    """Complete a call that middleware or a tool made. It belongs to no agent's conversation."""
    call.agent, call.aside, call.state, call.actions = caller, True, {}, []
    Conversation().add(call)


class Conversation:
    """The calls of one agent on one task."""

    def __init__(self) -> None:
        self._last: Call | None = None
        self._messages: list[BaseMessage] = []
        self._asked: dict[str | None, Any] = {}

    def add(self, call: Call) -> None:
        """Work out what `call` adds, and take the last call's tool results from it."""
        messages = [message for message in call.messages if not isinstance(message, SystemMessage)]
        pairs = enumerate(zip(self._messages, messages, strict=False))
        differ = (n for n, (old, new) in pairs if old is not new and old != new)
        kept = next(differ, min(len(self._messages), len(messages)))
        added = [self._piece(message, call) for message in messages[kept:]]
        before = set(self._last.standing if self._last else ())
        call.conversation = (self._last.conversation[:kept] if self._last else []) + added
        call.new = [piece for piece in call.standing if piece not in before] + added
        call.first = self._last is None
        self._last, self._messages = call, messages

    def action(self, call_id: str | None) -> Action | None:
        """The tool call with this id, if the last reply asked for it."""
        actions = self._last.actions if self._last else []
        return next((action for action in actions if action.id == call_id), None)

    def _piece(self, message: BaseMessage, call: Call) -> parts.Piece:
        if isinstance(message, AIMessage):
            self._asked |= {asked["id"]: asked for asked in message.tool_calls}
        if not isinstance(message, ToolMessage):
            return parts.message_piece(message, None, ())
        paths = (skill["path"] for skill in compat.loaded_skills(call.state))
        piece = parts.message_piece(message, self._asked.get(message.tool_call_id), paths)
        if action := self.action(message.tool_call_id):
            action.result, action.failed = piece.text, parts.is_error(message, action.name)
        return piece
