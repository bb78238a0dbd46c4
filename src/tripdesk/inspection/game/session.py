"""A real agent whose model is a person.

The model pauses the graph with LangGraph's `interrupt`, and a move resumes it. So nothing waits
between moves, and each tool runs once.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from langchain_core.messages import AIMessage, BaseMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from tripdesk.errors import TripDeskError
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Call
from tripdesk.models.offline import OfflineModel, as_message
from tripdesk.text import error_line

_OFFER = "tripdesk_tools"
_PATH = re.compile(r"(?<![\w/.<:])/[\w.-]+/[\w./-]*\w")
_EXAMPLES = {
    "integer": "a whole number, such as 20",
    "number": "a number, such as 1.5",
    "boolean": "true or false",
    "array": 'a list, such as [1200, 300] or ["a", "b"]',
    "object": 'a mapping, such as {"a": 1}',
}


class _Player(OfflineModel):
    label: ClassVar[str] = "player"

    def next_turn(self, messages: list[BaseMessage], tools: list[dict[str, Any]]) -> AIMessage:
        return as_message(*interrupt({_OFFER: tools}))


@dataclass(frozen=True)
class Argument:
    """One argument of a tool, as its schema describes it."""

    name: str
    kind: str
    required: bool
    description: str
    choices: tuple[str, ...]

    @property
    def wanted(self) -> str:
        return _EXAMPLES.get(self.kind, "text")

    def read(self, typed: str) -> Any:
        """The value that was typed. Whether it suits the tool is for the agent to say."""
        if self.kind not in _EXAMPLES:
            return typed.strip() if self.name.endswith("path") else typed
        try:
            return json.loads(typed)
        except ValueError:
            raise TripDeskError(f"`{self.name}` takes {self.wanted}.") from None


@dataclass(frozen=True)
class Tool:
    description: str
    arguments: tuple[Argument, ...]


class Game:
    """One run of the agent that `build(model)` returns, paused at each model call."""

    def __init__(self, build: Callable[[Any], Any], inputs: Mapping[str, Any]) -> None:
        if not callable(build) or not hasattr(agent := build(_Player()), "nodes"):
            raise TripDeskError(
                "play_the_model needs a function that takes a model and returns an agent, "
                "such as `lambda model: create_deep_agent(model)`."
            )
        if not isinstance(inputs, Mapping):
            raise TripDeskError('Give the input as invoke takes it: {"messages": "Plan a trip."}.')
        self._agent = agent.copy({"checkpointer": InMemorySaver()})
        self.calls: list[Call] = []
        """Each request so far. Until the game is over, the last one waits for a move."""
        self.tools: dict[str, Tool] = {}
        self.over = False
        self.reply = ""
        self.error = ""
        """Why the run stopped, if it did not end with a reply."""
        self._advance(dict(inputs))
        if not self.calls:
            raise TripDeskError(
                self.error or "The agent never called you. Build it on the model that it is given."
            )

    @property
    def role(self) -> str:
        """Whose model the player is, if not the main agent's."""
        call = self.calls[-1]
        if call.aside:
            return f"You are now asked by `{call.agent}`, which gets your reply."
        if call.agent == "main":
            return ""
        return (
            f"You are now the subagent `{call.agent}`. "
            "Your reply goes to the agent that called it, not to the user."
        )

    @property
    def paths(self) -> list[str]:
        """The paths that the waiting request mentions, outside the library's own text."""
        parts = ("system prompt", "memory", "skill index", "skill bodies", "conversation")
        return list(dict.fromkeys(_PATH.findall("\n".join(map(self.calls[-1].part, parts)))))

    def call(self, tool: str, typed: Mapping[str, str]) -> None:
        """Have the agent run `tool`, with its arguments as they were typed into a form."""
        if tool not in self.tools:
            raise TripDeskError(f"This request offers no tool `{tool}`.")
        args = {}
        for argument in self.tools[tool].arguments:
            text = typed.get(argument.name, "")
            # Replacing with nothing is how edit_file deletes.
            if text.strip() or argument.name == "new_string":
                args[argument.name] = argument.read(text)
            elif argument.required:
                raise TripDeskError(f"`{tool}` needs `{argument.name}`.")
        self._move([(tool, args)])

    def say(self, text: str) -> None:
        """Reply with no tool call, which ends this agent's work."""
        if not text.strip():
            raise TripDeskError("Type your reply first.")
        self._move(text)

    def _move(self, turn: object) -> None:
        if self.over:
            raise TripDeskError("This run is over. Start again.")
        self._advance(Command(resume=[turn, len(self.calls)]))

    def _advance(self, inputs: object) -> None:
        self.over = True
        try:
            with quietly(), guarded_skills(), recording() as run:
                result = self._agent.invoke(inputs, {"configurable": {"thread_id": "game"}})
        except Exception as error:  # The agent's own tools may raise anything.
            self.error = f"The agent stopped with {error_line(error)}"
            return
        pause = next((each.value for each in result.get("__interrupt__", ())), None)
        if pause is None:
            self.reply = result["messages"][-1].text
        elif isinstance(pause, dict) and _OFFER in pause:
            self.over = False
            self.calls.append(run.calls[-1])
            self.tools = {t["function"]["name"]: _tool(t["function"]) for t in pause[_OFFER]}
        else:
            self.error = "The agent paused for a person's approval, which this game cannot give."


def _tool(schema: dict[str, Any]) -> Tool:
    parameters = schema.get("parameters", {})
    arguments = []
    for name, field in parameters.get("properties", {}).items():
        shape = field.get("anyOf", [field])[0]
        required = name in parameters.get("required", ())
        kind = str(shape.get("type", "string"))
        choices = tuple(shape.get("enum", ())) if kind == "string" else ()
        arguments.append(Argument(name, kind, required, field.get("description", ""), choices))
    arguments.sort(key=lambda argument: not argument.required)
    return Tool(schema.get("description", "").partition("\n")[0], tuple(arguments))
