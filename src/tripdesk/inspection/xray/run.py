"""What is known about a run once it has been recorded."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, SystemMessage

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


@dataclass(eq=False, repr=False)
class Call:
    """One request to a model, and its reply."""

    agent: str
    """`main`, or a subagent's name."""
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

    @property
    def actions(self) -> list[Action]:
        return [action for call in self.calls for action in call.actions]

    @property
    def reply(self) -> str:
        """The main agent's last word. Empty if it stopped at a tool call."""
        last = next((call for call in reversed(self.calls) if call.agent == "main"), None)
        return str(last.reply.text) if last and last.reply and not last.actions else ""

    @property
    def total(self) -> int:
        """Estimated tokens, over all requests."""
        return sum(call.total for call in self.calls)
