"""The values that a cue speaks of: one reading for each form of cue."""

from collections.abc import Callable
from dataclasses import replace

from hintsite.language.words import Words
from preferences.reading.cues.mentions import Mention
from preferences.reading.definitions import Form
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.clauses import complement
from preferences.reading.english.morphology import is_adverb, is_content, is_gerund
from preferences.reading.english.phrases import Phrases, at, has, since, until
from preferences.reading.english.qualifiers import fronted_qualifier, is_qualifier
from preferences.reading.extraction.favourites import favourites, subjects
from preferences.reading.extraction.habits import habits, wishes
from preferences.reading.extraction.likes import likes
from preferences.reading.extraction.lists import values_in
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_I_AM = Phrases("i'm, i am")
_OBLIGATIONS = Phrases("have to, need to, going to, have a, have an, will, should, must")
_PRAISE = Phrases("""
    is better, are better, is great, are great, is preferred, are preferred, works best, work best,
    works best for me, work best for me, is better for me, are better for me, is best for me, are best for me
""")
_MAX_FACT = 12


def values_of(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """A qualifier before the cue, or after the last thing of a list, holds for all of them."""
    values = _READINGS[mention.cue.form](mention, vocabulary)
    shared = fronted_qualifier(mention.before) or (values[-1].qualifier if values else ())
    return [replace(value, qualifier=value.qualifier or shared) for value in values]


def requested_words(request: Mention) -> Words:
    """What follows "remember that" or "remember:"."""
    return [*since(request.after[:2], lambda word: word.text in ("that", ":", ",")), *request.after[2:]]


def _verdicts(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    goes_on = complement(mention.after)[0] and not is_qualifier(mention.after)
    if goes_on and not vocabulary.lists(mention.after[:1]):  # "The best policy", unlike "the best drink".
        return []
    if has(mention.said, ("my", "me")):
        return subjects(mention.before, mention, vocabulary)
    return [replace(value, doubtful=True) for value in subjects(mention.before, mention, vocabulary, general=True)]


def _traits(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    following, _ = complement(mention.after)
    words = mention.bracketed
    while words and (words[0].text in lexicon.DEGREES or is_adverb(words[0].text)):
        words = words[1:]
    if not words or not (is_content(words[0]) and is_content(words[-1])) or _goes_on(following):
        return []
    if words[-1].text in lexicon.PEOPLE - {"person"} or has(words, grammar.POINTERS | grammar.OBJECTS):
        return []
    return [Value(words, qualifier=following if is_qualifier(following) else ())]


def _goes_on(following: Words) -> bool:
    """Whether the trait was only the start of a phrase, as in "I don't drink milk"."""
    if not following or grammar.AFTERTHOUGHTS.length_at(following) or grammar.CLAUSE_OPENERS.length_at(following):
        return False
    return is_content(following[0]) or following[0].text in grammar.DETERMINERS | grammar.OBJECTS | grammar.STAND_INS


def _requests(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """What follows "remember that" where it holds no other cue."""
    after = requested_words(mention)
    if at(after, 0) == "my":
        return _fact(until(after[1:], lambda word: word.is_mark))
    if length := _I_AM.length_at(after):
        return _predicate(after[length:], vocabulary, is_verb=False)
    if at(after, 0) == "i":
        return _predicate(after[1:], vocabulary, is_verb=True)
    return _praised(until(after, lambda word: word.is_mark), mention, vocabulary)


def _praised(words: Words, mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    """Such as "aisle seats are better", which is too weak a verdict without the request."""
    length = _PRAISE.length_closing(words)
    found = subjects(words[:-length], mention, vocabulary, general=True) if length else []
    return [replace(value, doubtful=True) for value in found]


def _fact(words: Words) -> list[Value]:
    """Such as "shoe size is 9"."""
    is_fact = has(words[1:-1], grammar.COPULAS) and len(words) <= _MAX_FACT and not has(words[:2], lexicon.PEOPLE)
    return [Value(words)] if is_fact else []


def _predicate(words: Words, vocabulary: Vocabulary, *, is_verb: bool) -> list[Value]:
    """Such as "take my coffee black" or "left-handed"."""
    denial = lexicon.DENIALS.length_at(words)
    words = words[denial:]
    if _OBLIGATIONS.length_at(words) or is_gerund(at(words, 0)):
        return []
    if at(words, 0) == "need":
        words, is_verb = words[1:], False
    values = values_in(complement(words)[0], vocabulary, is_verb=is_verb)
    return [replace(value.opposite if denial else value, doubtful=False) for value in values]


_READINGS: dict[Form, Callable[[Mention, Vocabulary], list[Value]]] = {
    Form.THING: likes,
    Form.HABIT: habits,
    Form.WISH: wishes,
    Form.VERDICT: _verdicts,
    Form.FAVOURITE: favourites,
    Form.TRAIT: _traits,
    Form.REQUEST: _requests,
}
