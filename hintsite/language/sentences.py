"""Text as words, each with its class and subject, and the shipped sentences to learn from."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from hintsite.language import encoder
from hintsite.language.embeddings import Vector, embed
from hintsite.language.words import bare_words, likely, root

_FOLDER = files("hintsite.language") / "english"
_TABLES = tomllib.loads((_FOLDER / "word_classes.toml").read_text(encoding="utf-8"))
_CLASSES = {word: f"<{name}>" for name, members in _TABLES["classes"].items() for word in members.split()}
_FIELDS = {
    word: f"[{name}]"
    for name, members in (_TABLES["actions"] | _TABLES["subjects"]).items()
    for word in members.split()
}
# Which city or day is named says nothing about the subject, so each class has one vector.
_STAND_INS = {"<place>": "city", "<day>": "today", "<month>": "month", "<number>": "3"}
_MAX_LETTERS = 24

PLAIN_KINDS = frozenset([*_TABLES["plain"].split(), *_STAND_INS, "<money>"])


class Lexeme(NamedTuple):
    text: str
    stem: str
    kind: str  # Its class, such as "<place>" or "<day>"; the word itself where it has none.
    field: str | None  # What it is about, such as "[dining]".
    stand_in: str  # The word whose vector it has.


@lru_cache(maxsize=8192)
def look_up(token: str) -> Lexeme:
    text = likely(token[:_MAX_LETTERS])
    kind = "<number>" if text.lstrip("$")[0].isdigit() else _CLASSES.get(text.removesuffix("'s"), text)
    return Lexeme(text, root(text), kind, _FIELDS.get(text), _STAND_INS.get(kind, text))


@cache
def shipped_sentences(name: str) -> tuple[str, ...]:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


_NOT_AN_ABBREVIATION = r"(?<!\b(?:mr|ms|dr|st)\.)(?<!\bmrs\.)(?<!\.[a-z]\.)(?!\d|[a-z]\.)"
SENTENCE_END = re.compile(rf"[.!?;\n](?:(?<!\.)|{_NOT_AN_ABBREVIATION})[.!? ]*")


def words_of(folded: str) -> list[Lexeme]:
    return list(map(look_up, bare_words(folded)))


def total_of(words: Sequence[Lexeme]) -> Vector:
    """The sum of the words' vectors."""
    return embed(encoder.current(), [word.stand_in for word in words])


def wording(words: Sequence[Lexeme]) -> set[str]:
    """Stems, word classes, fields and neighbouring pairs: what a sum of vectors loses."""
    features, previous = {"^"}, "^"
    for word in words:
        features.update((word.stem, word.kind, word.field or "^", f"{previous} {word.kind}"))
        previous = word.kind
    return features
