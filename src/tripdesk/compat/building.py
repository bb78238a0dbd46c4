"""The private places in deepagents and LangChain where the audit steps in."""

from typing import Any

from deepagents import AsyncSubAgentMiddleware, MemoryMiddleware
from deepagents.backends.protocol import BackendProtocol
from deepagents.middleware.skills import SkillsMiddleware
from langchain.agents.middleware import HumanInTheLoopMiddleware, ToolCallRequest

MODEL_FROM_NAME = "langchain.chat_models.base._init_chat_model_helper"
"""Makes every model that is given by name. It takes the name first."""
RUN_SUBAGENT = "deepagents.middleware.subagents._run_subagent"
"""The `task` tool calls this with a subagent's runnable, its input and its config."""
MODEL_CALLS = (
    *("generate", "stream", "_chat_model_stream_v3"),
    *("agenerate", "astream", "_achat_model_stream_v3"),
)
"""Every request to a chat model passes through one of these methods."""


def backend_of(
    middleware: MemoryMiddleware[Any, Any] | SkillsMiddleware[Any, Any],
) -> BackendProtocol:
    return middleware._backend


def remote_subagents(middleware: AsyncSubAgentMiddleware[Any, Any]) -> list[str]:
    return list(middleware._clients._agents)


def asks_approval(
    middleware: HumanInTheLoopMiddleware[Any, Any, Any], request: ToolCallRequest
) -> bool:
    """Whether this tool call would wait for a person."""
    rule = middleware.interrupt_on.get(request.tool_call["name"])
    when = rule.get("when") if rule else None
    return rule is not None and (when is None or bool(when(request)))
