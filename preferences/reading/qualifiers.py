"""When or where a preference holds: "in the morning", "on short flights", "when I travel"."""

import re

from preferences.reading.definitions import MAX_QUALIFIER
from preferences.reading.grammar import ARTICLES, JOINERS, PREPOSITIONS, RELATIVES
from preferences.reading.lexicon import OCCASIONS, TIMES
from preferences.reading.things import stem
from preferences.reading.words import Words, as_written, at, listed, until

_CLAUSES = listed("when whenever while")
_OPENERS = listed("in on at for during before after every each with as")
_MEALS = listed("breakfast lunch dinner supper brunch dessert meal")
_OCCASIONS = frozenset(stem(word) for word in OCCASIONS)
_CLOCK = re.compile(r"\d{1,2}(?:[:.]\d\d)?(?:[ap]m)?|[ap]\.?m\.?")


def qualifier_start(words: Words) -> int | None:
    """Where a qualifier starts, after at least one word of the thing itself."""
    for index in range(1, len(words)):
        if words[index].text in RELATIVES:
            break
        if is_qualifier(words[index:]):
            return index
    return None


def is_qualifier(words: Words) -> bool:
    opener = at(words, 0)
    if opener in _CLAUSES:
        return len(words) > 1
    if opener not in _OPENERS:
        return False
    occasion = until(words[1:], lambda word: word.text in PREPOSITIONS or word.text in JOINERS or word.text in _CLAUSES)
    head = stem(at(occasion, -1))
    if opener in ("with", "as"):
        return head in _MEALS and len(occasion) <= 2 and at(occasion, 0) not in ("free", "no")
    return (head in _OCCASIONS and len(occasion) <= 4) or (opener in ("at", "before", "after") and _is_clock(head))


def _is_clock(word: str) -> bool:
    return bool(_CLOCK.fullmatch(word))


def wording(qualifier: Words) -> str | None:
    """The user's words, except that "in the morning" and "every morning" are both "mornings"."""
    telling = [word.text for word in qualifier[1:] if word.text not in ARTICLES]
    if len(telling) == 1 and at(qualifier, 0) not in ("before", "after") and stem(telling[0]) in TIMES:
        return stem(telling[0]) + "s"
    return as_written(qualifier)[:MAX_QUALIFIER].strip() or None
