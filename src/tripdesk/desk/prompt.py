"""Taking a long prompt apart at its headings."""

from collections import Counter

from tripdesk.errors import TripDeskError
from tripdesk.markdown import blocks

OPENING = "Opening"


def sections(prompt: str) -> dict[str, str]:
    """The text under each Markdown heading of `prompt`, by heading.

    It cuts at the highest level of heading that is used twice, so subheadings stay in their
    section. Text before the first cut is called "Opening".
    """
    if not isinstance(prompt, str):
        raise TripDeskError(f"A prompt must be text, and this is a {type(prompt).__name__}.")
    lines = prompt.removeprefix("\ufeff").splitlines()
    headings = [(b.heading_level, b) for b in blocks("\n".join(lines)) if b.heading_level]
    levels = Counter(level for level, _ in headings)
    top = min((level for level, count in levels.items() if count > 1), default=6)
    cuts = [heading for level, heading in headings if level <= top and heading.content]
    names = [OPENING, *(cut.content for cut in cuts)]
    starts, ends = [0, *(cut.end for cut in cuts)], [*(cut.start for cut in cuts), len(lines)]
    found: dict[str, str] = {}
    for name, start, end in zip(names, starts, ends, strict=True):
        if body := "\n".join(lines[start:end]).strip():
            found[name] = f"{found[name]}\n{body}\n" if name in found else f"{body}\n"
    return found
