"""A message's words as a classifier reads them: all of them, or those around one word."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from hintsite.language.classifier import Classifier, Sample, fit
from hintsite.language.embeddings import Vector, unit
from hintsite.language.sentences import (
    PLAIN_KINDS,
    SENTENCE_END,
    Lexeme,
    shipped_sentences,
    total_of,
    wording,
    words_of,
)
from hintsite.language.text import OPENING_CHARACTERS, Text
from hintsite.language.topics.stance import DECISIVE, is_refused, lead_in_marks, sentence_marks
from hintsite.language.words import split

Span = tuple[int, int]

_REACH_CHARACTERS = 160
_REACH_WORDS = 16
_SUBJECT_WORDS = 4
_NEIGHBOUR_WEIGHT = 0.4
_VECTOR_WEIGHT = 0.85
_NO_VECTOR = np.zeros(0, dtype=np.float32)


class Use:
    """One use of a trigger. Only its sentence and the two beside it are read, however long the message."""

    def __init__(self, text: Text, span: Span) -> None:
        folded, start = text.folded, _word_start(text.folded, span[0])
        *earlier, left = SENTENCE_END.split(folded[max(0, start - _REACH_CHARACTERS) : start])
        right, *later = SENTENCE_END.split(folded[start : start + _REACH_CHARACTERS], maxsplit=2)
        self.span, self.sentence = span, (start - len(left), start + len(right))
        self.before, onward = words_of(left)[-_REACH_WORDS:], words_of(right)[:_REACH_WORDS]
        self.first, self.after = onward[:1], onward[1:]
        self.neighbours = words_of(" ".join(earlier[-1:] + later[:1]))
        self.stem = onward[0].stem if onward else ""
        self.marks = sentence_marks(self.before + onward) | lead_in_marks(self.before)
        self.is_refused = is_refused(left)
        self.tail = text.written[start : span[1]].split()[1:]  # The rest of a trigger of several words.

    @property
    def context(self) -> Vector:
        """The word vectors of its sentence, without its own."""
        return unit(total_of(self.before + self.after))

    @property
    def is_bare(self) -> bool:
        """Whether nothing gives it another sense. In "going to be" a small word does, though a place would not."""
        if self.neighbours or not DECISIVE.isdisjoint(self.marks):
            return False
        if self.tail and not any(word.kind == "<place>" for word in self.after[: len(self.tail)]):
            return False
        return all(word.kind in PLAIN_KINDS for word in self.before + self.after)

    def sample(self) -> Sample:
        """For a classifier of this topic's own."""
        words, stem = self.before + self.first + self.after, self.stem
        features = wording(words) | _mark_features(self.marks) | _position_features(stem, self.before, self.after)
        if self.tail and self.tail[-1].istitle():
            features.update(("<name>", f"<name> {stem}", f"<name> after {stem}"))
        features.update(f"<{mark}> at {stem}" for mark in self.marks)
        if self.neighbours:
            features.update(f"nearby {mark}" for mark in sentence_marks(self.neighbours))
        whole = unit(total_of(words) + _NEIGHBOUR_WEIGHT * total_of(self.neighbours))
        close = unit(total_of(self.before[-2:] + self.after[:3]))
        return Sample(_VECTOR_WEIGHT * np.concatenate([whole, close]), features)

    def usage(self) -> float:
        """The log-odds that it is said of a present need, whatever the topic."""
        return usage_classifier().log_odds(self.sample_without_topic())

    def sample_without_topic(self) -> Sample:
        after = self.after[len(self.tail) :]
        features = wording(self.before) | wording(after) | _position_features("_", self.before, after)
        features |= {f"<{mark}> mark" for mark in self.marks} | {f"{mark}!" for mark in self.marks}
        return Sample(_NO_VECTOR, {feature for feature in features if "[" not in feature})


@cache
def usage_classifier() -> Classifier:
    """From sentences on many other subjects, each with its key word in [brackets]."""

    def sample(line: str) -> Sample:
        text = Text.of(line.replace("[", "").replace("]", ""))
        return Use(text, (line.index("["), line.index("]") - 1)).sample_without_topic()

    return fit(*([sample(line) for line in shipped_sentences(name)] for name in ("meant", "not_meant")))


def key_word(text: Text, centre: Vector) -> Use:
    """Where there is no trigger, the word that says most of the topic takes its place."""
    best = max(opening_words(text), key=lambda word: float(total_of([word]) @ centre))
    words = split(text, 0, OPENING_CHARACTERS)
    found = next((word for word in words if any(part.text == best.text for part in words_of(word.text))), words[0])
    return Use(text, (found.start, found.end))


def opening_words(text: Text) -> list[Lexeme]:
    return words_of(text.folded[:OPENING_CHARACTERS])


def sample_of(words: Sequence[Lexeme], vector: Vector) -> Sample:
    """A whole message, from its words and their unit vector."""
    marks = sentence_marks(words) | lead_in_marks(words[:_SUBJECT_WORDS])
    return Sample(vector, wording(words) | _mark_features(marks))


def _word_start(folded: str, start: int) -> int:
    """A pattern without \\b may begin inside a word."""
    floor = max(0, start - 24)
    while start > floor and folded[start - 1 : start + 1].isalnum():
        start -= 1
    return start


def _mark_features(marks: set[str]) -> set[str]:
    return {*(f"<{mark}> mark" for mark in marks), *map("+".join, combinations(sorted(marks), 2))}


def _position_features(stem: str, before: Sequence[Lexeme], after: Sequence[Lexeme]) -> set[str]:
    second_last, last = ["^", "^", *(word.kind for word in before[-2:])][-2:]
    first, second, third = [*(word.kind for word in after[:3]), "$", "$", "$"][:3]
    return {
        f"<trigger> {stem}",
        f"<after> {last} {stem}",
        f"<before> {stem} {first}",
        f"<before> {stem} _ {second}",
        f"{second_last} {last} _",
        f"{last} _",
        f"_ {first}",
        f"{stem} _ _ {third}",
        f"{last} {stem} {first}",
    }
