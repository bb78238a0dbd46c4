"""Running a copy of each agent as far as its first request to the model, and no further.

Every agent and subagent is made by LangChain's `create_agent`. We note its arguments while `build`
runs, and make the copy from them: with no checkpointer, and with one more middleware that records
the request and ends the run.
"""

import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar
from unittest.mock import patch

from deepagents import AsyncSubAgentMiddleware, SubAgentMiddleware
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ModelRequest
from langchain.tools import ToolRuntime
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.base import RunnableBindingBase
from langchain_core.runnables.config import merge_configs
from langgraph.config import get_config

from tripdesk.compat import building
from tripdesk.inspection.audit import guard
from tripdesk.inspection.audit.hooks import Middleware, skippable
from tripdesk.inspection.audit.loading import describe_error
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.run import Call
from tripdesk.models.offline import OfflineModel
from tripdesk.models.scripted import ScriptedModel

TASK = "Hello."

Recipes = dict[Any, dict[str, Any]]
"""The arguments of `create_agent`, by the `builder` of the graph that it made."""
M = TypeVar("M")


class StandIn(OfflineModel):
    """Takes the place of a model. Its `name` is that model's, if it was given by name."""

    label: ClassVar[str] = "stand-in model"


class NoRequestError(Exception):
    """Why an agent's first request could not be seen."""


@dataclass(eq=False)
class Replica:
    """One agent, stopped at its first request."""

    name: str
    recipes: Recipes
    middleware: list[Middleware]
    skipped: list[str] = field(default_factory=list)
    """The hooks that the guard stopped, and why."""
    graph: Any = field(init=False)
    inputs: Any = field(init=False)
    request: ModelRequest[Any] = field(init=False)
    call: Call = field(init=False)
    context: Context = field(init=False)
    """A backend finds the agent's state, store and namespace only inside this context."""

    @property
    def tools(self) -> dict[str, Any]:
        """Every tool that the agent can run, whether or not the request offers it."""
        node = self.graph.nodes.get("tools")
        return dict(node.bound.tools_by_name) if node else {}

    @property
    def own_tools(self) -> list[Any]:
        """The tools that it was given in `tools=`, and not by middleware."""
        supplied = {tool.name for each in self.middleware for tool in getattr(each, "tools", ())}
        return [tool for name, tool in self.tools.items() if name not in supplied]

    def all_of(self, kind: type[M]) -> list[M]:
        return [each for each in self.middleware if isinstance(each, kind)]

    def tool_runtime(self, state: Any) -> ToolRuntime[Any, Any]:
        run = self.request.runtime
        return ToolRuntime(state, run.context, get_config(), run.stream_writer, "audit", run.store)


class _Stop(BaseException):
    """Ends a run before any `after_model` or `after_agent` hook."""


class _Capture(AgentMiddleware[Any, Any, Any]):
    def __init__(self, replica: Replica) -> None:
        self.replica = replica

    def wrap_model_call(self, request: ModelRequest[Any], handler: Callable[..., Any]) -> Any:
        self.replica.request, self.replica.context = request, copy_context()
        with guard.forbidding(guard.WHILE_RUNNING - {guard.MODEL}):
            handler(request.override(model=ScriptedModel(["Done."])))
        raise _Stop


@contextmanager
def noting_recipes(namespace: dict[str, Any]) -> Iterator[Recipes]:
    """Note each agent that is made in the block. `namespace` holds the globals of `build`."""
    recipes: Recipes = {}
    real = create_agent

    def noted(model: Any, tools: Any = None, **options: Any) -> Any:
        graph = real(model, tools, **options)
        if guard.active():
            recipes[graph.builder] = {"model": model, "tools": tools, **options}
        return graph

    def replace(old: object, new: object) -> None:
        modules = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
        for names in (namespace, *modules):
            if names.get("create_agent") is old:
                names["create_agent"] = new

    with guard.guarded(guard.WHILE_BUILDING), ExitStack() as stack:
        stack.enter_context(_instead(building.MODEL_FROM_NAME, _stand_in))
        stack.callback(replace, noted, real)
        replace(real, noted)
        yield recipes


def find_recipe(agent: Any, recipes: Recipes) -> tuple[dict[str, Any] | None, RunnableConfig]:
    """How `agent` was made, and the config that was bound to it afterwards."""
    configs = [getattr(agent, "config", None)]
    while isinstance(agent, RunnableBindingBase):
        agent = agent.bound
        configs.insert(0, getattr(agent, "config", None))
    if (recipe := recipes.get(getattr(agent, "builder", None))) is None:
        return None, {}
    return recipe | {"store": agent.store}, merge_configs(*configs)


def first_request(
    name: str, agent: Any, recipes: Recipes, inputs: Any, config: Any, **options: Any
) -> Replica:
    """Run a copy of `agent`. Call this inside a guarded block."""
    recipe, bound = find_recipe(agent, recipes)
    if recipe is None:
        raise NoRequestError(
            "It was not made by `create_deep_agent` or `create_agent` during the call to `build`, "
            "so the audit cannot run it safely."
        )
    replica = Replica(name, recipes, list(recipe.get("middleware", ())))
    middleware = [*(skippable(each, replica.skipped) for each in replica.middleware)]
    unused = dict.fromkeys(["checkpointer", "cache", "interrupt_before", "interrupt_after"])
    changes: dict[str, Any] = {
        "middleware": [*middleware, _Capture(replica)],
        "debug": False,
        **unused,
    }
    config = merge_configs({"configurable": {"thread_id": "audit"}}, bound, config)
    config.pop("callbacks", None)
    try:
        with _instead(building.MODEL_FROM_NAME, _stand_in), recording() as run, suppress(_Stop):
            replica.graph, replica.inputs = create_agent(**recipe | changes), inputs
            replica.graph.invoke(inputs, config, **options)
    except Exception as error:
        raise NoRequestError(
            f"It failed before its first request. {describe_error(error)}"
        ) from error
    if not hasattr(replica, "request"):
        raise NoRequestError("Its middleware ended or paused the run before the first request.")
    replica.call = run.calls[-1]
    replica.call.agent = name
    return replica


def subagents(parent: Replica) -> Mapping[str, Replica | NoRequestError]:
    """Start each subagent through the real `task` tool, which decides what it inherits."""
    found: dict[str, Replica | NoRequestError] = {}

    def start(task: Any, name: str) -> None:
        def run(agent: Any, inputs: Any, config: Any, **_: Any) -> Any:
            try:
                found[name] = first_request(name, agent, parent.recipes, inputs, config)
            except NoRequestError as error:
                found[name] = error
            return {"messages": [AIMessage("Done.")]}, None

        with _instead(building.RUN_SUBAGENT, run):
            task.func(TASK, name, parent.tool_runtime(parent.request.state))

    for local in parent.all_of(SubAgentMiddleware):
        for name in sorted(local.subagent_names):
            parent.context.run(start, local.tools[0], name)
    for remote in parent.all_of(AsyncSubAgentMiddleware):
        reason = NoRequestError("It runs on a server, and the audit does not contact it.")
        found |= dict.fromkeys(building.remote_subagents(remote), reason)
    return found


def _stand_in(model: str, **_: Any) -> BaseChatModel:
    return StandIn(name=model)


@contextmanager
def _instead(target: str, replacement: Callable[..., Any]) -> Iterator[None]:
    """Replace a function of the library, for the audit's own calls only."""
    real = pkgutil.resolve_name(target)

    def choose(*args: Any, **kwargs: Any) -> Any:
        return (replacement if guard.active() else real)(*args, **kwargs)

    with patch(target, choose):
        yield
