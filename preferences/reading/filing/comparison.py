"""Whether two wordings name the same thing. Declines are stored as hashes of `comparison_key`, so keep its results."""

import re
from functools import cache, lru_cache

from hintsite.language.text import fold, tidy
from hintsite.language.words import stem
from preferences.reading.english import ALLERGENS, SYNONYMS

# A dot that starts a name, as in ".NET", belongs to it.
_SEPARATORS = re.compile(r"""[\s!"(),/:;?\[\]_{}*~`、。-]|(?<=\S)\.|\.(?![a-z])""")
_FILLERS = frozenset({"a", "an", "the", "some", "any", "my"})
_OPENERS = frozenset({"in", "on", "at", "for", "during"})  # "On short flights" is "for short flights".
_ALSO_CALLED = {"airline": ("air line", "airway", "air", "flight")}


@lru_cache(maxsize=16_384)  # A turn compares with all of a user's preferences several times, under their lock.
def comparison_key(value: str) -> str:
    """One spelling for "Aisle seats", "an aisle seat" and "the aisle seats". For comparing, not for showing."""
    words = [word for word in _SEPARATORS.split(fold(tidy(value)).casefold().replace("&", " and ")) if word]
    telling = [word for word in words if word not in _FILLERS] or words
    if len(telling) > 1 and telling[0] in _OPENERS:
        del telling[0]
    return " ".join(stem(word) for word in telling).strip() or value.strip() or value


@lru_cache(maxsize=8192)
def without_kind(value: str, kinds: str) -> str:
    """The comparison key without a last word that only says its kind: "aisle seats" is "aisle" among seats."""
    name = comparison_key(value)
    for kind in comparison_key(kinds).split():
        for noun in (kind, *_ALSO_CALLED.get(kind, ())):
            name = name.removesuffix(f" {noun}")
    return name


@lru_cache(maxsize=8192)
def usual_name(name: str, is_of_talk: bool) -> str:
    """A comparison key with each synonym in its usual form. "Keep answers short" is as much as "brief"."""
    synonym, usual = _synonyms()
    name = synonym.sub(lambda found: usual[found[0]], name)
    return (" ".join(sorted(set(name.split()) - {"answer", "keep"})) if is_of_talk else "") or name


@cache
def _synonyms() -> tuple[re.Pattern[str], dict[str, str]]:
    usual = {comparison_key(other): comparison_key(names[0]) for names in SYNONYMS for other in names}
    longest_first = sorted(usual, key=len, reverse=True)
    return re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, longest_first))})(?!\S)"), usual


@lru_cache(maxsize=8192)
def allergens_under(allergen: str) -> tuple[str, ...]:
    """The comparison keys of the things in a class of allergens: for "nuts", walnuts, almonds and so on."""
    name = comparison_key(allergen)
    within = (thing for classes, things in ALLERGENS if name in map(comparison_key, classes) for thing in things)
    return tuple(map(comparison_key, within))


def names_of(value: str, kinds: str) -> list[str]:
    """The comparison key, then the same with and without a word for its kind: "Delta" and "Delta Airlines"."""
    short = without_kind(value, kinds)
    nouns = [noun for kind in comparison_key(kinds).split() for noun in (kind, *_ALSO_CALLED.get(kind, ()))]
    return list(dict.fromkeys([comparison_key(value), short, *(f"{short} {noun}" for noun in nouns)]))


def sort_named_by(key: str, value: str) -> str:
    """The comparison key of the sort of thing that a preference's key names: "tea" for Earl Grey.

    Empty where the key is only the value without its marks. "C++" is filed under `c`, but it is no sort of C.
    """
    sort, words = comparison_key(key), comparison_key(value).split()
    is_value_without_marks = sort not in words and any(word.strip(".+#") == sort for word in words)
    return "" if is_value_without_marks else sort
