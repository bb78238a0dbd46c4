"""Trigger tests: does each prompt open the skill that it should, and no other?"""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from langchain_core.language_models import BaseChatModel

from tripdesk.errors import TripDeskError
from tripdesk.inspection.silence import quietly
from tripdesk.inspection.triggers.cases import SUBAGENT, Case, Cases, read_cases
from tripdesk.inspection.triggers.judge import Similarity, rank
from tripdesk.inspection.triggers.subjects import Ask, Skills, Subject, from_skills
from tripdesk.models.choose import get_model
from tripdesk.models.embedding_files import NAME
from tripdesk.models.hosted.failures import FinalRefusal
from tripdesk.models.offline import OfflineModel
from tripdesk.models.practice import PracticeModel
from tripdesk.models.tokens import estimate

Outcome = Literal["hit", "quiet", "miss", "wrong skill", "false fire", "error"]

ERRORS_IN_A_ROW = 5
"""After so many, the model is taken to be out of reach."""
_GENERAL = f"{SUBAGENT}general-purpose"


@dataclass(frozen=True)
class Trial:
    """One prompt, put to the model once."""

    prompt: str
    expected: str | None
    opened: tuple[str, ...] = ()
    other_calls: tuple[str, ...] = ()
    """The tools that the model called, if it opened no skill."""
    error: str | None = None
    matches: tuple[Similarity, ...] = ()
    """The embedding judge's reasons: its closest two descriptions, and the expected one."""
    forbidden: str | None = None
    """If set, only this skill counts as a false fire."""

    @property
    def outcome(self) -> Outcome:
        if self.error is not None:
            return "error"
        if self.expected is None:
            fired = self.forbidden in self.opened if self.forbidden else self.opened
            return "false fire" if fired else "quiet"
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
    by_embedding: bool
    skills: dict[str, str]
    """Each description that the model was shown, by name. Subagents' too."""
    unlisted: tuple[str, ...]
    """Folders with a SKILL.md that the model was not shown."""
    planned: int
    estimated_tokens: int
    trials: tuple[Trial, ...] = ()
    stopped: str | None = None
    """Why the test ended early, if it did."""
    notes: tuple[str, ...] = ()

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
    skill: str | None = None,
    on_progress: Callable[[TriggerReport], None] = lambda report: None,
    **inputs: Any,
) -> TriggerReport:
    """Put each case to `model`, `repeat` times. `on_progress` is called before each request."""
    if not isinstance(repeat, int) or repeat < 1:
        raise TripDeskError(f"repeat is {repeat!r}. It must be a whole number, 1 or more.")
    chosen = get_model(model) if isinstance(model, str | None) else model
    if not isinstance(chosen, BaseChatModel):
        raise TripDeskError('model must be a chat model, or a name such as "practice".')
    subject = _subject(skills, lean, inputs)
    wanted = read_cases(cases, skill or _obvious_skill(subject, cases))
    targets = {each["name"]: each["description"] for each in subject.skills}
    targets |= {SUBAGENT + name: text for name, text in subject.subagents.items()}
    wanted = [_with_target(case, targets, subject) for case in wanted]
    if all(case.skill != _GENERAL for case in wanted):
        targets.pop(_GENERAL, None)  # Every agent has it, and its description claims any task.
    # The practice model only matches words, which is no verdict on a description.
    ask = None if isinstance(chosen, PracticeModel) else subject.asking(chosen)
    report = TriggerReport(
        model=_label(chosen) if ask else f"the embedding model {NAME}",
        hosted=not isinstance(chosen, OfflineModel),
        by_embedding=ask is None,
        skills=targets,
        unlisted=tuple(subject.unlisted),
        planned=len(wanted) * repeat,
        estimated_tokens=repeat * sum(subject.request_tokens + estimate(c.prompt) for c in wanted),
        notes=tuple(subject.notes),
    )
    try:
        # Round by round, so that a test cut short has still tried as many prompts as it could.
        for case in (case for _ in range(repeat) for case in wanted):
            on_progress(report)
            trial = Trial(case.prompt, case.skill, forbidden=case.forbidden)
            trial, final = _ask(trial, ask, subject, targets) if ask else _judge(trial, targets)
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


def _subject(skills: Skills, lean: bool, inputs: dict[str, Any]) -> Subject:
    named = os.fspath(skills) if isinstance(skills, str | os.PathLike) else ""
    if not callable(skills) and not (named.endswith(".py") or ".py:" in named):
        if inputs:
            raise TripDeskError(f"`{next(iter(inputs))}` is only for a `build` function.")
        return from_skills(skills, lean=lean)
    if lean:
        raise TripDeskError("Leave out `lean`: a `build` function decides its own prompts.")
    from tripdesk.inspection.triggers.built_agent import from_build

    return from_build(skills, **inputs)


def _obvious_skill(subject: Subject, cases: Cases) -> str | None:
    """The only skill, or the one whose folder holds the cases file."""
    folders = Path(cases).absolute().parts if isinstance(cases, str | os.PathLike) else ()
    near = [each for each in subject.skills if PurePosixPath(each["path"]).parent.name in folders]
    found = subject.skills if len(subject.skills) == 1 else near
    return found[0]["name"] if len(found) == 1 else None


def _with_target(case: Case, targets: dict[str, str], subject: Subject) -> Case:
    """The case with its target's full name. It is an error if the agent has no such target."""
    name = case.skill or case.forbidden
    if name is None or name in targets:
        return case
    if case.skill and SUBAGENT + name in targets:
        return case.model_copy(update={"skill": SUBAGENT + name})
    if name in subject.unlisted:
        advice = "Its SKILL.md is there, but deepagents does not list it. The doctor says why."
    elif name.startswith(SUBAGENT) and not subject.subagents:
        advice = "To test subagents, give a `build` function in place of the skills."
    elif close := get_close_matches(name.lower(), targets, n=1):
        advice = f"Did you mean {close[0]!r}?"
    elif not subject.skills and not name.startswith(SUBAGENT):
        advice = "The agent lists no skills. `tripdesk audit` says why."
    else:
        names = sorted(targets)
        advice = f"Write none, or one of: {', '.join(names[:20])}{', ...' if names[20:] else '.'}"
    kind, bare = "subagent" if name.startswith(SUBAGENT) else "skill", name.removeprefix(SUBAGENT)
    raise TripDeskError(f"{case.place}: no loaded {kind} is named {bare!r}. {advice}")


def _judge(trial: Trial, targets: dict[str, str]) -> tuple[Trial, bool]:
    ranked = rank(trial.prompt, targets)
    opened = [each.name for each in ranked if each.fires][:1]
    shown = (m for n, m in enumerate(ranked) if n < 2 or m.name in (trial.expected, *opened))
    return replace(trial, opened=tuple(opened), matches=tuple(shown)), False


def _ask(trial: Trial, ask: Ask, subject: Subject, targets: dict[str, str]) -> tuple[Trial, bool]:
    """One trial, and whether it shows that there is no point in another."""
    try:
        with quietly():
            turn = ask(trial.prompt)
    except Exception as error:  # Each provider has exceptions of its own.
        reason = str(error) or type(error).__name__
        return replace(trial, error=reason), isinstance(error, FinalRefusal)
    if opened := tuple(name for name in subject.reached(turn) if name in targets):
        return replace(trial, opened=opened), False
    if turn.invalid_tool_calls:
        return replace(trial, error="The model wrote a tool call that could not be read."), False
    if not turn.tool_calls and not turn.text:
        return replace(trial, error="The model's reply was empty."), False
    return replace(trial, other_calls=tuple(call["name"] for call in turn.tool_calls)), False
