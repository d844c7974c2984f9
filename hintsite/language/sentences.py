"""A message as sentences of known words, read once and shared by the topic and distress checks."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hintsite.language.embeddings import DIMENSIONS, Vector
from hintsite.language.lexicon import Word, look_up
from hintsite.language.text import Text

OPENING_CHARACTERS = 600
MAX_SENTENCES = 12

TOKEN = re.compile(r"[a-z0-9]{1,24}(?:'[a-z]{1,2})?")
_NOT_AN_ABBREVIATION = r"(?<!\b(?:mr|ms|dr|st)\.)(?<!\bmrs\.)(?<!\.[a-z]\.)(?!\d|[a-z]\.)"
SENTENCE_END = re.compile(rf"[.!?;\n](?:(?<!\.)|{_NOT_AN_ABBREVIATION})[.!? ]*")


class Sentence(NamedTuple):
    words: list[Word]
    total: Vector  # The sum of the words' vectors.


def words_of(folded: str) -> list[Word]:
    return [look_up(token) for token in TOKEN.findall(folded)]


def total_of(words: Sequence[Word]) -> Vector:
    total = np.zeros(DIMENSIONS, dtype=np.float32)
    for word in words:
        total += word.vector
    return total


def unit(vector: Vector) -> Vector:
    length = float(vector.dot(vector)) ** 0.5
    return vector / length if length else vector


def wording(words: Sequence[Word]) -> set[str]:
    """Stems, word classes and neighbouring pairs: what a sum of vectors loses."""
    kinds = ["^", *(word.kind for word in words)]
    return {*(word.stem for word in words), *kinds, *map(" ".join, pairwise(kinds))}


def sentences_of(folded: str) -> list[Sentence]:
    pieces = SENTENCE_END.split(folded, maxsplit=MAX_SENTENCES - 1)
    return [Sentence(words, total_of(words)) for piece in pieces if (words := words_of(piece))]


_openings: WeakKeyDictionary[Text, list[Sentence]] = WeakKeyDictionary()


def opening(text: Text) -> list[Sentence]:
    """The message's first sentences. They are forgotten with the message."""
    sentences = _openings.get(text)
    if sentences is None:
        sentences = _openings[text] = sentences_of(text.folded[:OPENING_CHARACTERS])
    return sentences
