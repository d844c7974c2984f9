"""Statements that are tied to one occasion, or to the past."""

import re

from preferences.reading import grammar, lexicon
from preferences.reading.clauses import complement, last_clause
from preferences.reading.definitions import Form
from preferences.reading.mentions import Mention
from preferences.reading.morphology import is_content
from preferences.reading.qualifiers import is_clock
from preferences.reading.words import Phrases, Words, at, has

_DATE = re.compile(r"\b(?:on|for|by|from|until) (?:the |[a-z]+ )?\d\d?(?:st|nd|rd|th)(?: of [a-z]+)?$")
_STARTS_CLAUSE = grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS | grammar.AUXILIARIES | lexicon.ERRANDS
_JUST_NOW = Phrases("right now, just now, just this, just for this, just for now, just for today, for the moment")
_MAX_AFTERTHOUGHT = 5


def is_passing(mention: Mention) -> bool:
    if mention.cue.form is Form.FAVOURITE:
        return False
    phrase, rest = complement(mention.after)
    afterthought = rest[1:] if at(rest, 0) == "," else rest
    if _JUST_NOW.length_at(afterthought) or (at(rest, 0) == "yet" and not any(map(is_content, rest))):
        return True
    if len(rest) <= _MAX_AFTERTHOUGHT and lexicon.FOR_NOW.length_at(afterthought):
        return True
    clause = [*own_lead(mention), *mention.said, *phrase]
    is_bygone = lexicon.BYGONE.count_in(clause) and not has(clause, ("now", "since"))
    return bool(is_bygone or lexicon.FOR_NOW.count_in(clause) or _fixes_a_time(mention, phrase))


def own_lead(mention: Mention) -> Words:
    """What precedes the cue in its own clause, with a phrase set off by a comma: "For this trip, I want…"."""
    before = mention.before
    clause = last_clause(before[:-1] if at(before, -1) == "," else before)
    is_another_clause = at(before, -1) in (",", "and") and has(clause, _STARTS_CLAUSE) and at(clause, 0) != "when"
    return () if is_another_clause else clause


def _fixes_a_time(mention: Mention, phrase: Words) -> bool:
    """Such as "I prefer Tuesday" or "I'd rather go at 5pm", which arrange one appointment."""
    if mention.cue.form is Form.HABIT or not phrase:
        return False
    times = [word for word in phrase if word.text in lexicon.WEEKDAYS or is_clock(word.text)]
    if times and (mention.is_conditional or len(times) == len(phrase)):
        return True
    return bool(_DATE.search(" ".join(word.text for word in phrase)))
