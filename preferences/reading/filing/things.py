"""When two wordings are the same thing. Declines are stored as hashes of this form, so it must not change."""

import re
from functools import lru_cache

from hintsite.language.text import fold, tidy
from hintsite.language.words import stem

_SEPARATORS = re.compile(r"""[\s!"(),./:;?\[\]_{}*~`、。-]+""")
_FILLERS = frozenset({"a", "an", "the", "some", "any", "my"})
_OPENERS = frozenset({"in", "on", "at", "for", "during"})  # "On short flights" is "for short flights".
_ALSO_CALLED = {"airline": ("air line", "airway", "air", "flight")}


@lru_cache(maxsize=16_384)  # A turn compares with all of a user's preferences several times, under their lock.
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


def names_of(value: str, kinds: str) -> list[str]:
    """The thing first, then the same with and without a word for its kind: "Delta" and "Delta Airlines"."""
    short = without_kind(value, kinds)
    nouns = [noun for kind in thing(kinds).split() for noun in (kind, *_ALSO_CALLED.get(kind, ()))]
    return list(dict.fromkeys([thing(value), short, *(f"{short} {noun}" for noun in nouns)]))
