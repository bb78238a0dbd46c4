"""Matching a sentence against `grammar.yaml`. It matches whole, or not at all."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml

Slots = tuple[tuple[str, str], ...]
"""Each `<phrase>` that was matched, with its text."""
Progress = dict[int, Slots]
"""Every position in the sentence that can be reached so far, and the slots filled on the way."""
Matcher = Callable[[str, Progress], Progress]
Clause = tuple[str, bool, Slots]
"""The kind of form, whether it is wanted or negated, and its slots."""

GRAMMAR: dict[str, Any] = yaml.load(
    Path(__file__).with_name("grammar.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader
)
QUOTE = r"""`[^`]+`|"[^"]+"|“[^“”]+”|(?<!\w)'[^']+'(?!\w)"""
AMOUNT = r"<\w+>|\{\w*\}|\[\w+\]|\d{1,3}(?:,\d{3})+|\d+|\b(?:X+|N|AMOUNT)\b|\.\.\.|…"
_RUPEES = rf"(?:(?:₹|Rs\.?|INR) ?(?:{AMOUNT})|(?:{AMOUNT}) ?(?:rupees|INR|Rs|₹))"
SHAPES = {
    "label": r"([^\d<{]*)(?:1|\b[NnX]\b|<\w+>|\{\w*\})([^\w<]*?) *(?:\.\.\.|…|<\w+>)?",
    "money": _RUPEES,
    "total": r"(?!.*\b(?:per|each|with|incl\w*|plus|after|before)\b)"
    rf"[^\d<{{]*?[:= ] *(?:{_RUPEES}|{AMOUNT})\.?|(?i:[a-z ]*total:?)",
}
"""What must be inside an example of a format, for it to be copied."""
LONGEST_SENTENCE = 2_000
"""Characters."""
MOST_PARTS = 30
"""Clauses and list items in one sentence. Time grows with the square of their number."""

_NEGATIONS = {"not", "no", "avoid", "dislike"}
_NEGATABLE = {"day", "total", "commas", "mention", "prefer", "include"}
_NEGATABLE |= {"run", "verify", "edit", "edit_tests", "retry", "undo"}
_NOT_NEGATABLE = {"label", "total", "until", "after", "purpose", "green"}
"""Slots that make a negation unclear: "Never end with `Sum: <amount>`" may still want a total."""
_SPACE = re.compile(r"\s*")
_IN_A_WORD = re.compile(r"(?<=\w)(?:\w|'\w)")


@lru_cache(maxsize=4_096)
def parse(sentence: str, sections: tuple[str, ...]) -> tuple[Clause, ...] | None:
    """The clauses of a sentence, or None unless the forms account for every word of it."""
    text = sentence.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").strip()
    end = len(text.rstrip(".!? "))
    forms = [(kind, each["form"]) for name in sections for kind, each in GRAMMAR[name].items()]
    # Working from the right, each position gets the clauses that lead from it to the end.
    first, starts = dict[int, list[tuple[int, Clause]]](), [0]
    for start in starts:
        if len(first) > 4 * MOST_PARTS:
            return None
        first[start] = []
        for after, clause in _clauses(text, start, forms):
            joined = _matcher("<tail> [<joiner>]")(text, {after: ()})
            for at, slots in joined.items():
                # A plan's options need no comma: "two days in Paris with a hotel".
                if at >= end or "joiner" in dict(slots) or clause[0] == "plan":
                    first[start].append((at, clause))
                    starts += [at] if at < end and at not in starts else []
    rest: dict[int, tuple[Clause, ...]] = {}
    for start in sorted(first, reverse=True):
        ways = [(c, *rest.get(at, ())) for at, c in first[start] if at >= end or at in rest]
        if ways:
            rest[start] = min(ways, key=len)
    if 0 not in rest and max(_matcher("{<polite> [,]}")(text, {0: ()})) >= end:
        return ()
    return rest.get(0)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(QUOTE, text) else text


def too_long(sentence: str) -> bool:
    parts = re.findall(r", |\band\b|\bor\b", sentence)
    return len(sentence) > LONGEST_SENTENCE or len(parts) > MOST_PARTS


def _clauses(text: str, start: int, forms: list[tuple[str, str]]) -> Iterator[tuple[int, Clause]]:
    """Each clause that can begin at `start`, and where it ends. All negation is handled here."""
    leads = _matcher("<lead>")(text, {start: ()})
    for kind, form in forms:
        for end, slots in _matcher(form)(text, leads).items():
            names = [name for name, _ in slots]
            negations = sum(name in _NEGATIONS for name in names)
            wanted = negations % 2 == 0
            if negations and (kind not in _NEGATABLE or _NOT_NEGATABLE.intersection(names)):
                continue
            if not _cannot_honour(kind, wanted, names):
                yield end, (kind, wanted, slots)


def _cannot_honour(kind: str, wanted: bool, names: list[str]) -> bool:
    """Only steps have conditions. A plan has no order of visits, and no "this or that"."""
    if "condition" in names:
        return kind not in GRAMMAR["steps"]
    return kind == "include" and wanted and ("order" in names or "or" in names)


@cache
def _matcher(form: str) -> Matcher:
    symbols = re.findall(r"[][(){}|]|[^][(){}|\s]+", form)
    return _choice(iter(symbols))


def _choice(symbols: Iterator[str]) -> Matcher:
    """A matcher for the symbols up to the next closing bracket."""
    options: list[list[Matcher]] = [[]]
    for symbol in symbols:
        if symbol in ")]}":
            break
        if symbol == "|":
            options.append([])
        elif symbol in "([{":
            options[-1].append(_group(symbol, _choice(symbols)))
        else:
            options[-1].append(_phrase(symbol[1:-1]) if symbol[0] == "<" else _word(symbol))

    def match(text: str, before: Progress) -> Progress:
        after: Progress = {}
        for option in options:
            so_far = before
            for part in option:
                so_far = so_far and part(text, so_far)
            after = so_far | after
        return after

    return match


def _group(bracket: str, inside: Matcher) -> Matcher:
    def match(text: str, before: Progress) -> Progress:
        after = new = inside(text, before)
        while bracket == "{" and new:
            new = {at: slots for at, slots in inside(text, new).items() if at not in after}
            after = after | new
        return after | before

    return inside if bracket == "(" else match


def _word(word: str) -> Matcher:
    return lambda text, before: {
        _skip(text, at + len(word)): slots
        for at, slots in before.items()
        if text[at : at + len(word)].lower() == word and not _IN_A_WORD.match(text, at + len(word))
    }


def _phrase(name: str) -> Matcher:
    def match(text: str, before: Progress) -> Progress:
        after: Progress = {}
        for at, slots in before.items():
            if name in GRAMMAR["phrases"]:
                ends = _matcher(GRAMMAR["phrases"][name])(text, {at: slots})
            else:
                ends = dict.fromkeys(_token_ends(name, text, at), slots)
            after = {to: (*s, (name, text[at:to].strip())) for to, s in ends.items()} | after
        return after

    return match


def _token_ends(name: str, text: str, at: int) -> Iterator[int]:
    found = _token(name).match(text, at)
    if not found or _IN_A_WORD.match(text, found.end()):
        return
    if name not in SHAPES or re.fullmatch(SHAPES[name], unquoted(found[0].strip())):
        yield _skip(text, found.end())


@cache
def _token(name: str) -> re.Pattern[str]:
    unreserved = rf"(?!(?i:{'|'.join(GRAMMAR['reserved'].split())}|\w+n't)(?![\w-]))"
    return re.compile(GRAMMAR["tokens"][name].replace("~", unreserved).replace("QUOTE", QUOTE))


def _skip(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at
