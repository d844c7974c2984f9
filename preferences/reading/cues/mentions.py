"""A cue where it was found, with the words around it."""

from dataclasses import dataclass
from datetime import datetime

from hintsite.language.text import Text
from hintsite.language.words import Word, Words, split
from preferences.reading.definitions import Cue
from preferences.reading.english.grammar import CONJUNCTIONS, SENTENCE_ENDS
from preferences.reading.english.phrases import has, since, until
from preferences.reading.english.typos import MEANT

REACH = 240  # Characters read on either side of a cue.

_BEFORE_A_DROPPED_I = CONJUNCTIONS | {"please", "fyi", "btw", "oh"}

Span = tuple[int, int]


@dataclass(frozen=True)
class Mention:
    """`before`, `said` and `after` make up the cue's sentence."""

    cue: Cue
    earlier: Words
    before: Words
    said: Words
    after: Words
    later: Words  # Starts with the mark that ends the sentence.
    bracketed: Words  # What the pattern's last brackets matched.
    ends_at: datetime | None = None
    limit: Words = ()  # A condition, or an end that is no date: "until the baby comes".

    @property
    def start(self) -> int:
        return self.said[0].start

    @property
    def sentence(self) -> Words:
        return [*self.before, *self.said, *self.after]

    @property
    def surroundings(self) -> Words:
        return [*self.earlier, *self.sentence, *self.later]

    @property
    def is_conditional(self) -> bool:
        return has(self.said, ("i'd", "would"))


def mention_at(text: Text, cue: Cue, span: Span, brackets: Span | None) -> Mention | None:
    start, end = span
    if end - start > REACH or text.folded.startswith(("-", "'s"), end):  # "love-hate"
        return None
    left, said, right = split(text, start - REACH, start), split(text, start, end), split(text, end, end + REACH)
    said = [word._replace(text=MEANT.get(word.text, word.text)) for word in said]
    while said and (said[0].is_mark or said[0].text in _BEFORE_A_DROPPED_I):
        left.append(said.pop(0))
    if not said:
        return None
    before, after = since(left, ends_sentence), until(right, ends_sentence)
    bracketed = split(text, *brackets) if brackets else said[-1:]
    return Mention(cue, left[: len(left) - len(before)], before, said, after, right[len(after) :], bracketed)


def ends_sentence(word: Word) -> bool:
    return word.text in SENTENCE_ENDS
