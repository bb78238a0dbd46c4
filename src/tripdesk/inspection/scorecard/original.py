"""The prompt before the split: what each of its sections says, and where it may go."""

from collections.abc import Sequence
from dataclasses import dataclass

from tripdesk.data import read_data, read_yaml
from tripdesk.desk import sections
from tripdesk.errors import TripDeskError
from tripdesk.inspection.scorecard.split import limit_size
from tripdesk.markdown import blocks
from tripdesk.models.practice.words import sentences, stems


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
    quiet: Sequence[str] = ()
    """Tasks that should open no skill."""


def desk_prompt() -> Original:
    text, labels = (
        read_data("bloated-prompt.md", shipped=True),
        read_yaml("capstone.yaml", shipped=True),
    )
    found = []
    for name, body in sections(text).items():
        label = labels["sections"][name]
        lists = [block.source for block in blocks(body) if block.kind in ("ul", "ol")]
        facts = [*label.get("facts", ()), *sentences("\n".join(lists))]
        found += [Section(name, **label | {"facts": facts})] if facts else []
    return Original(text, found, labels["quiet"])


def own_prompt(text: str) -> Original:
    """Any other prompt, in which every sentence counts as a fact.

    With no headings to cut at, each paragraph is a section.
    """
    parts = sections(text)
    limit_size("The original prompt", text)
    if len(parts) == 1:
        paragraphs = [block.source for block in blocks(next(iter(parts.values())))]
        parts = {f"Paragraph {number}": body for number, body in enumerate(paragraphs, 1)}
    facts = {name: list(filter(stems, sentences(body))) for name, body in parts.items()}
    if not any(facts.values()):
        raise TripDeskError("The original prompt has no sentences. Pass its whole text.")
    return Original(text, [Section(name, found) for name, found in facts.items() if found])
