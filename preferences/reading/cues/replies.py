"""A short answer to the chat's question, spelt out as the statement that it stands for."""

import re

from hintsite.language.text import Text
from hintsite.language.words import Words, as_written, split, stem
from preferences.reading.english import grammar, lexicon
from preferences.reading.english.morphology import is_content
from preferences.reading.english.phrases import Phrases, has, since, until
from preferences.reading.filing.vocabulary import Vocabulary

_MAX_ANSWER = 60
_MAX_QUESTION = 200
_HABITUAL = Phrases("always, every time, every single time, all the way, forever, usually, normally, as always")
_PADDING = Phrases("""
    definitely, for sure, of course, obviously, probably, just, only, mostly, i guess, easily, hands down, a, an, the
""")
_ASKS_HABIT = re.compile(r"\b(?:usually|normally|generally|always|in general|do (?:you|u) (?:prefer|like))\b")
_FAVOURITE = re.compile(r"\b(?:your|ur) (fav\w*(?: [a-z]+){1,3})$")
_ALLERGIES = re.compile(
    r"\b(?:any (?:\w+ )?allerg(?:y|ies)|(?:you|u) allergic to (?:anything|any)|what are you allergic)"
)
_DIETS = re.compile(r"\bdietary (?:restrictions|needs|requirements)")


def spelt_out(answer: Text, question: str, vocabulary: Vocabulary) -> Text | None:
    """Only where the answer or the question says that it lasts: "aisle" may be for this flight alone."""
    if len(answer.folded) > _MAX_ANSWER or "?" not in question or "?" in answer.folded:
        return None
    question = question[: question.rindex("?")][-_MAX_QUESTION:]
    if not any(sign in question.lower() for sign in (" or ", "fav", "allerg", "dietary")):
        return None
    asked = Text.of(question)
    words = split(answer, 0, len(answer.folded))
    thing = _bare(words)
    if not thing or has(words, grammar.NEGATIONS) or lexicon.FOR_NOW.count_in(words):
        return None
    is_habit = bool(_HABITUAL.count_in(words))
    if (is_habit or _ASKS_HABIT.search(asked.folded)) and (option := _option(thing, asked)):
        cue = "usually choose" if has(words, ("usually", "normally")) else "always choose" if is_habit else "prefer"
        return Text.of(f"I {cue} {as_written(option)}")
    if not all(is_content(word) or word.text in grammar.JOINERS for word in thing):
        return None
    if not any(term.is_thing and term.end == len(thing) for term in vocabulary.terms(thing)):
        return None
    if favourite := _FAVOURITE.search(asked.folded):
        return Text.of(f"My {favourite[1]} is {as_written(thing)}")
    if _DIETS.search(asked.folded):
        return Text.of(f"I'm {as_written(thing)}")
    return Text.of(f"I'm allergic to {as_written(thing)}") if _ALLERGIES.search(asked.folded) else None


def _bare(words: Words) -> Words:
    words = [
        word for word in words if word.text not in grammar.INTERJECTIONS and (word.text == "," or not word.is_mark)
    ]
    while words:
        opening = _HABITUAL.length_at(words) or _PADDING.length_at(words) or words[0].is_mark
        closing = _HABITUAL.length_closing(words) or _PADDING.length_closing(words) or words[-1].is_mark
        if not opening and not closing:
            break
        words = words[opening : len(words) - closing]
    return words


def _option(thing: Words, asked: Text) -> Words:
    """The answer, if it names one side of an "or"."""
    words = since(split(asked, 0, len(asked.folded)), lambda word: word.text in grammar.SENTENCE_ENDS)
    first = until(words, lambda word: word.text == "or")
    named = {stem(word.text) for word in thing}
    sides = [side for side in (first, words[len(first) :]) if stem(thing[0].text) in {stem(w.text) for w in side}]
    is_offered = len(first) < len(words) and len(sides) == 1 and len(named - {stem(w.text) for w in words}) <= 1
    return thing if is_offered and all(map(is_content, thing)) else ()
