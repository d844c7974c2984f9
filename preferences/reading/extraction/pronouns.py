"""What "it" stands for in "I've taken up tennis and I love it"."""

from hintsite.language.words import Word
from preferences.reading.cues.mentions import Mention
from preferences.reading.english.grammar import BACK_REFERENCES, DETERMINERS, NEGATIONS
from preferences.reading.english.lexicon import VERBS
from preferences.reading.english.morphology import is_content, is_gerund, is_past
from preferences.reading.english.phrases import at, has, listed
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_LOOK_BACK = 14
_MAX_BETWEEN = 3
_PLURAL = listed("them they they're")
_PERSONAL = listed("he she him her he's she's")
PRONOUNS = _PLURAL | _PERSONAL | listed("it it's its")


def antecedents(pronoun: str, mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """The nearest thing before the cue, only if the vocabulary lists it and it is meant in general."""
    words = [*mention.earlier, *mention.before][-_LOOK_BACK:]
    term = next((term for term in reversed(vocabulary.terms(words)) if term.is_thing), None)
    if term is None:
        return []
    start = term.start
    while start > max(term.start - 2, 0) and _modifies(words[start - 1]):
        start -= 1
    lead, found, between = words[:start], words[start : term.end], words[term.end :]
    if at(lead, -1) in DETERMINERS or has(lead[-3:], NEGATIONS - {"no"}):
        return []
    if sum(map(is_content, between)) > _MAX_BETWEEN or not (term.is_name or _agrees(pronoun, found[-1])):
        return []
    return [Value(found, inferred=True)]


def _modifies(word: Word) -> bool:
    return is_content(word) and word.text not in VERBS and not is_gerund(word.text) and not is_past(word.text)


def _agrees(pronoun: str, noun: Word) -> bool:
    return pronoun not in _PERSONAL and (pronoun in BACK_REFERENCES or noun.is_plural == (pronoun in _PLURAL))
