"""What "it" or "her" stands for, where a cue points back at something."""

from hintsite.language.words import Word, Words
from preferences.reading.cues.mentions import Mention
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.grammar import BACK_REFERENCES, DETERMINERS, NEGATIONS
from preferences.reading.english.lexicon import VERBS
from preferences.reading.english.morphology import is_content, is_gerund, is_past, plain_verb
from preferences.reading.english.phrases import at, has, listed, since, until
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_LOOK_BACK = 14
_MAX_BETWEEN = 3
_PLURAL = listed("them they they're those")
_PERSONAL = listed("he she him her he's she's")
_CREDITED = lexicon.WORKS | listed("songs music movies films books albums starring directed hear play listen")
_ENJOYING = listed("do play watch eat drink read wear")
PRONOUNS = _PLURAL | _PERSONAL | listed("it it's its")


def pointed_at(phrase: Words, mention: Mention, vocabulary: Vocabulary) -> list[Value] | None:
    """None unless the phrase points back: "it", "it there", "playing them", "…, which I love", "that genre"."""
    if not phrase and at(mention.before, -1) == "which":
        return antecedents("which", mention, vocabulary)
    phrase = phrase[1:] if plain_verb(at(phrase, 0)) in _ENJOYING else phrase
    if at(phrase, 0) in PRONOUNS and all(word.text in ("there", "all") for word in phrase[1:]):
        return antecedents(phrase[0].text, mention, vocabulary)
    if len(phrase) == 2 and phrase[0].text in ("that", "those"):
        named = antecedents("that", mention, vocabulary)
        return [value for value in named if vocabulary.is_alike(value.words, phrase[1])]
    return None


def antecedents(pronoun: str, mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """The nearest thing before the cue, only if the vocabulary lists it and it is meant in general."""
    words = [*mention.earlier, *mention.before][-_LOOK_BACK:]
    if pronoun in _PERSONAL | _PLURAL and (artist := _artist(words)):
        return [Value(artist, inferred=True)]
    term = next((term for term in reversed(vocabulary.terms(words)) if term.is_thing), None)
    if term is None:
        return []
    start = term.start
    while start > max(term.start - 2, 0) and _modifies(words[start - 1]):
        start -= 1
    is_titled = words[term.end - 1].text in lexicon.WORKS  # "The band Wilco"
    end = term.end + is_titled * len(until(words[term.end :], lambda word: not _modifies(word)))
    lead, found, between = words[:start], words[start:end], words[end:]
    is_general = (at(lead, -1) == "the" and at(lead, -2) in ("to", "take")) or at(lead, -1) == "some"
    is_general |= at(lead, -1) in grammar.ARTICLES and has(mention.said, {"favorite"})
    if (at(lead, -1) in DETERMINERS and not is_general) or has(lead[-3:], NEGATIONS - {"no"}):
        return []
    if sum(map(is_content, between)) > _MAX_BETWEEN or not (term.is_name or _agrees(pronoun, found[-1])):
        return []
    return [Value(found, inferred=True)]


def _artist(words: Words) -> Words:
    """The name in "songs by Björk", where nothing much follows it."""
    credit = since(words, lambda word: word.text in ("by", "starring"))
    name = until(credit, lambda word: not word.is_title_case or word.text in grammar.FIRST_PERSON)
    is_credit = has(words[: -len(credit)], _CREDITED)
    return name if is_credit and not any(map(is_content, credit[len(name) :])) else ()


def _modifies(word: Word) -> bool:
    return is_content(word) and word.text not in VERBS and not is_gerund(word.text) and not is_past(word.text)


def _agrees(pronoun: str, noun: Word) -> bool:
    is_plural = noun.is_plural and not noun.text.endswith(("is", "us", "ics"))
    return pronoun not in _PERSONAL and (pronoun in BACK_REFERENCES or is_plural == (pronoun in _PLURAL))
