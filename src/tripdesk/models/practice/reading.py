"""What the practice model made of each sentence, and how it reports the ones it could not use."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from textwrap import shorten
from typing import Any

from tripdesk.markdown import blocks, spans
from tripdesk.models.practice.grammar import (
    AMOUNT,
    GRAMMAR,
    QUOTE,
    SHAPES,
    Clause,
    parse,
    too_long,
    unquoted,
)
from tripdesk.models.practice.words import stems
from tripdesk.text import counted

INSTRUCTIONS = ("rules", "steps")
MESSAGE = ("requests", "rules", "steps", "calls")
_CARRIERS = ("requests", "calls")
MOST_QUOTED = 3
LIMITING = re.compile(
    r"(?i)\b(never|not|no|nothing|cannot|only|stop|give up|without|unless|except|avoid|skip|leave"
    r"|refrain|forbid\w*|prohibit\w*|banned|limit\w*|most|max\w*|ask|approv\w*|permission)\b|n't\b"
)
"""An unread sentence with one of these may forbid something. It is never used to read one."""

_BREAK = re.compile(rf"""{QUOTE}|\b(?:e\.g|Rs)\.|([.!?]+)(?=\s)""")


@dataclass
class Reading:
    """One clause that the practice model read, or one sentence that it did not."""

    sentence: str
    kind: str = "unread"
    """The name of a form in `grammar.yaml`."""
    wanted: bool = True
    """False if negated. "Avoid cruises" is an `include` that is not wanted."""
    slots: dict[str, list[str]] = field(default_factory=dict)
    """The text that filled each `<phrase>` of the form."""
    by_user: bool = False
    problem: str = ""
    """Why a run could not apply it, although it was read."""

    @property
    def judged(self) -> bool:
        """Whether a run's result says anything about this sentence."""
        return self.kind != "unread" and not self.problem

    @property
    def about(self) -> list[str]:
        """The things or topics that a rule names."""
        names = ("thing", "topic", "statement")
        return [unquoted(text) for name in names for text in self.slots.get(name, [])]

    @property
    def nearest(self) -> str:
        """The start of the sentence, if that can be read alone, or else the closest example."""
        starts = self.sentence.split()[:12]
        for count in range(len(starts) - 1, 2, -1):
            start = " ".join(starts[:count]).rstrip(",;:") + "."
            ends_well = starts[count - 1].lower() not in GRAMMAR["reserved"].split()
            # Half of a later clause would be read as one more item of a list.
            if any(word.endswith(",") for word in starts[: count - 1]):
                ends_well &= starts[count - 1].endswith(",")
            kinds = {each.kind for each in read(start, request=self.by_user)}
            if ends_well and not kinds & {"unread", "call"}:
                return start
        words, examples = _vocabulary(_short(self)), _examples(self.by_user)
        uses = Counter(word for _, known in examples.values() for word in known)

        def likeness(example: str) -> float:
            own, known = examples[example]
            return sum((1 + 2 * (word in own)) / uses[word] for word in sorted(words & known))

        return max(examples, key=likeness)

    def slot(self, name: str) -> str:
        return unquoted(self.slots.get(name, [""])[0])

    def template(self, name: str) -> str:
        """An example of a format, with `{}` in place of its number."""
        if name == "label":
            return re.sub(f"^{SHAPES[name]}$", r"\1{}\2", self.slot(name))
        text, gaps = re.subn(AMOUNT, "{}", self.slot(name), count=1)
        return text if gaps or not text else f"{text.rstrip(':')}: {{}}"


def read(text: str, *, request: bool = False) -> list[Reading]:
    """How the practice model reads some instructions or, with `request`, a user's message."""
    found = []
    sections = MESSAGE if request else INSTRUCTIONS
    for sentence, clauses in _parsed(text.replace("\ufeff", ""), sections):
        sentence = " ".join(sentence.split())
        if clauses is None:
            found.append(Reading(sentence, by_user=request))
        place: list[tuple[str, str]] = []  # "For Tokyo," covers the clauses after it too.
        for kind, wanted, slots in clauses or ():
            found.append(reading := Reading(sentence, kind, wanted, by_user=request))
            for name, value in [*slots, *place]:
                reading.slots.setdefault(name, []).append(value)
            place = [slot for slot in slots if slot[0] == "place"] or place
    return found


def readings(run: Any, agent: str = "main") -> list[Reading]:
    """What an agent's last reply rested on. `run` is from `xray`, or is that reply."""
    replies = [c.reply for c in run.calls if c.agent == agent] if hasattr(run, "calls") else [run]
    saved = replies[-1].response_metadata.get("readings", []) if replies and replies[-1] else []
    return [Reading(**fields) for fields in saved]


