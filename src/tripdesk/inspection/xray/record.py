"""Recording every model call that is made inside a `with` block, subagents' included."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
from langchain_core.outputs import LLMResult
from langchain_core.tracers.context import register_configure_hook

from tripdesk import compat
from tripdesk.inspection.xray.run import Action, Call, Run
from tripdesk.models import request_parts as parts
from tripdesk.models.offline import OFFLINE_PROVIDER


@dataclass
class _Conversation:
    """The calls of one agent on one task."""

    state: dict[str, Any] = field(default_factory=dict)
    last: Call | None = None
    messages: list[BaseMessage] = field(default_factory=list)
    pieces: list[parts.Piece] = field(default_factory=list)
    asked: dict[str | None, Any] = field(default_factory=dict)

    def advance(self, messages: list[BaseMessage]) -> int:
        """Take in the next request's messages, and return how many the last one had too."""
        pairs = enumerate(zip(self.messages, messages, strict=False))
        differ = (n for n, (old, new) in pairs if old is not new and old != new)
        kept = next(differ, min(len(self.messages), len(messages)))
        self.messages, self.pieces = messages, self.pieces[:kept]
        paths = [skill["path"] for skill in compat.loaded_skills(self.state)]
        waiting = {action.id: action for action in self.last.actions} if self.last else {}
        for message in messages[kept:]:
            asked = None
            if isinstance(message, AIMessage):
                self.asked |= {call["id"]: call for call in message.tool_calls}
            elif isinstance(message, ToolMessage):
                asked = self.asked.get(message.tool_call_id)
                if action := waiting.get(message.tool_call_id):
                    action.result, action.failed = message.text, message.status == "error"
            self.pieces.append(parts.message_piece(message, asked, paths))
        return kept


class _Recorder(BaseCallbackHandler):
    """LangGraph gives each step a namespace, such as `tools:ID|model:ID` for a subagent's."""

    run_inline = True

    def __init__(self, run: Run) -> None:
        self.run = run
        self.conversations: dict[str, _Conversation] = {}
        self.tools: dict[str, Action] = {}
        self.waiting: dict[UUID, Call] = {}

    def _conversation(self, key: str) -> _Conversation:
        return self.conversations.setdefault(key, _Conversation())

    def on_chain_start(self, serialized: Any, inputs: Any, **event: Any) -> None:
        if event.get("name") == "model" and isinstance(inputs, dict):
            self._conversation(_namespace(event).rpartition("|")[0]).state = inputs

    def on_tool_start(self, serialized: Any, input_str: str, **event: Any) -> None:
        last = self._conversation(_namespace(event).rpartition("|")[0]).last
        for action in last.actions if last else ():
            if action.id == event.get("tool_call_id"):
                self.tools[_namespace(event)] = action

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], *, run_id: UUID, **event: Any
    ) -> None:
        metadata, place = event.get("metadata") or {}, _namespace(event)
        graph = place.rpartition("|")[0]
        parent = self._enclosing_tool(place)
        agent = _agent_name(metadata.get(compat.AGENT_NAME_KEY), parent, place)
        # A summary, or a model that a tool calls directly, is no turn of the agent's own.
        if aside := metadata.get(compat.PURPOSE_KEY) or (
            place in self.tools and self.tools[place].name
        ):
            agent, graph = aside, str(run_id)
        conversation = self._conversation(graph)
        memory = compat.loaded_memory(conversation.state)
        systems = [message for message in messages[0] if isinstance(message, SystemMessage)]
        schemas = (event.get("invocation_params") or {}).get("tools") or []
        standing = [piece for system in systems for piece in parts.system_pieces(system, memory)]
        standing += map(parts.tool_piece, schemas)
        kept = conversation.advance([m for m in messages[0] if not isinstance(m, SystemMessage)])
        before = set(conversation.last.standing if conversation.last else ())
        call = Call(
            agent=agent,
            model=_model_name(metadata, serialized),
            messages=messages[0],
            standing=standing,
            conversation=conversation.pieces,
            new=[piece for piece in standing if piece not in before] + conversation.pieces[kept:],
            state=conversation.state,
            parent=parent,
            first=conversation.last is None,
        )
        conversation.last = self.waiting[run_id] = call
        self.run.calls.append(call)

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **event: Any) -> None:
        reply = getattr(response.generations[0][0], "message", None)
        if (call := self.waiting.pop(run_id, None)) and isinstance(reply, AIMessage):
            call.reply = reply
            call.actions = [Action(call, c["name"], c["args"], c["id"]) for c in reply.tool_calls]

    def _enclosing_tool(self, place: str) -> Action | None:
        while place and place not in self.tools:
            place = place.rpartition("|")[0]
        return self.tools.get(place)


def _namespace(event: dict[str, Any]) -> str:
    return str((event.get("metadata") or {}).get("langgraph_checkpoint_ns", ""))


def _agent_name(name: str | None, parent: Action | None, place: str) -> str:
    if parent is None:
        # A resumed run can begin inside a subagent, whose parent's call was in the run before.
        return (name or "subagent") if place.startswith("tools:") else "main"
    # An agent with no name of its own inherits its caller's, so it goes by the tool that ran it.
    inherited = parent.call.reply and name == parent.call.reply.name and parent.name != "task"
    return name if name and not inherited else parent.name


def _model_name(metadata: dict[str, Any], serialized: Any) -> str:
    provider, name = metadata.get("ls_provider"), metadata.get("ls_model_name")
    if not name:
        return str((serialized or {}).get("name", "unnamed model"))
    return str(name if provider in (None, OFFLINE_PROVIDER) else f"{provider}:{name}")


# LangChain adds this variable's handler to every run, so the caller's config needs no change.
_recorder: ContextVar[_Recorder | None] = ContextVar("tripdesk_recorder", default=None)
register_configure_hook(_recorder, inheritable=True)


@contextmanager
def recording(run: Run | None = None) -> Iterator[Run]:
    """Add the block's model calls to `run`, or to a new one, as they are made."""
    run, outer = run or Run(), _recorder.get()
    known = len(run.calls)
    token = _recorder.set(_Recorder(run))
    try:
        yield run
    finally:
        _recorder.reset(token)
        if outer:  # Such as a check, when the answer uses `xray`.
            outer.run.calls += run.calls[known:]
