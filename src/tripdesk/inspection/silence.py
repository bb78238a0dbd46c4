"""Run deepagents with its logging and tracing turned off."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from langsmith import tracing_context


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def quietly() -> Iterator[list[str]]:
    """Send no traces, and collect the library's warnings in a list instead of printing them."""
    logger, collector = logging.getLogger("deepagents"), _Collector()
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [collector], False
    try:
        with tracing_context(enabled=False):
            yield collector.messages
    finally:
        logger.handlers, logger.propagate = before
