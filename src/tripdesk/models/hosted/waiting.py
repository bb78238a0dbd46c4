"""Showing that a long wait is still going on: on standard error, or in a widget."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from time import monotonic

QUIET_SECONDS: float = 5
"""A shorter wait shows nothing."""


def _rewrite_line(text: str) -> None:
    print(f"\r{text}", end="", file=sys.stderr, flush=True)


_show: ContextVar[Callable[[str], None]] = ContextVar("tripdesk_waiting", default=_rewrite_line)


@contextmanager
def shown_by(show: Callable[[str], None]) -> Iterator[None]:
    token = _show.set(show)
    try:
        yield
    finally:
        _show.reset(token)


def say(text: str) -> None:
    """Show a line that stays."""
    _show.get()(f"{text}\n")


@dataclass(frozen=True)
class Pause:
    seconds: int
    reason: str

    def countdown(self) -> Iterator[None]:
        """Yield once for each second to wait, and show how many are left."""
        for left in range(self.seconds, 0, -1):
            _show.get()(f"{self.reason}. Going on in {left} s. ")
            yield
        outcome = f"Waited {self.seconds} s." if self.seconds else "Asking again."
        say(f"{self.reason}. {outcome:<22}")


class Stopwatch:
    """Counts the seconds of a wait for an answer on one line, and clears it when stopped."""

    def __init__(self, name: str) -> None:
        self.name, self.start, self.stopped = name, monotonic(), threading.Event()
        # The context says which cell or widget the line belongs to.
        self.thread = threading.Thread(target=copy_context().run, args=[self._tick], daemon=True)
        self.thread.start()

    @property
    def seconds(self) -> float:
        return monotonic() - self.start

    def stop(self) -> None:
        self.stopped.set()
        self.thread.join()

    def _tick(self) -> None:
        line = ""
        while not self.stopped.wait(1 if line else QUIET_SECONDS):
            _show.get()(line := f"Waiting for {self.name}: {self.seconds:.0f} s")
        if line:
            _show.get()(" " * len(line) + "\r")
