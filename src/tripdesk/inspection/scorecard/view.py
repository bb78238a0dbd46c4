"""The scorecard, as a page and as text."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tripdesk.inspection.audit.examine import Build
from tripdesk.inspection.scorecard.scoring import CriterionResult, Score, score
from tripdesk.inspection.scorecard.split import read_split
from tripdesk.inspection.triggers.cases import Cases
from tripdesk.models.request_parts import PARTS
from tripdesk.ui.view import View, render, show

SHOWN = 3
"""Problems shown for each test. The rest are one click away."""


@dataclass(frozen=True, repr=False)
class Scorecard(View):
    score: Score

    @property
    def passed(self) -> bool:
        """False too while something waits for your judgement."""
        return self.score.passed

    @property
    def reworded(self) -> dict[str, str]:
        """Each sentence that changed, and the new text that is most like it."""
        return {old: new for item in self.score.traced for old, new in item.reworded.items()}

    @property
    def missing(self) -> list[str]:
        return [fact for item in self.score.traced for fact in item.lost]

    @property
    def added(self) -> list[str]:
        """New sentences. They are shown only if one of them could replace a missing one."""
        return list(self.score.added) if self.missing else []

    def headline(self) -> str:
        words = [self.verdict(each)[0] for each in self.score.criteria.values()]
        others = ("not yet", "for you to judge", "not scored")
        counts = [f"{words.count(word)} {word}" for word in others if word in words]
        return ", ".join([f"{words.count('passed')} of {len(words)} passed", *counts]) + "."

    def verdict(self, criterion: CriterionResult) -> tuple[str, str]:
        """A word, and its tone."""
        if not criterion.scored:
            return "not scored", "plain"
        if criterion.problems:
            return "not yet", "warn"
        return ("for you to judge", "plain") if criterion.doubts else ("passed", "good")

    def whereabouts(self) -> dict[str, str]:
        return {
            item.section.name: ", ".join(f"{p.home} {p.name}".strip() for p in item.holders)
            or ("nowhere" if len(item.lost) == len(item.found) else "a few sentences only")
            for item in self.score.traced
        }

    def html(self) -> str:
        calls = self.score.requests.values()
        parts = [part for part in PARTS if any(call.tokens[part] for call in calls)]
        scale = max(call.total for call in calls)
        return render("scorecard", view=self, parts=parts, scale=scale, shown=SHOWN)

    def text(self) -> str:
        lines = [f"Scorecard: {self.headline()}"]
        for each in self.score.criteria.values():
            lines.append(f"[{self.verdict(each)[0]}] {each.title}. {each.summary}".strip())
            lines += [f"    - {line}" for line in (*each.problems, *each.doubts)]
        lines += [f"Was: {old}\nNow: {new}" for old, new in self.reworded.items()]
        lines += [f"Missing: {sentence}" for sentence in self.missing]
        lines += [f"New: {sentence}" for sentence in self.added]
        sizes = (f"{label}: {call.total:,}" for label, call in self.score.requests.items())
        lines.append(f"Estimated tokens in the first request. {'; '.join(sizes)}")
        lines += [f"{name} -> {places}" for name, places in self.whereabouts().items()]
        return "\n".join(lines)


def scorecard(
    settings: Mapping[str, Any] | Build,
    files: Mapping[str, Any] | None = None,
    *,
    original: str | None = None,
    cases: Cases | None = None,
    context: Any = None,
    config: Any = None,
) -> Scorecard:
    """Score an agent against the long prompt that it replaces. No language model is called.

    The agent is a dictionary of arguments for `create_deep_agent`, or what `audit` takes. The
    prompt is the desk's, or else your own `original`, whose skills are tried on `cases`.
    """
    agent: Any = settings
    if not callable(agent) and not (isinstance(agent, str | os.PathLike) and ".py" in str(agent)):
        agent, files = read_split(settings, files or {}), None
    return show(
        Scorecard(score(agent, original, cases, files=files, context=context, config=config))
    )
