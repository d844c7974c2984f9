"""Taking a stated end or condition out of a cue's sentence, so that the rest reads as any other."""

from dataclasses import replace
from datetime import datetime

from hintsite.language.words import Words, as_written
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import Form
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement
from preferences.reading.english.ends import OPENERS, read_end
from preferences.reading.english.phrases import Phrases, at, has, listed, until

_UNTIL = listed("until untill till til")
_SURELY_AN_END = listed("next coming another more rest lent") | _UNTIL
_ABSTAINING = listed("eat drink eating drinking avoid avoiding")
_VAGUE = Phrases("for a while, for the time being, for the next, for the rest of, for ramadan, for passover")
_CONDITIONS = Phrases("""
    unless, as long as, only if, only when, if it's, if it is, if they're, if they are, if i'm, except when, except on,
    except at, except in, only with, only on, only in, only at
""")
_LINKS = listed(", but only just at least")
_LONGEST = 8


def with_end(mention: Mention, now: datetime) -> Mention:
    """An end that cannot be worked out, such as "until the baby comes", is kept in words, as "unless…" is."""
    for side in ("after", "before"):
        words: Words = getattr(mention, side)
        for start in (
            index for index, word in enumerate(words) if word.text in OPENERS or _CONDITIONS.length_at(words, index)
        ):
            length, ends_at = _end_at(words[start:], mention, now)
            end = words[start : start + length]
            between = words[:start] if side == "after" else words[start + length :]
            if end and _is_own_clause(between, side):
                rest = [*_without_links(words[:start]), *words[start + length :]]
                mention = replace(mention, after=rest) if side == "after" else replace(mention, before=rest)
                return replace(mention, ends_at=ends_at, limit=() if ends_at else end)
    return mention


def _end_at(words: Words, mention: Mention, now: datetime) -> tuple[int, datetime | None]:
    clause = until(words, lambda word: word.is_mark or word.text in ("but", "so", "because", "and"))
    is_weekly = mention.cue.form is Form.HABIT and at(words, 1) in lexicon.WEEKDAYS  # "I never drink until Friday"
    if not is_weekly and (has(clause[:3], _SURELY_AN_END) or _is_regimen(mention)):
        for length in range(min(len(clause), _LONGEST), 1, -1):
            if at(clause, length) != "of" and (ends_at := read_end(as_written(clause[:length]), now)):
                return length, ends_at
    if at(clause, 0) in _UNTIL or _VAGUE.length_at(clause) or _CONDITIONS.length_at(clause):
        clause = until(clause, lambda word: word.text in grammar.INTERJECTIONS - {"well"})
        return len(clause) * (len(clause) > 1), None
    return 0, None


def _is_regimen(mention: Mention) -> bool:
    """Whether "for a week" is how long it holds. It is not in "I like to travel for a week" or "I've been vegan…"."""
    if has(mention.said, ("been", "had")) or mention.cue.form is Form.HABIT:
        return False
    return mention.cue.kind != "taste" or mention.cue.form is Form.TRAIT or has(mention.said, _ABSTAINING)


def _is_own_clause(between: Words, side: str) -> bool:
    """Whether no other clause stands between the cue and the end."""
    if side == "before":
        return all(word.text in (",", "please") for word in between)
    return not has(
        complement(_without_links(between))[1], grammar.FIRST_PERSON | grammar.OTHER_SUBJECTS | {"but", "my"}
    )


def _without_links(words: Words) -> Words:
    while at(words, -1) in _LINKS:
        words = words[:-1]
    return words
