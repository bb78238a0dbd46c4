"""Stopping a model that keeps calling tools. deepagents would allow it 9,999 steps."""

import logging
from itertools import takewhile
from typing import Any, NoReturn

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from tripdesk.errors import TripDeskError

MOST_CALLS = 25
"""Model calls for one message from the user."""


class LoopGuard(BaseCallbackHandler):
    raise_error = True
    run_inline = True

    def __init__(self, most_calls: int = MOST_CALLS) -> None:
        self.most_calls = most_calls
        self.calls_for: dict[str, int] = {}
        """What each task last took. A subagent's task is the text that its parent gave it."""

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], **event: Any
    ) -> None:
        latest_first = messages[0][::-1]
        since = list(takewhile(lambda m: not isinstance(m, HumanMessage), latest_first))
        turns = [message for message in since if isinstance(message, AIMessage)]
        calls = [call for turn in turns for call in turn.tool_calls]
        tasks = [str(call["args"].get("description")) for call in calls if call["name"] == "task"]
        made = len(turns) + sum(self.calls_for.get(task, 0) for task in tasks)
        if calls and made >= self.most_calls:
            self.stop(
                f"Stopped after {made} model calls for one message: the model kept calling tools, "
                f"last of all `{calls[0]['name']}`. Look at what that tool returns, "
                "or ask for less at once."
            )
        if asked := latest_first[len(since) :]:
            self.calls_for[asked[0].text] = made + 1

    def stop(self, message: str) -> NoReturn:
        raise TripDeskError(message)


def _is_not_from_a_guard(record: logging.LogRecord) -> bool:
    guards: list[type] = [LoopGuard, *LoopGuard.__subclasses__()]
    return all(guard.__name__ not in (record.args or ()) for guard in guards)


# LangChain logs a callback's error before it raises it, which would say everything twice.
logging.getLogger("langchain_core.callbacks.manager").addFilter(_is_not_from_a_guard)
