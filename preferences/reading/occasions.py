"""When or where a preference holds: "in the morning", "on short flights", "when I travel"."""

import re

from hintsite.language.text import Text
from hintsite.language.words import Words, as_written, split, stem
from preferences.reading.english import (
    DETERMINERS,
    OCCASIONS,
    PREPOSITIONS,
    RECURRING_TIMES,
    TIMES,
    WEEKDAYS,
    before_any,
)

_WHENS = frozenset({"when", "whenever", "while", "until", "till"})
_JOINERS = frozenset({"and", "or", ","})
_OPENERS = frozenset({"in", "on", "at", "for", "during", "before", "after", "every", "each"})
_OCCASIONS = frozenset(stem(word) for word in OCCASIONS)
_CLOCK = re.compile(r"\d{1,2}(?:[:.]\d\d)?[ap]m|\d{1,2}:\d\d|[ap]\.?m\.?")
_MAX_OCCASION = 4


def qualifier_start(words: Words) -> int | None:
    """Where a qualifier starts, after at least one word of the thing itself."""
    return next((index for index in range(1, len(words)) if _is_qualifier(words[index:])), None)


def _is_qualifier(words: Words) -> bool:
    if len(words) < 2 or words[0].text not in _OPENERS:
        return len(words) > 1 and words[0].text in _WHENS
    occasion = before_any(words[1:], PREPOSITIONS | _JOINERS | _WHENS)
    head = stem(occasion[-1].text) if occasion else ""
    return bool(_CLOCK.fullmatch(head)) or (head in _OCCASIONS and len(occasion) <= _MAX_OCCASION)


def split_occasion(typed: str) -> tuple[str, str]:
    """The thing and the qualifier in an edit, such as "green tea at night" or "evenings". Either may be empty."""
    text = Text.of(typed)
    words = split(text, 0, len(text.folded))
    if _is_qualifier(words):
        return "", wording(words) or ""
    telling = [word.text for word in words if word.text not in DETERMINERS | _JOINERS | {"only"}]
    if telling and all(stem(word) in TIMES or _CLOCK.fullmatch(word) for word in telling):
        return "", (len(telling) == 1 and _every(stem(telling[0]))) or typed
    start = qualifier_start(words)
    return (as_written(words[:start]), wording(words[start:]) or "") if start else (typed, "")


def wording(qualifier: Words) -> str | None:
    """The user's words, except that "in the morning" and "every morning" are both "mornings"."""
    time = " ".join(stem(word.text) for word in qualifier[1:] if word.text not in ("a", "an", "the"))
    if _every(time) and qualifier[0].text not in ("before", "after"):
        return _every(time)
    return as_written(qualifier).strip() or None


def _every(time: str) -> str:
    return f"{time.title() if time in WEEKDAYS else time}s" if time in RECURRING_TIMES else ""
