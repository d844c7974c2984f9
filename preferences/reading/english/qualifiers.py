"""When or where a preference holds: "in the morning", "on short flights", "when I travel"."""

import re

from hintsite.language.text import Text
from hintsite.language.words import Words, as_written, split, stem
from preferences.reading.english.clauses import last_clause
from preferences.reading.english.grammar import (
    ARTICLES,
    DETERMINERS,
    JOINERS,
    PREPOSITIONS,
    RELATIVES,
    TIME_CONJUNCTIONS,
)
from preferences.reading.english.lexicon import OCCASIONS, SEASONS, TIMES, WEEKDAYS
from preferences.reading.english.phrases import at, listed, until

_ENDS_OCCASION = PREPOSITIONS | JOINERS | TIME_CONJUNCTIONS
_OPENERS = listed("in on at for during before after every each with")
_MEALS = listed("breakfast lunch dinner supper brunch dessert meal")
_OCCASIONS = frozenset(stem(word) for word in OCCASIONS)
_CLOCK = re.compile(r"\d{1,2}(?:[:.]\d\d)?[ap]m|\d{1,2}:\d\d|[ap]\.?m\.?")
_MAX_OCCASION = 4
_MAX_FRONTED = 7


def qualifier_start(words: Words) -> int | None:
    """Where a qualifier starts, after at least one word of the thing itself."""
    for index in range(1, len(words)):
        if words[index].text in RELATIVES:
            break
        if is_qualifier(words[index:]):
            return index
    return None


def fronted_qualifier(before: Words) -> Words:
    """The one that opens "On long flights, I prefer the aisle"."""
    clause = last_clause(before[:-1] if at(before, -1) == "," else before)
    clause = clause[1:] if at(clause, 0) == "and" else clause
    return clause if is_qualifier(clause) and len(clause) <= _MAX_FRONTED and at(clause, -1) != "and" else ()


def is_qualifier(words: Words) -> bool:
    opener = at(words, 0)
    if opener in TIME_CONJUNCTIONS:
        return len(words) > 1
    if opener not in _OPENERS:
        return False
    occasion = until(words[1:], lambda word: word.text in _ENDS_OCCASION)
    head = stem(at(occasion, -1))
    if opener == "with":  # "With dinner", but not "with free breakfast".
        return head in _MEALS and all(word.text in DETERMINERS for word in occasion[:-1])
    if opener in ("at", "before", "after") and (is_clock(head) or head.isdigit()):
        return True
    return head in _OCCASIONS and len(occasion) <= _MAX_OCCASION


def split_occasion(typed: str) -> tuple[str, str]:
    """The thing and the qualifier in an edit, such as "green tea at night" or "evenings". Either may be empty."""
    text = Text.of(typed)
    words = split(text, 0, len(text.folded))
    if is_qualifier(words):
        return "", wording(words) or ""
    telling = [word.text for word in words if word.text not in ARTICLES | JOINERS | {"only"}]
    if telling and all(stem(word) in TIMES or is_clock(word) for word in telling):
        return "", (len(telling) == 1 and _every(stem(telling[0]))) or typed
    start = qualifier_start(words)
    return (as_written(words[:start]), wording(words[start:]) or "") if start else (typed, "")


def is_clock(word: str) -> bool:
    return bool(_CLOCK.fullmatch(word))


def wording(qualifier: Words) -> str | None:
    """The user's words, except that "in the morning" and "every morning" are both "mornings"."""
    time = " ".join(stem(word.text) for word in qualifier[1:] if word.text not in ARTICLES)
    if _every(time) and qualifier[0].text not in ("before", "after"):
        return _every(time)
    return as_written(qualifier).strip() or None


def _every(time: str) -> str:
    return f"{time.title() if time in WEEKDAYS else time}s" if time in TIMES - SEASONS else ""
