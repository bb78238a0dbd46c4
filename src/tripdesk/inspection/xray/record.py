"""Recording every model call that is made inside a `with` block, subagents' included.

LangGraph gives each step a namespace, such as `tools:ID|model:ID` for a subagent's model step. All
but the last name in it identify one agent on one task.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import LLMResult
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tracers.context import register_configure_hook

from tripdesk import compat
from tripdesk.inspection.xray.conversation import Conversation, new_call, set_aside, set_reply
from tripdesk.inspection.xray.run import Action, Call, Run
from tripdesk.models.offline import OFFLINE_PROVIDER

_HOOK = re.compile(r"([^|]+)\.(?:before|after)_(?:agent|model):")
_MIDDLEWARE = "middleware"


@dataclass
class _Agent:
    """One agent at work on one task."""

    conversation: Conversation = field(default_factory=Conversation)
    carried: frozenset[str] | None = None
    state: dict[str, Any] = field(default_factory=dict)
    step_calls: list[Call] | None = None
    """During a model step, its calls. Middleware may make some, and only its end shows which."""

    def end_step(self, output: object) -> None:
        calls, self.step_calls = self.step_calls or [], None
        # A graph of your own may have a node named `model` too, which returns no list of commands.
        turn = self._turn(calls, output) if isinstance(output, list) else None
        for call in calls:
            # A retry or a fallback sends the same request as the call whose reply was kept.
            if not isinstance(output, list) or (turn and call.standing == turn.standing):
                self.conversation.add(call)
            else:
                set_aside(call, _MIDDLEWARE)

    def _turn(self, calls: list[Call], commands: list[Any]) -> Call | None:
        """The call whose reply the step kept, or else the likeliest to be the agent's request."""
        kept = {getattr(message, "id", "") for message in compat.step_messages(commands)}
        if answered := [call for call in calls if call.reply and call.reply.id in kept]:
            return answered[-1]
        latest = [getattr(message, "id", "") for message in self.state.get("messages", [])[-1:]]
        likely = [c for c in calls if len(c.tools) > 1 or any(m.id in latest for m in c.messages)]
        return max(reversed(likely), key=lambda call: len(call.tools), default=None)


class _Recorder(BaseCallbackHandler):
    run_inline = True

    def __init__(self, run: Run) -> None:
        self.run = run
        self.agents: dict[str, _Agent] = {}
        self.steps: dict[UUID, _Agent] = {}
        self.tools: dict[str, Action] = {}
        """The tool calls that are running, by namespace."""
        self.tool_runs: dict[UUID, str] = {}
        self.waiting: dict[UUID, Call] = {}

    def _agent(self, place: str) -> _Agent:
        return self.agents.setdefault(place.rpartition("|")[0], _Agent())

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **event: Any) -> None:
        node = (event.get("metadata") or {}).get("langgraph_node")
        if not isinstance(inputs, dict) or not node or event.get("name") != node:
            return
        agent = self._agent(_namespace(event))
        if agent.carried is None:
            agent.carried = frozenset(key for key, value in inputs.items() if value is not None)
        if node == "model" and agent.step_calls is None:
            agent.state, agent.step_calls, self.steps[run_id] = inputs, [], agent

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **event: Any) -> None:
        if agent := self.steps.pop(run_id, None):
            agent.end_step(outputs)

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **event: Any) -> None:
        self.on_chain_end([], run_id=run_id)

    def on_tool_start(self, serialized: Any, input_str: str, *, run_id: UUID, **event: Any) -> None:
        place = _namespace(event)
        if action := self._agent(place).conversation.action(event.get("tool_call_id")):
            self.tools[place], self.tool_runs[run_id] = action, place

    def on_tool_end(self, output: Any, *, run_id: UUID, **event: Any) -> None:
        self.tools.pop(self.tool_runs.pop(run_id, ""), None)

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], *, run_id: UUID, **event: Any
    ) -> None:
        metadata, place = event.get("metadata") or {}, _namespace(event)
        agent, parent = self._agent(place), self._enclosing_tool(place)
        name = _agent_name(metadata.get(compat.AGENT_NAME_KEY), parent, place)
        model = _model_name(metadata, serialized)
        schemas = (event.get("invocation_params") or {}).get("tools") or []
        call = new_call(name, model, messages[0], schemas, agent.state, parent)
        call.carried, call.config = agent.carried or frozenset(), var_child_runnable_config.get()
        self.waiting[run_id] = call
        self.run.calls.append(call)
        if caller := metadata.get(compat.PURPOSE_KEY) or self._other_caller(place):
            set_aside(call, caller)
        elif agent.step_calls is None:
            agent.conversation.add(call)
        else:
            agent.step_calls.append(call)

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **event: Any) -> None:
        reply = getattr(response.generations[0][0], "message", None)
        if (call := self.waiting.pop(run_id, None)) and isinstance(reply, AIMessage):
            set_reply(call, reply)

    def _other_caller(self, place: str) -> str | None:
        """The tool or middleware that calls a model at `place`. None for an agent's own step."""
        if hook := _HOOK.search(place):
            return hook[1]
        if place in self.tools:
            return self.tools[place].name
        outer, _, step = place.rpartition("|")
        around = self.agents.get(outer.rpartition("|")[0]) if outer else None
        return (
            _MIDDLEWARE
            if step.startswith("tools:") or (around and around.step_calls is not None)
            else None
        )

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
    token = _recorder.set(recorder := _Recorder(run))
    try:
        yield run
    finally:
        _recorder.reset(token)
        for agent in recorder.steps.values():  # A cancelled step reports no end.
            agent.end_step([])
        if outer:  # Such as a check, when the answer uses `xray`.
            outer.run.calls += run.calls[known:]
