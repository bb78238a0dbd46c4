"""Token estimates. The real vocabulary is a download, so the course counts characters.

The figures are fitted to o200k, the vocabulary of gpt-oss.
"""

import re
from functools import lru_cache

CHARACTERS_PER_TOKEN = 4.8
"""English prose, with the few numbers and marks that it usually has."""

_SCRIPTS = {
    re.compile(r"[\u00c0-\u024f]+"): 0.7,  # Latin letters with accents
    re.compile(r"[\u0370-\u052f]+"): 0.08,  # Greek, Cyrillic
    re.compile(r"[\u0530-\u10ff]+"): 0.15,  # Arabic, Hebrew, the scripts of India, Thai
    re.compile(r"[\u2e80-\ud7ff\uff00-\uffef]+"): 0.52,  # Chinese, Japanese, Korean
    re.compile(r"[\U00010000-\U0010ffff]+"): 1.5,  # Emoji
}
"""The tokens that one character costs on top of an English letter."""

_DATA = re.compile(r'\d{1,3}| (?=\d)|(?<=\d)[^\w\s]+|"[:,]|[\[{ ]"(?=\w+":)')
"""What is a token of its own: up to three digits, the marks around a number, and JSON's quotes."""
_NEAR_DATA = re.compile(r'[\d"].{0,40}\S*')
"""A digit or a quote and some text after it, to a word's end. It is much quicker to look for."""
_TOKENS_PER_DATA = 1.15
_DATA_IN_PROSE = 0.17
"""How much of that `CHARACTERS_PER_TOKEN` already allows for, as a share of the tokens."""


def estimate_prose(text: str) -> int:
    return max(1, round(len(text) / CHARACTERS_PER_TOKEN)) if text else 0


@lru_cache(maxsize=256)
def estimate(text: str) -> int:
    """The tokens in any text: prose in any script, or data."""
    prose, data = estimate_prose(text), _data_in(text)
    extra = _TOKENS_PER_DATA * (len(data) - estimate_prose("".join(data)))
    extra = max(0, extra - prose * _DATA_IN_PROSE)
    if not text.isascii():
        for script, cost in _SCRIPTS.items():
            extra += cost * sum(map(len, script.findall(text)))
    return prose + round(extra)


def _data_in(text: str) -> list[str]:
    """`_DATA.findall(text)`, without reading the plain prose. A match can begin one place early."""
    near = (text[max(each.start() - 1, 0) : each.end()] for each in _NEAR_DATA.finditer(text))
    return _DATA.findall("\n".join(near))
