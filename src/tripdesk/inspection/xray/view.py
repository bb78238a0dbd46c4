"""The X-ray: invoke an agent, and show what each of its model calls was sent."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tripdesk.errors import TripDeskError
from tripdesk.inspection.xray.notes import Note, find_notes
from tripdesk.inspection.xray.record import recording
from tripdesk.inspection.xray.rows import rows, token_range
from tripdesk.inspection.xray.run import Run
from tripdesk.text import counted
from tripdesk.ui import view


@dataclass(eq=False, repr=False)
class XRay(Run, view.View):
    """A recorded run that can draw itself."""

    notes: list[Note] = field(default_factory=list)
    stopped: str = ""
    """Why the run ended without a reply, if it did."""

    @property
    def headline(self) -> str:
        if not (count := len(self.calls)):
            return "no model call was made"
        names = dict.fromkeys(call.model for call in self.calls)
        said = {"practice model": "the practice model (rules, not a language model)"}
        said["scripted model"] = "a scripted model"
        counts = [call.counted for call in self.calls]
        sent = f"{sum(filter(None, counts)):,}" if all(counts) else f"about {self.total:,}"
        models = " and ".join(said.get(name, name) for name in names)
        headline = f"{counted(count, 'call')} to {models}, {sent} tokens sent"
        if not all(counts) and (left_out := max(call.uncounted for call in self.calls)):
            headline += f", and {counted(left_out, 'attachment')} not counted"
        return headline

    def html(self) -> str:
        scale = max((call.total for call in self.calls), default=1) or 1
        return view.render("xray", run=self, rows=rows(self), scale=scale, legend=token_range(self))

    def text(self) -> str:
        lines = [f"X-ray: {self.headline}"]
        lines += [f"Note: {note.title} {note.advice}" for note in self.notes]
        lines += [", ".join(f"{part} {count}" for part, count in token_range(self).items())]
        for row in rows(self):
            indent = "    " * row.depth
            lines.append(f"{indent}{row.number}. {row.call.agent}, {row.size} tokens: {row.news}")
            lines += [f"{indent}   -> {deed}" for deed in row.deeds]
        return "\n".join(filter(None, [*lines, self.stopped, self.reply]))


def xray(agent: Any, inputs: Any, config: Any = None, *, show: bool = True, **options: Any) -> XRay:
    """Call `agent.invoke(inputs, config, **options)` and show every request that it made.

    The run that is returned has `.result`, `.reply`, `.calls`, `.actions` and `.notes`. If the
    agent raises, the calls up to there are shown and the exception goes on its way.
    """
    with _watching(agent, inputs, show) as run:
        try:
            with recording(run):
                run.result = agent.invoke(inputs, config, **options)
        finally:
            run.notes = find_notes(run, agent, inputs)
    return run


async def axray(
    agent: Any, inputs: Any, config: Any = None, *, show: bool = True, **options: Any
) -> XRay:
    """`xray` for `await agent.ainvoke(...)`."""
    with _watching(agent, inputs, show) as run:
        try:
            with recording(run):
                run.result = await agent.ainvoke(inputs, config, **options)
        finally:
            # The notes read from the backend, and an async store refuses that on the loop's thread.
            run.notes = await asyncio.to_thread(find_notes, run, agent, inputs)
    return run


@contextmanager
def _watching(agent: Any, inputs: Any, show: bool) -> Iterator[XRay]:
    if not hasattr(agent, "invoke"):
        raise TripDeskError(
            "xray needs an agent first, such as create_deep_agent returns. "
            f"It got a {type(agent).__name__}."
        )
    if isinstance(inputs, str) and hasattr(agent, "nodes"):
        raise TripDeskError('xray takes what invoke takes, such as {"messages": "Plan a trip."}.')
    run = XRay()
    try:
        yield run
        if getattr(run.result, "interrupts", None) or (
            isinstance(run.result, dict) and "__interrupt__" in run.result
        ):
            run.stopped = "The run is paused at an interrupt."
    except BaseException as error:
        run.stopped, show = f"The run stopped here with {type(error).__name__}.", True
        error.xray = run  # type: ignore[attr-defined]
        raise
    finally:
        for call in run.calls:
            call.config = None  # It holds the whole graph, and only the notes need it.
        if show:
            view.show(run)
