"""Laying a run out as rows: one a model call, with subagents under the call that started them."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tripdesk.inspection.xray.run import Action, Call, Run
from tripdesk.models.request_parts import PARTS, Piece
from tripdesk.text import counted

LONGEST_ARGUMENT = 64
LONGEST_ERROR = 160


@dataclass(frozen=True)
class Passage:
    """A run of new pieces under one heading."""

    part: str
    label: str
    tokens: int
    text: str
    shown_in: int | None
    """The earlier call that already shows this text."""


@dataclass(frozen=True)
class Row:
    number: int
    depth: int
    call: Call
    passages: list[Passage]

    @property
    def size(self) -> str:
        return f"{self.call.counted:,}" if self.call.counted else f"~{self.call.total:,}"

    @property
    def news(self) -> str:
        """What this request has that the one before did not, in a few words."""
        if self.call.aside:
            return "asks a model itself; this is not a turn of the agent"
        if self.call.first:
            kinds = ("memory", "skill index", "skill bodies")
            names = [_name(piece) for piece in self.call.new if piece.part in kinds]
            messages = len(self.call.conversation)
            names += [counted(len(self.call.tools), "tool")]
            names += [f"{messages} messages"] if messages != 1 else []
            return f"starts with {', '.join(names)}{self._not_inherited}"
        fresh = [piece for piece in self.call.new if piece.label != "the model's turn"]
        return f"adds {', '.join(dict.fromkeys(map(_name, fresh))) or 'nothing'}"

    @property
    def _not_inherited(self) -> str:
        caller = self.call.parent.call if self.call.parent else self.call
        kinds = {"memory": "memory", "skill index": "skills"}
        absent = [kinds[p] for p in kinds if caller.tokens[p] and not self.call.tokens[p]]
        return f"; no {' and no '.join(absent)}" if absent else ""

    @property
    def deeds(self) -> list[str]:
        if self.call.aside and self.call.reply and self.call.reply.text:
            return [f"replies {_shortened(self.call.reply.text)}"]
        return list(map(deed, self.call.actions)) or ["replies" if self.call.reply else "no reply"]


def deed(action: Action) -> str:
    """A tool call as one short line."""
    ordered = sorted(action.args.items(), key=lambda item: item[0] != "subagent_type")
    args = ", ".join(f"{name}={_shortened(value)}" for name, value in ordered)
    outcome = f" failed: {_cut(action.error, LONGEST_ERROR)}" if action.failed else ""
    return f"{action.name}({args}){outcome}"


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _shortened(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= LONGEST_ARGUMENT else f"{text[: LONGEST_ARGUMENT - 2]}…{text[-1]}"


def rows(run: Run) -> list[Row]:
    children: defaultdict[Action | None, list[Call]] = defaultdict(list)
    for call in run.calls:
        children[call.parent].append(call)

    def nested(parent: Action | None, depth: int) -> Iterator[tuple[int, Call]]:
        for call in children[parent]:
            yield depth, call
            for action in call.actions:
                yield from nested(action, depth + 1)

    shown: dict[str, int] = {}
    return [
        Row(number, depth, call, list(_passages(call, number, shown)))
        for number, (depth, call) in enumerate(nested(None, 0), 1)
    ]


def token_range(run: Run) -> dict[str, str]:
    """For each part that was sent, its tokens in a call: one figure, or the least and the most."""
    spans = {}
    for part in PARTS:
        counts = [call.tokens[part] for call in run.turns or run.calls]
        if any(counts):
            spans[part] = " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
    return spans


def _name(piece: Piece) -> str:
    return {
        "memory": f"memory {piece.label}",
        "skill index": f"an index of {piece.label}",
        "tool schemas": f"the tool {piece.label}",
    }.get(piece.part, piece.label or piece.part)


def _passages(call: Call, number: int, shown: dict[str, int]) -> Iterator[Passage]:
    def heading(piece: Piece) -> tuple[str, str, int | None]:
        earlier = shown.get(piece.text) if len(piece.text) > 200 else None
        return piece.part, "" if piece.part == "tool schemas" else piece.label, earlier

    for (part, label, earlier), group in groupby(call.new, heading):
        pieces = list(group)
        label = label or ", ".join(filter(None, (piece.label for piece in pieces)))
        text = ("" if part == "wrappers" else "\n\n").join(piece.text for piece in pieces)
        yield Passage(part, label, sum(piece.tokens for piece in pieces), text, earlier)
    for piece in call.new:
        shown.setdefault(piece.text, number)
