"""Comparing two texts sentence by sentence, in any script.

Only an identical sentence counts as kept. Shared words find the sentence that may be a rewording,
so that a person can read the two together. They never show that the meaning is the same.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tripdesk.markdown import blocks

SHARE = 0.33
"""How much of a sentence must be in a passage for the two to be shown side by side."""
MOST_CANDIDATES = 40
"""Passages compared with each sentence. This keeps the time in line with the text's length."""

_END = re.compile(
    r"(?<=[.!?\u0964\u0965\u061f\u06d4\u0589\u1362])\s+|(?<=[.!?][\"')\u201d])\s+"
    r"|(?<=[\u3002\uff01\uff1f])\s*"
)
_STOPS = ".!\u0964\u06d4\u3002\uff01"
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese, which put no spaces between words."""
_WORD = re.compile(
    rf"([{_UNSPACED}]+)|[^\s!-/:-@\[-`{{-~\u0964\u2000-\u206f\u3000-\u303f{_UNSPACED}]+"
)
_WRAPPED = re.compile(rf"(?<=[{_UNSPACED}]) (?=[{_UNSPACED}])")


@lru_cache(maxsize=256)
def sentences(text: str) -> tuple[str, ...]:
    """Every sentence, heading and line of code, without list markers and line wrapping."""
    flat = "\n".join(line.strip() for line in text.removeprefix("\ufeff").splitlines())
    found = []
    for block in blocks(flat, nested=True):
        if block.kind == "code":
            found += block.content.splitlines()
        elif block.kind == "p" or block.heading_level:
            found += _END.split(" ".join(block.content.split()))
    return tuple(each for each in found if each and not re.fullmatch(r"\d+[.)]|[-=*_|: ]+", each))


def key(sentence: str) -> str:
    """What must be equal in a sentence that is kept. Capitals, bold and a full stop may change."""
    plain = unicodedata.normalize("NFC", sentence).casefold().replace("\u2019", "'")
    return _WRAPPED.sub("", re.sub(r"(?<!\S)\*\*(\w.{0,200}?)\*\*", r"\1", plain)).rstrip(_STOPS)


class Passages:
    """New passages, indexed by their words."""

    def __init__(self, passages: Iterable[str], originals: Iterable[str]) -> None:
        self.words = {passage: _words(passage) for passage in passages}
        self.having: dict[str, list[str]] = defaultdict(list)
        for passage, words in self.words.items():
            for word in words:
                self.having[word].append(passage)
        self.uses = Counter(word for sentence in originals for word in _words(sentence))

    def closest(self, sentence: str) -> str | None:
        """The passage with most of `sentence`'s words, if it has enough. Rare words count more."""
        weights = {
            w: min(len(w), 4) / math.sqrt(self.uses[w] or 1) for w in sorted(_words(sentence))
        }
        candidates: dict[str, None] = {}
        for word in sorted(weights, key=lambda word: len(self.having[word])):
            candidates |= dict.fromkeys(self.having[word][: MOST_CANDIDATES - len(candidates)])

        def shared(passage: str) -> float:
            return sum(weight for word, weight in weights.items() if word in self.words[passage])

        best = max(candidates, key=lambda passage: (shared(passage), -len(passage)), default=None)
        return best if best and shared(best) >= SHARE * sum(weights.values()) else None


def _words(text: str) -> set[str]:
    def pieces() -> Iterator[str]:
        for match in _WORD.finditer(key(text)):
            if run := match[1]:
                yield from (run[n : n + 2] for n in range(max(1, len(run) - 1)))
            else:
                yield match[0][:4]  # A crude stem, so that "loan" meets "loans" in any language.

    return set(pieces())
