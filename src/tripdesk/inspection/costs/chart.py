"""The chart of tokens against the number of runbooks, in the system prompt and as skills."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tripdesk.desk import desk_skills
from tripdesk.errors import TripDeskError
from tripdesk.inspection.costs.measure import Cost, measure, pays_from
from tripdesk.ui.view import View, render

_PANELS = {"Tokens a call": 1, "Tokens a task": None}
"""Each panel, and how many of the task's calls it adds up."""


def cost_chart(skills: Mapping[str, str] | None = None, at: int | None = None) -> "CostChart":
    """Chart what `skills`, given as `{path: text}`, cost. By default they are the desk's fifty.

    The slider starts `at` that number of runbooks, or else at all of them.
    """
    costs = measure(desk_skills() if skills is None else skills)
    if at is not None and (not isinstance(at, int) or not 1 <= at <= len(costs)):
        raise TripDeskError(f"at is {at!r}. It must be a whole number from 1 to {len(costs)}.")
    return CostChart(costs, at or len(costs))


@dataclass(frozen=True)
class _Panel:
    title: str
    points: list[tuple[int, int]]
    """For each number of runbooks, the tokens in the prompt and as skills."""
    pays_from: int | None

    @property
    def ticks(self) -> range:
        """Round figures, from zero to just above the highest point."""
        highest = max(map(max, self.points))
        power = 10 ** int(math.log10(highest / 5))
        step = next(power * n for n in (1, 2, 5, 10) if power * n * 5 >= highest)
        return range(0, highest + step, step)

    @property
    def verdict(self) -> str:
        if self.pays_from is None:
            return "skills do not pay yet"
        return f"skills pay from {self.pays_from}"

    def difference(self, count: int) -> str:
        prompt, skills = self.points[count - 1]
        share = round(100 * abs(skills - prompt) / prompt)
        return f"{share}% {'less' if skills < prompt else 'more'}" if share else "about the same"


class CostChart(View):
    """`costs` holds every request's figures, and `count` follows the slider."""

    def __init__(self, costs: list[Cost], count: int) -> None:
        self.costs, self.count = costs, count
        self._panels = [
            _Panel(title, [cost.tokens(calls) for cost in costs], pays_from(costs, calls))
            for title, calls in _PANELS.items()
        ]
        self._widget: Any = None

    def html(self) -> str:
        return self._draw(live=False)

    def _draw(self, *, live: bool) -> str:
        requests = self.costs[-1].in_prompt + self.costs[-1].as_skills
        return render(
            "chart",
            live=live,
            panels=self._panels,
            chosen=self.costs[self.count - 1],
            most=len(self.costs),
            scale=max(sum(call.values()) for call in requests),
        )

    def text(self) -> str:
        lines = []
        for panel in self._panels:
            lines.append(f"{panel.title}, estimated: {panel.verdict}")
            for count in sorted({1, panel.pays_from or 1, self.count, len(self.costs)}):
                prompt, skills = panel.points[count - 1]
                figures = f"{prompt:,} in the prompt, {skills:,} as skills"
                lines.append(f"  with {count}: {figures} ({panel.difference(count)})")
        return "\n".join(lines)

    def widget(self) -> Any:
        self._widget = self._widget or self._build()
        return self._widget

    def _build(self) -> Any:
        import ipywidgets as widgets

        slider = widgets.IntSlider(
            self.count, 1, len(self.costs), description="Runbooks", layout={"width": "auto"}
        )
        slider.style.description_width = "initial"
        picture = widgets.HTML(self._draw(live=True))

        def move(_: object) -> None:
            self.count = slider.value
            picture.value = self._draw(live=True)

        slider.observe(move, "value")
        return widgets.VBox([slider, picture], layout={"max_width": "900px"})
