"""Running one design on one task."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langgraph.errors import GraphRecursionError

from tripdesk.errors import TripDeskError
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.view import XRay
from tripdesk.models.loops import LoopGuard

Task = str | Mapping[str, Any]
"""A user's message, or a whole input for `invoke`."""


class _TooManyCallsError(TripDeskError):
    pass


class _CallLimit(LoopGuard):
    """Counts every model call of one run, those of subagents too."""

    def __init__(self, most: int) -> None:
        self.most, self.made = most, 0

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        if self.made >= self.most:
            raise _TooManyCallsError(f"The run was stopped after {self.most} model calls.")
        self.made += 1


def run_task(design: Any, task: Task, inputs: Mapping[str, Any], max_calls: int) -> XRay:
    """`design` is an agent, or a function that takes the task and invokes an agent.

    A run that goes on too long is the model's own failure, so it is stopped and returned. Any other
    exception is raised: a server that is down says nothing about a design.
    """
    config: RunnableConfig = {
        "callbacks": [_CallLimit(max_calls)],
        "configurable": {"thread_id": str(uuid4())},
    }
    run = XRay()
    try:
        with recording(run):
            if isinstance(design, Runnable):
                message = {"messages": task} if isinstance(task, str) else task
                run.result = design.invoke({**inputs, **message}, config)
            else:
                # LangChain passes the config on to the agents that the function invokes.
                run.result = RunnableLambda(lambda task: design(task)).invoke(task, config)
    except _TooManyCallsError as error:
        run.stopped = str(error)
    except GraphRecursionError:
        run.stopped = "The run was stopped at the agent's recursion limit."
    if not run.calls:
        raise TripDeskError(
            "No model was called. A design that is a function must invoke an agent."
        )
    if isinstance(run.result, dict) and "__interrupt__" in run.result:
        run.stopped = "The run is paused at an interrupt."
    if isinstance(task, str):
        run.task = task
    return run