def report(all_read: list[Reading]) -> list[str]:
    """A line for each of the first few sentences that had no effect, the user's own first."""
    ordered = sorted(all_read, key=lambda each: not each.by_user)
    unread = list({each.sentence: each for each in ordered if each.kind == "unread"}.values())
    unapplied = list({each.sentence: each for each in ordered if each.problem}.values())
    own = [each for each in unread if each.by_user]
    # A long prompt gets one example, and a rule makes a better one than a story.
    if len(unread) > 2 * MOST_QUOTED:
        shown = own or [max(unread, key=lambda each: bool(LIMITING.match(each.sentence)))]
    else:
        shown = unread
    lines = [
        f'Unread: "{_short(each)}" The nearest form that I can read: "{each.nearest}"'
        for each in shown[:MOST_QUOTED]
    ]
    if more := len(unread) - len(lines):
        lines.append(f"Unread: {counted(more, 'more sentence')}.")
    lines += [f'Not applied: "{_short(each)}" {each.problem}' for each in unapplied[:MOST_QUOTED]]
    if more := len(unapplied[MOST_QUOTED:]):
        lines.append(f"Not applied: {counted(more, 'more sentence')}.")
    return lines


def without_report(reply: str) -> str:
    """A reply without the lines that `report` added."""
    return re.sub(r"(?m)^(Unread|Not applied): .*\n", "", reply)


def sentences(text: str) -> Iterator[str]:
    """The sentences of some Markdown. A heading counts only if it could be an instruction."""
    for block in blocks(text, nested=True):
        if block.kind == "code":  # Text in a Python string is often indented by accident.
            yield from sentences(block.content)
        elif block.kind == "p" or (block.heading_level and _instructs(block.content)):
            plain, start = "".join(map(_plain, spans(block.content))), 0
            for mark in _BREAK.finditer(plain):
                if mark[1] or re.match(r"[.!?].\s+[A-Z]", plain[mark.end() - 2 : mark.end() + 4]):
                    yield plain[start : mark.end()].strip()
                    start = mark.end()
            yield from filter(None, [plain[start:].strip()])


@lru_cache(maxsize=64)
def _parsed(text: str, sections: tuple[str, ...]) -> list[tuple[str, tuple[Clause, ...] | None]]:
    def whole(sentence: str) -> tuple[str, tuple[Clause, ...] | None]:
        return sentence, None if too_long(sentence) else parse(sentence, sections)

    found: list[tuple[str, tuple[Clause, ...] | None]] = []
    for sentence in sentences(text):
        # A line break may end a sentence that has no full stop, or may only wrap a long one.
        joined, lines = whole(sentence.replace("\n", " ")), sentence.split("\n")
        apart = (joined[1] is None and all(line[:1].isupper() for line in lines[1:])) or all(
            whole(line)[1] for line in lines
        )
        found += map(whole, lines) if apart else [joined]
    opening = re.split(r"[:\n]|[.!?] ", text, maxsplit=1)[0]
    if sections == MESSAGE and not too_long(opening) and (clauses := parse(text, _CARRIERS)):
        # These carry text to pass on, which must arrive as it was written.
        alone = not any(c[0] in GRAMMAR["requests"] for _, cs in found[1:] for c in cs or ())
        kind = clauses[-1][0]
        if kind in ("review", "delegate", "skill", "call") or (kind == "remember" and alone):
            return [(text, clauses)]
    return found


def _instructs(heading: str) -> bool:
    return bool(LIMITING.search(heading) or re.match(r"(?i)(always|if|when|for)\b", heading))


def _plain(span: Any) -> str:
    if span.type == "link_open":
        return f"({span.attrs['href']}) "
    marks = {"code_inline": f"`{span.content}`", "softbreak": "\n", "hardbreak": "\n"}
    return marks.get(span.type, span.content)


def _short(reading: Reading) -> str:
    return shorten(reading.sentence[:200], 120, placeholder=" ...")


def _vocabulary(text: str) -> set[str]:
    """The words of a sentence or a form, with those of the phrases that the form names."""
    text = re.sub(r"<(\w+)>", lambda name: GRAMMAR["phrases"].get(name[1], ""), text)
    return {*stems(text), *re.findall(r"\b(?:no|only|what|you are)\b", text.lower())}


@cache
def _examples(by_user: bool) -> dict[str, tuple[set[str], set[str]]]:
    """Each example's own words, and those together with the words of its form."""
    return {
        example: (_vocabulary(example), _vocabulary(f"{example} {each['form']}"))
        for section in (("requests", "rules", "calls") if by_user else INSTRUCTIONS)
        for each in GRAMMAR[section].values()
        for example in each["examples"]
    }
