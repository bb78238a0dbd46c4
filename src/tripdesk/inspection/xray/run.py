"""What is known about a run once it has been recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage
from langchain_core.runnables import RunnableConfig
from langgraph.types import GraphOutput

from tripdesk import compat
from tripdesk.errors import TripDeskError
from tripdesk.models.request_parts import PARTS, Piece


@dataclass(eq=False)
class Action:
    """A tool call that the model asked for."""

    call: "Call" = field(repr=False)
    name: str
    args: dict[str, Any]
    id: str | None = field(repr=False)
    result: str = ""
    """As the model was then sent it. Empty if the run stopped first."""
    failed: bool = False

    @property
    def error(self) -> str:
        """The result on one line, if the call failed."""
        return " ".join(self.result.split()) if self.failed else ""


@dataclass(eq=False, repr=False)
class Call:
    """One request to a model, and its reply."""

    agent: str
    """`main`, or a subagent's name. For an aside, the name of what made the call."""
    model: str
    messages: list[BaseMessage]
    standing: list[Piece]
    """The system message and the tool schemas."""
    conversation: list[Piece]
    new: list[Piece]
    """What this agent's previous request did not have."""
    state: dict[str, Any]
    parent: Action | None
    """The tool call that started this subagent."""
    first: bool
    reply: AIMessage | None = None
    actions: list[Action] = field(default_factory=list)
    schemas: Sequence[Any] = ()
    """The tools on offer, as the model was given them."""
    aside: bool = False
    """Made by middleware or by a tool, such as a summary or a guard. It is no turn of an agent."""
    carried: frozenset[str] = frozenset()
    """The keys that the agent's state already had when this run began."""
    config: RunnableConfig | None = None
    """The config of the step. A backend needs it to find its store, namespace or state."""

    @property
    def system(self) -> str:
        """The whole system message."""
        return "".join(m.text for m in self.messages if isinstance(m, SystemMessage))

    @cached_property
    def tokens(self) -> dict[str, int]:
        """Estimated tokens, by part."""
        tokens = dict.fromkeys(PARTS, 0)
        for piece in self.standing + self.conversation:
            tokens[piece.part] += piece.tokens
        return tokens

    @property
    def total(self) -> int:
        return sum(self.tokens.values())

    @property
    def uncounted(self) -> int:
        """Attachments, such as images, that the estimate leaves out."""
        return sum(piece.uncounted for piece in self.conversation)

    @property
    def counted(self) -> int | None:
        """The provider's own count of the request's tokens, if it gave one."""
        usage = self.reply.usage_metadata if self.reply else None
        return usage["input_tokens"] if usage else None

    @property
    def tools(self) -> list[str]:
        """The names of the tools on offer."""
        return [piece.label for piece in self.standing if piece.part == "tool schemas"]

    @property
    def skills(self) -> list[str]:
        """The names in the skill index."""
        return [skill.name for skill in compat.listed_skills(self.part("skill index"))]

    @property
    def memory(self) -> list[str]:
        """The paths of the memory files in the request."""
        return [piece.label for piece in self.standing if piece.part == "memory"]

    def part(self, name: str) -> str:
        """The text of one part, as in `call.part("memory")`."""
        if name not in PARTS:
            raise TripDeskError(f"A request has no part {name!r}. It has: {', '.join(PARTS)}.")
        return "\n\n".join(p.text for p in self.standing + self.conversation if p.part == name)

    def __repr__(self) -> str:
        return f"<a call by {self.agent}, about {self.total:,} tokens>"


@dataclass(eq=False, repr=False)
class Run:
    calls: list[Call] = field(default_factory=list)
    """In order, subagents' too."""
    result: Any = None
    """What `invoke` returned."""
    labels: dict[str, str] = field(default_factory=dict)
    """Facts that are saved with the run, such as the `model` and its `runtime`."""

    @cached_property
    def task(self) -> str:
        """The user's message that started the run."""
        sent = self.turns[0].messages if self.turns else []
        texts = (str(m.text) for m in reversed(sent) if isinstance(m, HumanMessage))
        return next((text for text in texts if not compat.PINNED.fullmatch(text)), "")

    @property
    def origin(self) -> str:
        """The model that made the run, and the labels."""
        models = " and ".join(dict.fromkeys(call.model for call in self.calls))
        name = self.labels.get("model") or models or "no model"
        facts = ", ".join(f"{key} {value}" for key, value in self.labels.items() if key != "model")
        return f"{name} ({facts})" if facts else name

    def save(self, path: str | PathLike[str]) -> Path:
        """Store the run as JSON, with secrets removed. `load_run` reads it back."""
        from tripdesk.inspection.xray.saved_runs import save_runs

        return save_runs([self], path)

    @property
    def turns(self) -> list[Call]:
        """The calls that agents made themselves."""
        return [call for call in self.calls if not call.aside]

    @property
    def actions(self) -> list[Action]:
        return [action for call in self.calls for action in call.actions]

    @property
    def reply(self) -> str:
        """The main agent's last word. Empty if it stopped at a tool call."""
        output = self.result.value if isinstance(self.result, GraphOutput) else self.result
        match output:
            # Middleware may have replaced the model's reply, or answered in its place.
            case {"messages": [*_, AIMessage(tool_calls=[]) as final]}:
                return str(final.text)
        last = next((call for call in reversed(self.turns) if call.agent == "main"), None)
        return str(last.reply.text) if last and last.reply and not last.actions else ""

    @property
    def total(self) -> int:
        """Estimated tokens, over all requests."""
        return sum(call.total for call in self.calls)
