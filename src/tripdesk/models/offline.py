"""What the practice model and the scripted model share."""

from collections.abc import Sequence
from typing import Any, ClassVar

from langchain_core.language_models import BaseChatModel, LangSmithParams, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool

from tripdesk.desk.approval import OFFLINE_PROVIDER as OFFLINE_PROVIDER

ToolUse = tuple[str, dict[str, Any]]
"""A tool's name and its arguments."""


class OfflineModel(BaseChatModel):
    """A LangChain chat model whose next turn is worked out on this machine."""

    label: ClassVar[str]

    def next_turn(self, messages: list[BaseMessage], tools: list[dict[str, Any]]) -> AIMessage:
        raise NotImplementedError

    @property
    def _llm_type(self) -> str:
        return self.label

    def _get_ls_params(self, stop: list[str] | None = None, **kwargs: Any) -> LangSmithParams:
        return {
            "ls_provider": OFFLINE_PROVIDER,
            "ls_model_name": self.label,
            "ls_model_type": "chat",
        }

    def bind_tools(
        self, tools: Sequence[Any], **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools])

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: Any = None,
        **kwargs: Any,
    ) -> ChatResult:
        turn = self.next_turn(messages, kwargs.get("tools", []))
        turn.response_metadata |= {"model_provider": OFFLINE_PROVIDER, "model_name": self.label}
        return ChatResult(generations=[ChatGeneration(message=turn)])

    def __repr__(self) -> str:
        return f"<the {self.label}>"

    __str__ = __repr__


def as_message(turn: str | Sequence[ToolUse], position: int) -> AIMessage:
    """A reply, or tool calls whose ids come from the turn's position and so never vary."""
    if isinstance(turn, str):
        return AIMessage(turn)
    calls = [
        {"name": name, "args": args, "id": f"call_{position}" + (f"_{n}" if n else "")}
        for n, (name, args) in enumerate(turn)
    ]
    return AIMessage("", tool_calls=calls)
