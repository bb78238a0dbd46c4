"""Trigger tests: does each prompt open the skill that it should, and no other?"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal

from langchain_core.language_models import BaseChatModel

from tripdesk.errors import TripDeskError
from tripdesk.inspection.triggers.cases import Case, Cases, read_cases
from tripdesk.inspection.triggers.decision import Decider, Skills
from tripdesk.models.choose import get_model
from tripdesk.models.hosted.failures import FinalRefusal
from tripdesk.models.offline import OfflineModel
from tripdesk.models.practice import PracticeModel
from tripdesk.models.practice.routing import Match, rank
from tripdesk.models.tokens import estimate

Outcome = Literal["hit", "quiet", "miss", "wrong skill", "false fire", "error"]

ERRORS_IN_A_ROW = 5
"""After so many, the model is taken to be out of reach."""


@dataclass(frozen=True)
class Trial:
    """One prompt, put to the model once."""

    prompt: str
    expected: str | None
    opened: tuple[str, ...] = ()
    other_calls: tuple[str, ...] = ()
    """The tools that the model called, if it opened no skill."""
    error: str | None = None
    matches: tuple[Match, ...] = ()
    """The practice model's reasons: its best two descriptions, and the expected one."""

    @property
    def outcome(self) -> Outcome:
        if self.error is not None:
            return "error"
        if self.expected is None:
            return "false fire" if self.opened else "quiet"
        if not self.opened:
            return "miss"
        return "hit" if self.opened == (self.expected,) else "wrong skill"

    @property
    def right(self) -> bool:
        return self.outcome in ("hit", "quiet")


@dataclass(frozen=True)
class TriggerReport:
    """The trials so far, out of those planned."""

    model: str
    hosted: bool
    word_matching: bool
    skills: dict[str, str]
    """Each description that the model was shown, by name."""
    unlisted: tuple[str, ...]
    """Folders with a SKILL.md that the model was not shown."""
    planned: int
    estimated_tokens: int
    trials: tuple[Trial, ...] = ()
    stopped: str | None = None
    """Why the test ended early, if it did."""

    def count(self, outcome: Outcome) -> int:
        return sum(trial.outcome == outcome for trial in self.trials)

    @property
    def right(self) -> int:
        return sum(trial.right for trial in self.trials)

    @property
    def passed(self) -> bool:
        return self.right == self.planned

    @property
    def collisions(self) -> dict[tuple[str, str], int]:
        """How often a prompt meant for the first skill opened the second, commonest first."""
        pairs = Counter(
            (trial.expected, name)
            for trial in self.trials
            for name in trial.opened
            if trial.expected and name != trial.expected
        )
        return dict(pairs.most_common())


def run_triggers(
    skills: Skills,
    cases: Cases,
    model: BaseChatModel | str | None = None,
    repeat: int = 1,
    *,
    lean: bool = False,
    on_progress: Callable[[TriggerReport], None] = lambda report: None,
) -> TriggerReport:
    """Put each case to `model`, `repeat` times. `on_progress` is called before each request."""
    if not isinstance(repeat, int) or repeat < 1:
        raise TripDeskError(f"repeat is {repeat!r}. It must be a whole number, 1 or more.")
    wanted = read_cases(cases)
    chosen = get_model(model) if isinstance(model, str | None) else model
    if not isinstance(chosen, BaseChatModel):
        raise TripDeskError('model must be a chat model, or a name such as "practice".')
    decider = Decider(skills, chosen, lean=lean)
    report = TriggerReport(
        model=_label(chosen),
        hosted=not isinstance(chosen, OfflineModel),
        word_matching=isinstance(chosen, PracticeModel),
        skills={skill["name"]: skill["description"] for skill in decider.skills},
        unlisted=tuple(decider.unlisted),
        planned=len(wanted) * repeat,
        estimated_tokens=repeat * sum(decider.request_tokens + estimate(c.prompt) for c in wanted),
    )
    for case in wanted:
        _require_loaded(case, report)
    try:
        # Round by round, so that a test cut short has still tried as many prompts as it could.
        for case in (case for _ in range(repeat) for case in wanted):
            on_progress(report)
            trial, final = _try(case, decider, report)
            report = replace(report, trials=(*report.trials, trial))
            failed = sum(past.outcome == "error" for past in report.trials[-ERRORS_IN_A_ROW:])
            if final or failed == ERRORS_IN_A_ROW:
                return replace(report, stopped=trial.error)
    except KeyboardInterrupt:
        return replace(report, stopped="You interrupted the test.")
    return report


def _label(model: BaseChatModel) -> str:
    if isinstance(model, OfflineModel):
        return f"the {model.label}"
    return str(getattr(model, "model_name", None) or getattr(model, "model", type(model).__name__))


def _require_loaded(case: Case, report: TriggerReport) -> None:
    if case.skill is None or case.skill in report.skills:
        return
    if case.skill in report.unlisted:
        advice = "Its SKILL.md is there, but deepagents does not list it. The doctor says why."
    elif close := get_close_matches(case.skill.lower(), report.skills, n=1):
        advice = f"Did you mean {close[0]!r}?"
    else:
        names = sorted(report.skills)
        advice = f"Write none, or one of: {', '.join(names[:20])}{', ...' if names[20:] else '.'}"
    raise TripDeskError(f"{case.place}: no loaded skill is named {case.skill!r}. {advice}")


def _try(case: Case, decider: Decider, report: TriggerReport) -> tuple[Trial, bool]:
    """One trial, and whether it shows that there is no point in another."""
    trial = Trial(case.prompt, case.skill)
    try:
        turn = decider.decide(case.prompt)
    except Exception as error:  # Each provider has exceptions of its own.
        reason = str(error) or type(error).__name__
        return replace(trial, error=reason), isinstance(error, FinalRefusal)
    opened = decider.opened(turn)
    if not opened and turn.invalid_tool_calls:
        return replace(trial, error="The model wrote a tool call that could not be read."), False
    if not turn.tool_calls and not turn.text:
        return replace(trial, error="The model's reply was empty."), False
    ranked = rank(case.prompt, report.skills) if report.word_matching else []
    return replace(
        trial,
        opened=opened,
        other_calls=() if opened else tuple(call["name"] for call in turn.tool_calls),
        matches=tuple(m for place, m in enumerate(ranked) if place < 2 or m.name == case.skill),
    ), False
