"""What the user asks us to remember, where it holds no other cue. It is kept in their own words."""

from dataclasses import replace

from hintsite.language.words import Words
from preferences.reading.cues.mentions import Mention, ends_sentence
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.morphology import is_content, is_gerund, is_past, without_adverbs
from preferences.reading.english.phrases import Phrases, at, has, listed, since, until
from preferences.reading.english.qualifiers import is_clock
from preferences.reading.extraction.favourites import subjects
from preferences.reading.extraction.lists import values_in
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Vocabulary

_I_AM = Phrases("i'm, i am")
_OBLIGATIONS = Phrases(
    "have to, need to, needs to, has to, going to, gotta, should, must, i'll, will, told you, owe you"
)
_PRAISE = Phrases("""
    is better, are better, is great, are great, is preferred, are preferred, works best, work best,
    works best for me, work best for me, is better for me, are better for me, is best for me, are best for me
""")
_OWN = grammar.FIRST_PERSON | listed("my we we're we've our")
_NO_FACT = grammar.QUESTION_WORDS | listed("to you you're your it it's there this that me if time they they're")
_SIGN_OFFS = grammar.INTERJECTIONS - {"well"} | {",", "-", ":", "so", "and"}
_STILL_TRUE = Phrases("born, moved, gave up")
_PREAMBLES = Phrases("i should have said, i should mention, i forgot to say, i forgot to mention, by the way")
_ANNOUNCING = listed("thing said say mention mentioned forgot forget know way important")
_MAX_WORDS = 30


def requested_words(request: Mention) -> Words:
    """What follows "remember that" or "remember:"."""
    return [*since(request.after[:2], lambda word: word.text in ("that", ":", ",", "-")), *request.after[2:]]


def facts(mention: Mention, vocabulary: Vocabulary) -> list[Value]:
    words = _trimmed(requested_words(mention)) or _beside(mention)
    if length := _PRAISE.length_closing(words):  # "Aisle seats are better" is too weak a verdict without the request.
        return [replace(value, doubtful=True) for value in subjects(words[:-length], mention, vocabulary, general=True)]
    if at(words, 0) == "no" and vocabulary.lists(words[1:]):  # "Remember: no onions"
        return [value.opposite for value in values_in([word for word in words if word.text != "no"], vocabulary)]
    if not _is_fact(words, mention) or _is_reminder(words):
        return []
    if (length := _I_AM.length_at(words)) and len(words) == length + 1:
        return [Value(words[length:])]
    is_attribute = at(words, 0) == "my" and at(words, 3) == "is" and not has(words, lexicon.PEOPLE)
    return [Value(words[1:] if is_attribute and not words[2].is_capitalised else words)]  # "Shoe size is 9"


def _beside(mention: Mention) -> Words:
    """The fact may come first, "I'm left-handed, remember that", or in a sentence of its own."""
    before = _trimmed(until(mention.before, lambda word: word.text in ("can", "could", "please")))
    return (
        _without_preamble(before)
        or _trimmed(until(mention.later[1:], ends_sentence))
        or _without_preamble(_trimmed(since(mention.earlier[:-1], ends_sentence)))
    )


def _without_preamble(words: Words) -> Words:
    """Such as "one more thing," or "I should have said,"."""
    preamble = until(words, lambda word: word.text in (",", ":"))
    announces = has(preamble, _ANNOUNCING) and at(words, len(preamble) + 1) in _OWN
    return words[len(preamble) + 1 :] if announces else words


def _trimmed(words: Words) -> Words:
    words = [word for word in words if word.text not in "\"'*"]
    while words and (words[-1].text in _SIGN_OFFS or (words[-1].is_mark and words[-1].text != ")")):
        words = words[:-1]
    while length := _PREAMBLES.length_at(words) or int(at(words, 0) in _SIGN_OFFS):
        words = words[length:]
    return words


def _is_fact(words: Words, mention: Mention) -> bool:
    """Whether it is a clause to be kept, as "remember my name" and "remember we went to Rome" are not."""
    if (
        not 2 <= len(words) <= _MAX_WORDS
        or words[0].text in _NO_FACT
        or at(words, 1) == ","
        or not any(map(is_content, words))
    ):
        return False
    if words[0].text in grammar.FIRST_PERSON | {"we", "we're", "we've"}:
        verb = without_adverbs(words[1:])
        is_past_event = is_past(at(verb, 0)) and words[0].text in ("i", "we") and not _STILL_TRUE.count_in(verb)
        is_reminiscence = is_past_event and not has(mention.sentence, ("that", "please"))
        return (not is_reminiscence and not has(words, {"you"})) or has(mention.said, ("memory", "save"))
    has_verb = has(words[1:-1], grammar.AUXILIARIES - {"was", "were"}) or any(word.is_plural for word in words[1:-1])
    has_verb = has_verb or (any(word.text.endswith("'s") for word in words[:2]) and len(words) > 3)
    return has_verb and (has(words, _OWN) or words[0].is_capitalised or "remember" in at(mention.said, 0))


def _is_reminder(words: Words) -> bool:
    is_timed = any(is_clock(word.text) or word.text in lexicon.WEEKDAYS or word.text.isdigit() for word in words[-2:])
    is_event = (has(words, ("a", "an", "have")) and has(words[-3:], ("at", "on"))) or is_gerund(at(words, 1))
    return bool(_OBLIGATIONS.count_in(words[:4]) or (is_timed and is_event and not has(words, {"every"})))
