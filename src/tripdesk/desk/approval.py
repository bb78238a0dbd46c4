"""The learner's say over code that a hosted model wrote: the diff first, then a yes.

A conversation cannot tell who wrote a file: a subagent's turns are not in it, and files can be
carried over from another run. So this module notes when any hosted model writes, and compares
that with the times at which a file was made and last changed. It starts to watch when the shop is
first used, and keeps only recent events. Whatever it did not see, or has forgotten, needs a yes.
"""

import difflib
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache
from types import FrameType
from typing import Any
from uuid import UUID

from deepagents.backends.protocol import FileData
from deepagents.backends.utils import file_data_to_string
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage
from langchain_core.outputs import LLMResult
from langchain_core.tracers.context import register_configure_hook

from tripdesk.text import spelt_out
from tripdesk.ui.view import shell

OFFLINE_PROVIDER = "tripdesk"
"""The provider name on every message from the practice model and the scripted model."""

_WRITING_TOOLS = ("edit_file", "write_file")
_REMEMBERED = 1_000
"""Events of each kind."""
_EVER, _FOR_EVER = "0", "9"
"""These sort before and after every timestamp."""


_one_question = threading.Lock()


def ask(diff: str) -> bool:
    """Show the diff and wait for an answer. With nobody there, the answer is no."""
    visible = "\n".join(map(spelt_out, diff.split("\n")))
    try:
        with _one_question, _ending_on_interrupt():
            print(f"A language model changed the shop's code:\n\n{visible}\n", flush=True)
            return input("Run this code on your machine? [y/N] ").strip().lower() in ("y", "yes")
    except (EOFError, OSError, NotImplementedError):
        print("Nobody is there to approve it, so it was not run.")
        return False


@contextmanager
def _ending_on_interrupt() -> Iterator[None]:
    """Make an interrupt of the kernel end an `input()` in this thread.

    A tool runs in a worker thread, and Python interrupts only the main one. The question would
    stay open there, and take the answer to the next one. A kernel's `input()` polls in Python, so
    a profile hook, which runs at each function call, can end it.
    """
    kernel = shell()
    if kernel is None or threading.current_thread() is threading.main_thread():
        yield
        return
    cell, main, before = kernel.execution_count, threading.main_thread().ident, sys.getprofile()

    def hook(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code.co_name == "select":
            handling = sys._current_exceptions().get(main or 0)
            error = handling[1] if isinstance(handling, tuple) else handling  # A tuple on 3.11.
            if isinstance(error, KeyboardInterrupt) or kernel.execution_count != cell:
                raise KeyboardInterrupt

    sys.setprofile(hook)
    try:
        yield
    finally:
        sys.setprofile(before)


approver: Callable[[str], bool] = ask
"""Given a diff, says whether the code may run. Tests put their own function here."""

_ran: deque[tuple[str, str | None, str]] = deque(maxlen=_REMEMBERED)
"""The files that have been run, in order: the path, the time it was made, and the text."""


def refusal(code: Mapping[str, FileData], saved: Mapping[str, str]) -> str | None:
    """What to tell the agent if `code` may not run. None if it may."""
    files = [(path, f.get("created_at"), file_data_to_string(f)) for path, f in code.items()]
    diff: list[str] = []
    for path, made, text in files:
        earlier = [old[2] for old in list(_ran) if old[:2] == (path, made)]
        if text not in earlier and watch().suspects(code[path]):
            lines = (earlier[-1] if earlier else saved[path]).split("\n"), text.split("\n")
            diff += difflib.unified_diff(*lines, path, path, lineterm="")
    if diff and not approver("\n".join(diff)):
        return "Not run: nobody approved your edit. Stop, and say that it is untested."
    _ran.extend(files)
    return None


def _now() -> str:
    return datetime.now(UTC).isoformat()


class _Witness(BaseCallbackHandler):
    run_inline = True
    ignore_chain = True

    def __init__(self) -> None:
        self.offline_calls: deque[str | None] = deque(maxlen=_REMEMBERED)
        self.hosted_writes: dict[UUID, tuple[str, str]] = {}
        self.unseen_until = _now()
        self.lock = threading.Lock()

    def suspects(self, file: FileData) -> bool:
        made, changed = file.get("created_at", _EVER), file.get("modified_at", _FOR_EVER)
        with self.lock:
            writes = [(_EVER, self.unseen_until), *self.hosted_writes.values()]
        return any(made <= end and start <= changed for start, end in writes)

    def on_llm_end(self, response: LLMResult, **event: Any) -> None:
        if isinstance(reply := getattr(response.generations[0][0], "message", None), AIMessage):
            ids = [call["id"] for call in reply.tool_calls if call["name"] in _WRITING_TOOLS]
            with self.lock:
                if reply.response_metadata.get("model_provider") == OFFLINE_PROVIDER:
                    self.offline_calls.extend(ids)
                elif ids:
                    others = (id for id in self.offline_calls if id not in ids)
                    self.offline_calls = deque(others, _REMEMBERED)

    def on_tool_start(self, serialized: Any, input_str: str, *, run_id: UUID, **event: Any) -> None:
        with self.lock:
            offline = event.get("tool_call_id") in self.offline_calls
            if serialized.get("name") in _WRITING_TOOLS and not offline:
                self.hosted_writes[run_id] = (_now(), _FOR_EVER)
            if len(self.hosted_writes) > _REMEMBERED:
                _, end = self.hosted_writes.pop(next(iter(self.hosted_writes)))
                self.unseen_until = max(self.unseen_until, end)

    def on_tool_end(self, output: Any, *, run_id: UUID, **event: Any) -> None:
        with self.lock:
            if run_id in self.hosted_writes:
                self.hosted_writes[run_id] = (self.hosted_writes[run_id][0], _now())

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **event: Any) -> None:
        self.on_tool_end(error, run_id=run_id)


@cache
def watch() -> _Witness:
    """From now on, have LangChain tell the witness of every run, however its model was made."""
    witness = _Witness()
    register_configure_hook(ContextVar("tripdesk_witness", default=witness), inheritable=True)
    return witness
