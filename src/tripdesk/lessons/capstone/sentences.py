"""Whether an answer still holds the old prompt's sentences, as far as a program can tell."""

from collections.abc import Sequence

from tripdesk.grading.answers import fail
from tripdesk.inspection.scorecard import criteria
from tripdesk.inspection.scorecard.original import desk_prompt
from tripdesk.inspection.scorecard.placement import Place
from tripdesk.inspection.scorecard.tracing import Traced, added
from tripdesk.models.practice import read
from tripdesk.text import counted


def require_kept(traced: Sequence[Traced], places: Sequence[Place], diagnosis: str) -> str:
    """Fail if a sentence is gone or reversed. Returns what was not judged, if anything.

    A sentence with nothing like it may have been said in quite other words, or merged with a
    reworded one. So it counts as gone only if the answer has too little new text to account for it.
    """
    lost = [fact for item in traced for fact in item.lost]
    unexplained = sum(max(0, len(item.lost) - len(item.reworded)) for item in traced)
    if unexplained > len(added(desk_prompt(), places, traced)):
        problems = criteria.losses(traced)
        fail(diagnosis, problems[0], "\n".join(problems[1:]))
    pairs = {old: new for item in traced for old, new in item.reworded.items()}
    for old, new in pairs.items():
        if _reverses(old, new):
            fail("reversed", f'The old prompt says "{old}" and yours says the opposite: "{new}"')
    doubts = []
    if pairs:
        old, new = next(iter(pairs.items()))
        doubts.append(
            f"whether your rewording of {counted(len(pairs), 'sentence')} keeps the meaning, "
            f'such as "{new}" for "{old}"'
        )
    if lost:
        doubts.append(
            f"whether your new text says the same as {counted(len(lost), 'sentence')} that I "
            f'could not find, such as "{lost[0]}"'
        )
    return "; and ".join(doubts)


def _reverses(old: str, new: str) -> bool:
    """Only for a rule that the practice model can read in both wordings."""
    before, after = ([each for each in read(text) if each.judged] for text in (old, new))
    for rule in before:
        topic = set(" ".join(rule.about).lower().split())
        same = [
            each
            for each in after
            if each.kind == rule.kind
            and (not topic or topic & set(" ".join(each.about).lower().split()))
        ]
        if same and all(each.wanted != rule.wanted for each in same):
            return True
    return False
