"""The prompt before the split: what each of its sections says, and where it may go."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tripdesk.data import read_data, read_yaml
from tripdesk.desk import sections
from tripdesk.errors import TripDeskError
from tripdesk.inspection.scorecard.split import limit_size
from tripdesk.inspection.scorecard.wording import sentences
from tripdesk.markdown import blocks

LONGEST_TITLE = 30
"""Characters. A longer heading, or one with a full stop, may be a rule and so is compared."""


@dataclass(frozen=True)
class Section:
    name: str
    facts: Sequence[str]
    """The sentences that must survive."""
    homes: Sequence[str] = ()
    """Every defensible home. Empty where nobody has said."""
    tasks: Sequence[str] = ()
    """Tasks that should open the skill that holds this section."""
    shared: bool = False
    """Whether the reviewer needs it too."""

    @property
    def always_needed(self) -> bool:
        return bool({"system prompt", "memory"} & set(self.homes))


@dataclass(frozen=True)
class Original:
    text: str
    sections: Sequence[Section]
    ordinary: Sequence[str] = ()
    """Kinds of task that no skill's description should claim."""


@cache
def desk_prompt() -> Original:
    text = read_data("bloated-prompt.md", shipped=True)
    labels = read_yaml("capstone.yaml", shipped=True)
    found = []
    for name, body in sections(text).items():
        label = labels["sections"][name]
        lists = [block.source for block in blocks(body) if block.kind in ("ul", "ol")]
        facts = [*label.get("facts", ()), *sentences("\n\n".join(lists))]
        found += [Section(name, **label | {"facts": facts})] if facts else []
    return Original(text, found, labels["ordinary"])


def own_prompt(text: str) -> Original:
    """Any other prompt, in which every sentence counts as a fact.

    With no headings to cut at, each paragraph is a section.
    """
    limit_size("The original prompt", text if isinstance(text, str) else "")
    parts = sections(text)
    facts = {name: list(sentences(body)) for name, body in parts.items()}
    if len(parts) == 1:
        paragraphs = (block.source for block in blocks(next(iter(parts.values()))))
        facts = {f"Paragraph {n}": list(sentences(body)) for n, body in enumerate(paragraphs, 1)}
    cut = {fact for found in facts.values() for fact in found}
    for heading in (each for each in dict.fromkeys(sentences(text)) if each not in cut):
        if len(heading) > LONGEST_TITLE or heading[-1] in ".!\u0964\u3002":
            facts.setdefault(heading, []).insert(0, heading)
    if not any(facts.values()):
        raise TripDeskError("The original prompt has no sentences. Pass its whole text.")
    return Original(text, [Section(name, found) for name, found in facts.items() if found])
