"""What is known of each word before any message is read, and the shipped sentences that classifiers learn from."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from hintsite.language.embeddings import Vector, word_vector
from hintsite.language.spelling import LIKELY, likely
from hintsite.language.words import root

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
DARK_PAIRS = frozenset(pair.strip() for pair in _TABLES["dark_pairs"].split(","))


class Lexeme(NamedTuple):
    text: str
    stem: str
    kind: str  # Its class, such as "<place>" or "<day>"; the word itself where it has none.
    field: str | None  # What it is about, such as "[dining]".
    vector: Vector


def members(kind: str) -> list[str]:
    """The words of a class, in every known spelling."""
    return [word for word in (*_CLASSES, *LIKELY) if _CLASSES.get(LIKELY.get(word, word)) == kind]


@lru_cache(maxsize=8192)
def look_up(token: str) -> Lexeme:
    text = likely(token[:_MAX_LETTERS])
    kind = "<number>" if text.lstrip("$")[0].isdigit() else _CLASSES.get(text.removesuffix("'s"), text)
    return Lexeme(text, root(text), kind, _FIELDS.get(text), word_vector(_STAND_INS.get(kind, text)))


@cache
def shipped_sentences(name: str) -> tuple[str, ...]:
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))
