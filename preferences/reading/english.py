"""The English word lists in english.toml, and what a word's ending says about it."""

import tomllib
from pathlib import Path

from hintsite.language.text import Text
from hintsite.language.words import Word, Words, split
from preferences.reading.definitions import MAX_VALUE

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _listed(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in _TABLES[name].split())


ADJECTIVES = _listed("adjectives")
ADVERBS = _listed("adverbs")
CLAUSE_OPENERS = _listed("clause_openers", "interjections")
DETERMINERS = _listed("determiners")
HEADINGS = _listed("headings", "interjections")
HEDGES = _listed("hedges")
INTERJECTIONS = _listed("interjections")
LEAD_INS = _listed("lead_ins")
LIGHT_VERBS = _listed("light_verbs")
NEUTRAL_VERBS = _listed("neutral_verbs")
UNCHOSEN_VERBS = _listed("unchosen_verbs")
ACTIVITY_VERBS = _listed("activity_verbs")
VERBS = _listed("light_verbs", "unchosen_verbs", "activity_verbs", "other_verbs")
PEOPLE = _listed("people")
PREPOSITIONS = _listed("prepositions")
PRONOUNS = _listed("pronouns")
UNASSERTING = _listed("unasserting")
WEEKDAYS = _listed("weekdays")
RECURRING_TIMES = _listed("weekdays", "times")
TIMES = _listed("weekdays", "times", "seasons")
OCCASIONS = TIMES | _listed("occasions")
EVERYDAY = VERBS | TIMES | _listed("vague")
GREETINGS = sorted((phrase.split() for phrase in _TABLES["greetings"]), key=len, reverse=True)
SYNONYMS: list[list[str]] = [line.split(", ") for line in _TABLES["synonyms"].splitlines()]
ALLERGENS = [(classes.split(", "), things.split(", ")) for classes, things in _TABLES["allergens"].items()]
STYLE_KEYS: dict[str, frozenset[str]] = {key: frozenset(words.split()) for key, words in _TABLES["styles"].items()}

_SMALL = _listed("small")
_ADJECTIVE_ENDINGS = ("ful", "ous", "ive", "able", "ible", "less", "ed", "ical", "ient", "-free", "-friendly")


def words_in(raw: str, limit: int = MAX_VALUE) -> Words:
    text = Text.of(raw[:limit])
    return split(text, 0, len(text.folded))


def is_content(word: Word) -> bool:
    return not word.is_mark and word.text not in _SMALL


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and len(word) > 5 and "-" not in word and not word.endswith("thing")


def is_adjective(word: str) -> bool:
    forms = (word, word.removesuffix("er"), word.removesuffix("r"))
    return not ADJECTIVES.isdisjoint(forms) or (len(word) > 5 and word.endswith(_ADJECTIVE_ENDINGS))


def before_any(words: Words, stops: frozenset[str]) -> Words:
    """The words up to the first that is one of `stops`."""
    return words[: next((index for index, word in enumerate(words) if word.text in stops), len(words))]


def core(words: Words) -> Words:
    """The noun and what stands before it: "quiet hotels" in "quiet hotels near the sea"."""
    return [*words[:1], *before_any(words[1:], PREPOSITIONS | {"that", "which", "who", "whose", "where"})]


def without_greeting(words: Words) -> Words:
    """The words after an opening "good morning" or the like."""
    opening = [word.text for word in words[:4]]
    return words[next((len(phrase) for phrase in GREETINGS if opening[: len(phrase)] == phrase), 0) :]
