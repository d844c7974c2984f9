"""What a word's ending says about it."""

from hintsite.language.words import Word, Words
from preferences.reading.english.grammar import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FIRST_PERSON,
    INTENSIFIERS,
    INTERJECTIONS,
    OBJECTS,
    OTHER_SUBJECTS,
    PREPOSITIONS,
    QUESTION_WORDS,
    STAND_INS,
)
from preferences.reading.english.lexicon import ADJECTIVES, IRREGULAR_PAST, VERBS
from preferences.reading.english.phrases import listed

_NOUNS_IN_ING = listed("""
    thing anything something everything nothing morning evening spring string king ring wing swing bling clothing
    pudding icing dressing stuffing frosting ceiling lighting flooring bedding housing seating darling beijing during
""")
_NOUNS_IN_LY = listed("""
    family italy jelly chilly belly lily rally sicily philly billy kelly dolly fly butterfly monopoly reply apply supply
    early curly woolly
""")
_ADJECTIVE_ENDINGS = tuple(listed("ful ous ive able ible less ed ical ient -free -friendly -quality"))
_SMALL_WORDS = AUXILIARIES | CONJUNCTIONS | DETERMINERS | FIRST_PERSON | INTENSIFIERS | INTERJECTIONS | OBJECTS
_SMALL_WORDS |= OTHER_SUBJECTS | PREPOSITIONS | QUESTION_WORDS | STAND_INS


def is_content(word: Word) -> bool:
    return not word.is_mark and word.text not in _SMALL_WORDS


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and len(word) > 4 and word not in _NOUNS_IN_ING and "-" not in word


def is_past(word: str) -> bool:
    return word in IRREGULAR_PAST or (word.endswith("ed") and not word.endswith("eed") and len(word) > 3)


def is_adverb(word: str) -> bool:
    return word in INTENSIFIERS or (word.endswith("ly") and word not in _NOUNS_IN_LY and "-" not in word)


def without_adverbs(words: Words) -> Words:
    """From the first word that is no adverb. A "do" stays, since it may be the verb."""
    while words and is_adverb(words[0].text) and words[0].text != "do":
        words = words[1:]
    return words


def is_adjective(word: str) -> bool:
    forms = (word, word.removesuffix("er"), word.removesuffix("r"))
    return not ADJECTIVES.isdisjoint(forms) or (len(word) > 5 and word.endswith(_ADJECTIVE_ENDINGS))


def plain_verb(word: str) -> str:
    """The listed verb behind "taking" or "sitting"; any other word as it is."""
    if not is_gerund(word):
        return word
    return next((verb for verb in (word[:-3], word[:-3] + "e", word[:-4]) if verb in VERBS), word)
