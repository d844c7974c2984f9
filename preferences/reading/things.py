"""When two wordings are the same thing. Declines are stored as hashes of this form, so it must not change."""

import re
from functools import lru_cache

from hintsite.language.text import fold, tidy

_SEPARATORS = re.compile(r"""[\s!"(),./:;?\[\]_{}*~`、。-]+""")
_FILLERS = frozenset({"a", "an", "the", "some", "any", "my"})
_OPENERS = frozenset({"in", "on", "at", "for", "during"})  # "On short flights" is "for short flights".
_IRREGULAR = {"men": "man", "women": "woman", "children": "child", "mice": "mouse", "feet": "foot", "buses": "bus"}
_SAME_IN_BOTH = frozenset({"news", "blues", "series", "species"})
_ALSO_CALLED = {"airline": ("air line", "airway", "air", "flight")}


def thing(value: str) -> str:
    """One spelling for "Aisle seats", "an aisle seat" and "the aisle seats". For comparing, not for showing."""
    words = [word for word in _SEPARATORS.split(fold(tidy(value)).casefold().replace("&", " and ")) if word]
    telling = [word for word in words if word not in _FILLERS] or words
    if len(telling) > 1 and telling[0] in _OPENERS:
        del telling[0]
    return " ".join(stem(word) for word in telling).strip() or value.strip() or value


@lru_cache(maxsize=8192)
def without_kind(value: str, kinds: str) -> str:
    """The thing without a last word that only says its kind: "aisle seats" is "aisle" among seats."""
    name = thing(value)
    for kind in thing(kinds).split():
        for noun in (kind, *_ALSO_CALLED.get(kind, ())):
            name = name.removesuffix(f" {noun}")
    return name


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for a noun and its plural, though not always a word: "movie" and "movies" give "movy"."""
    word = word.replace("'", "") or word
    if word in _IRREGULAR or word in _SAME_IN_BOTH or len(word) < 4:
        return _IRREGULAR.get(word, word)
    if word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 4 and word.endswith(("che", "she", "sse", "oe")):
        return word[:-1]
    return word[:-1] if word.endswith("xe") else word
