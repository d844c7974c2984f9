"""Text as sentences of known words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hintsite.language.embeddings import DIMENSIONS, Vector
from hintsite.language.lexicon import Lexeme, look_up
from hintsite.language.words import bare_words

MAX_SENTENCES = 12

_NOT_AN_ABBREVIATION = r"(?<!\b(?:mr|ms|dr|st)\.)(?<!\bmrs\.)(?<!\.[a-z]\.)(?!\d|[a-z]\.)"
SENTENCE_END = re.compile(rf"[.!?;\n](?:(?<!\.)|{_NOT_AN_ABBREVIATION})[.!? ]*")


class Sentence(NamedTuple):
    words: list[Lexeme]
    wording: set[str]
    total: Vector  # Of its words' vectors.

    @classmethod
    def of(cls, words: list[Lexeme]) -> "Sentence":
        return cls(words, wording(words), total_of(words))


def words_of(folded: str) -> list[Lexeme]:
    return list(map(look_up, bare_words(folded)))


def total_of(words: Sequence[Lexeme]) -> Vector:
    total = np.zeros(DIMENSIONS, dtype=np.float32)
    for word in words:
        total += word.vector
    return total


def wording(words: Sequence[Lexeme]) -> set[str]:
    """Stems, word classes, fields and neighbouring pairs: what a sum of vectors loses."""
    features, previous = {"^"}, "^"
    for word in words:
        features.update((word.stem, word.kind, word.field or "^", f"{previous} {word.kind}"))
        previous = word.kind
    return features


def sentences_of(folded: str) -> list[Sentence]:
    pieces = SENTENCE_END.split(folded, maxsplit=MAX_SENTENCES - 1)
    return [Sentence.of(words) for piece in pieces if (words := words_of(piece))]
