"""Text as the practice model sees it: the stems of the words that matter."""

import re
from functools import lru_cache

_STOP = frozenset(
    """a about after all also am an and any anything are as ask asked asks at be been before being
    both but by can could did do does each else etc every for from get give got had has have he
    help helps her here him his how i if in into is it its just know let like ll m may me might
    more most much must my need needs no not now of on one only or other our out please provide
    provides re s she should skill so some someone something such t tell than that the their them
    then there these they thing things this those to too up us use used user users uses using ve
    very want wants was we were what when whenever where whether which while who why will with
    would you your""".split()  # noqa: SIM905
)


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    from snowballstemmer.english_stemmer import EnglishStemmer

    return str(EnglishStemmer().stemWord(word))


def stems(text: str) -> set[str]:
    """The stems of the words that carry meaning."""
    return {stem(word) for word in re.findall(r"[^\W\d_]+", text.lower()) if word not in _STOP}
