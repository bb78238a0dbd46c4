"""Counting what hosted models spend, by the provider's own figures."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult

from tripdesk import journal
from tripdesk.models.loops import LoopGuard
from tripdesk.paths import STATE, enclosing_course

FILE = f"{STATE}/tokens.jsonl"
DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Spend:
    """One answered request."""

    at: float
    model: str
    sent: int
    received: int
    cached: int
    """The part of `sent` that the provider had seen before."""


this_process: list[Spend] = []


class Meter(BaseCallbackHandler):
    run_inline = True

    def __init__(self, model: str) -> None:
        self.model = model

    def on_llm_end(self, response: LLMResult, **event: Any) -> None:
        record(self.model, getattr(response.generations[0][0], "message", None))


def guards(model: str) -> list[BaseCallbackHandler]:
    """The callbacks of every language model that `get_model()` returns."""
    return [LoopGuard(), Meter(model)]


def record(model: str, reply: object) -> None:
    if not (usage := getattr(reply, "usage_metadata", None)):
        return
    cached = usage.get("input_token_details", {}).get("cache_read") or 0
    spend = Spend(time.time(), model, usage["input_tokens"], usage["output_tokens"], cached)
    this_process.append(spend)
    if course := enclosing_course():
        journal.append(course / FILE, asdict(spend))


def last_day() -> list[Spend]:
    """What all of the course's notebooks have spent in the last 24 hours."""
    spends = this_process
    if course := enclosing_course():
        spends = list(_spends(journal.read(course / FILE, strict=False)))
    return [spend for spend in spends if spend.at > time.time() - DAY]


def _spends(records: list[journal.Record]) -> Iterable[Spend]:
    for entry in records:
        match entry:
            case {
                "at": float(at),
                "model": str(model),
                "sent": int(sent),
                "received": int(received),
                "cached": int(cached),
            }:
                yield Spend(at, model, sent, received, cached)
