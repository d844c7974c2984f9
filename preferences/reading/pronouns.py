"""What "it" stands for in "I've taken up tennis and I love it"."""

from preferences.reading.cues import Mention
from preferences.reading.grammar import DETERMINERS, NEGATIONS
from preferences.reading.lexicon import VERBS
from preferences.reading.morphology import is_content, is_gerund, is_past
from preferences.reading.values import Value
from preferences.reading.vocabulary import Vocabulary
from preferences.reading.words import Words, at, has, listed

_LOOK_BACK = 14
_PLURAL = listed("them they they're")
_PERSONAL = listed("he she him her he's she's")
PRONOUNS = _PLURAL | _PERSONAL | listed("it it's its")


def antecedent(pronoun: str, mention: Mention, vocabulary: Vocabulary) -> Value | None:
    """The nearest thing before the cue, only if the vocabulary lists it and it is meant in general."""
    words = [*mention.earlier, *mention.before][-_LOOK_BACK:]
    terms = [term for term in vocabulary.terms(words) if term.is_thing]
    if not terms:
        return None
    term = terms[-1]
    start = term.start
    while start > 0 and term.start - start < 2 and _modifies(words[start - 1 : start]):
        start -= 1
    found, between = words[start : term.end], words[term.end :]
    if start and at(words, start - 1) in DETERMINERS or has(words[max(start - 3, 0) : start], NEGATIONS - {"no"}):
        return None
    if sum(is_content(word) for word in between) > 3 or not _agrees(pronoun, found, term.is_name):
        return None
    return Value(found, inferred=True)


def _modifies(words: Words) -> bool:
    word = words[0]
    return is_content(word) and word.text not in VERBS and not is_gerund(word.text) and not is_past(word.text)


def _agrees(pronoun: str, found: Words, is_name: bool) -> bool:
    if pronoun in _PERSONAL:
        return is_name
    return is_name or pronoun == "that" or found[-1].is_plural == (pronoun in _PLURAL)
