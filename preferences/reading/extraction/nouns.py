"""Whether a noun phrase names a thing that will still mean something later."""

from hintsite.language.words import Words
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.morphology import is_adverb, is_content, is_gerund, is_past
from preferences.reading.english.phrases import at, has, listed, until
from preferences.reading.filing.vocabulary import Vocabulary

TAIL_OPENERS = grammar.PREPOSITIONS | grammar.RELATIVES | {"such"}

SENSES = listed("smell taste texture scent feel flavor flavour sound sight look")
_NO_NOUN = listed("enough until unless if because since")
_PLACEHOLDERS = listed("anything everything something things stuff ones")


def core(words: Words) -> Words:
    """The noun and what stands before it: "quiet hotels" in "quiet hotels near the sea"."""
    return [*words[:1], *until(words[1:], lambda word: word.text in TAIL_OPENERS)]


def is_title(words: Words) -> bool:
    return words[0].is_capitalised and sum(word.is_title_case for word in words[:3]) >= 2


def is_general(words: Words) -> bool:
    """Whether it is general even after "the": "the enthusiasm" is a remark on the moment; plurals and names are not."""
    noun = core(words)
    return noun[-1].is_plural or noun[0].is_capitalised or _is_sense_of(words)


def is_as_served(words: Words, vocabulary: Vocabulary) -> bool:
    """After "my": "coffee black" is a preference; "dog" and "new job" are not."""
    if len(words) < 2 or not vocabulary.lists(words[:1]):
        return False
    last = words[-1].text
    says_how = words[1].text in ("with", "without", "in", "on") or last in lexicon.ADJECTIVES | lexicon.SERVED
    return (says_how or is_past(last)) and not has(words, grammar.POINTERS)


def names_a_thing(words: Words, is_definite: bool, vocabulary: Vocabulary) -> bool:
    if is_title(words):
        return True
    if _points_elsewhere(words) or words[0].text in _NO_NOUN or all(word.text.isdigit() for word in words):
        return False
    first, noun = words[0], core(words)
    if first.text in _PLACEHOLDERS:  # "Anything with nuts"
        return any(map(is_content, words[1:])) and not has(words, grammar.FIRST_PERSON)
    if not is_content(first) and not (first.text in grammar.MODIFIERS and any(map(is_content, noun[1:2]))):
        return False
    if vocabulary.is_compound(noun[-2:]) or (first.is_capitalised and vocabulary.lists(noun)) or _is_sense_of(words):
        return True
    if len(noun) == 1 and first.text in ("kids", "children", "babies"):
        return not is_definite
    if is_definite and first.text in lexicon.WORKS and len(noun) == 2 and noun[1].is_plural:
        return True
    return not (_names_people(noun) or _is_vague(words, is_definite, vocabulary))


def _points_elsewhere(words: Words) -> bool:
    ends_in_pronoun = len(words) <= 3 and words[-1].text in ("it", "them", "that")
    return ends_in_pronoun or has(words, grammar.POINTERS) or words[0].text == "such"


def _is_sense_of(words: Words) -> bool:
    noun = core(words)
    return noun[-1].text in SENSES and at(words, len(noun)) == "of" and is_content(words[-1])


def _names_people(noun: Words) -> bool:
    return noun[-1].text in lexicon.PEOPLE or (noun[0].text in lexicon.PEOPLE and is_gerund(at(noun, 1)))


def _is_vague(words: Words, is_definite: bool, vocabulary: Vocabulary) -> bool:
    noun = core(words)
    head = noun[-1].text
    says_nothing = all(word.text in lexicon.STATES | _PLACEHOLDERS or is_adverb(word.text) for word in noun)
    is_alternative = noun[0].text in ("different", "cheaper", "closer") and not noun[-1].is_plural
    if says_nothing or (is_alternative and len(noun) == 2) or head in grammar.STAND_INS - _PLACEHOLDERS:
        return True
    is_bare = len(noun) == 1 or is_definite or noun[0].text in lexicon.STATES
    is_specified = has(words, ("by", "with")) and vocabulary.lists(noun)  # "A song by Adele"
    others = [word for word in words if word is not noun[-1]]
    is_specified |= any(term.is_thing for term in vocabulary.terms(others)) or at(words, 0) in lexicon.SEASONS
    return head in lexicon.ABSTRACT and is_bare and not is_specified
