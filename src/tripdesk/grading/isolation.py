"""What holds while a check runs: the shipped data, and no hosted model, trace or endless loop."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NoReturn

from langchain_core.messages import BaseMessage
from langchain_core.tracers.context import register_configure_hook

from tripdesk.data import shipped_only
from tripdesk.grading.answers import fail
from tripdesk.inspection.doctor.guard import guarded_skills
from tripdesk.inspection.silence import quietly
from tripdesk.models.choose import practice_only
from tripdesk.models.loops import LoopGuard
from tripdesk.models.offline import OFFLINE_PROVIDER

MOST_CALLS = 300
"""In one check, for a loop that starts each time afresh."""


class _Guard(LoopGuard):
    ignore_chain = True
    calls = 0

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[BaseMessage]], **event: Any
    ) -> None:
        metadata, home = event.get("metadata") or {}, ((serialized or {}).get("id") or [""])[0]
        # LangChain's fakes, and ones defined in the notebook, name no model and are free too.
        fake = home in ("langchain_core", "__main__") and not metadata.get("ls_model_name")
        if metadata.get("ls_provider") != OFFLINE_PROVIDER and not fake:
            fail(
                "hosted_model",
                "Your answer calls a model of its own, and checks never spend your tokens. "
                "Use the `model` that your function is given.",
            )
        self.calls += 1
        if self.calls > MOST_CALLS:
            self.stop(f"Stopped after {MOST_CALLS} model calls in one check.")
        super().on_chat_model_start(serialized, messages, **event)

    def stop(self, message: str) -> NoReturn:
        fail("loop", message)


_guard: ContextVar[_Guard | None] = ContextVar("tripdesk_guard", default=None)
register_configure_hook(_guard, inheritable=True)


@contextmanager
def guarded() -> Iterator[None]:
    token = _guard.set(_Guard())
    try:
        with quietly(), guarded_skills(), practice_only(), shipped_only():
            yield
    finally:
        _guard.reset(token)
