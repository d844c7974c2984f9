"""The categories' words, looked up by spelling and by meaning."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hintsite.language.embeddings import DIMENSIONS, Vector, embed
from hintsite.language.text import Text
from hintsite.language.words import Word, Words, split, stem
from preferences.reading.definitions import Category, Key
from preferences.reading.english.grammar import DETERMINERS, OBJECTS
from preferences.reading.english.lexicon import DOING, NEUTRAL, VERBS
from preferences.reading.english.morphology import is_gerund
from preferences.reading.english.phrases import at

_LONGEST_ENTRY = 5
_HOUR = re.compile(r"^[\d:.]+(?=[ap]m$)")


class Entry(NamedTuple):
    """A line of vocabulary. One with no key names its category's subject."""

    category: str
    key: Key | None
    written: str


class Term(NamedTuple):
    """Words `start` to `end` are listed, under these entries."""

    start: int
    end: int
    entries: list[Entry]

    @property
    def is_thing(self) -> bool:
        return any(entry.key for entry in self.entries)

    @property
    def is_name(self) -> bool:
        return all(entry.written[0].isupper() for entry in self.entries)


class Vocabulary:
    def __init__(self, categories: Iterable[Category]) -> None:
        self._by_spelling: dict[tuple[str, ...], list[Entry]] = {}
        vectors: dict[str, list[Vector]] = {}
        for entry in _entries(categories):
            text = Text.of(entry.written)
            if spelling := _spelling(split(text, 0, len(text.folded))):
                self._by_spelling.setdefault(spelling, []).append(entry)
                vectors.setdefault(entry.category, []).append(embed(text.folded))
        self._openers = {spelling[0] for spelling in self._by_spelling}
        self._slugs = list(vectors)
        self._centres = np.array([_centre(group) for group in vectors.values()]).reshape(-1, DIMENSIONS)
        self.resemblance = lru_cache(maxsize=4096)(self._resemblance)

    def terms(self, words: Words) -> list[Term]:
        """The listed words and phrases among these, taking the longest at each point."""
        found, start = [], 0
        while start < len(words):
            term = self._term_at(words, start)
            if term and not _is_verb(words, term):
                found.append(term)
            start = term.end if term else start + 1
        return found

    def _term_at(self, words: Words, start: int) -> Term | None:
        if _parts(words[start].text)[0] in self._openers:
            for end in range(min(start + _LONGEST_ENTRY, len(words)), start, -1):
                if entries := self._by_spelling.get(_spelling(words[start:end])):
                    return Term(start, end, entries)
        entries = next(filter(None, (self._by_spelling.get((form,)) for form in _other_forms(words[start].text))), None)
        return Term(start, start + 1, entries) if entries else None

    def _resemblance(self, word: str) -> dict[str, float]:
        """The word's cosine with each category as a whole. Its nearest entry would often share only a syllable."""
        return dict(zip(self._slugs, (self._centres @ embed(stem(word))).tolist(), strict=True))

    def lists(self, words: Words) -> bool:
        return bool(self.terms(words))

    def is_compound(self, words: Words) -> bool:
        """Whether the words open with a listed phrase, such as "running shoes"."""
        term = self._term_at(words, 0) if words else None
        return term is not None and term.end > 1

    def is_pair(self, first: str, second: str) -> bool:
        """Whether "first and second" is one thing, like fish and chips."""
        return (stem(first), "and", stem(second)) in self._by_spelling

    def is_exclusive(self, words: Words) -> bool:
        """Whether the words are exactly an entry of a key that takes one value."""
        return any(entry.key and entry.key.single for entry in self._by_spelling.get(_spelling(words), ()))

    def is_example(self, words: Words, *, of: Word) -> bool:
        """Whether the words end in a thing from the category that `of` names: "iced tea" of "drink"."""
        subjects = {entry.category for term in self.terms([of]) for entry in term.entries if not entry.key}
        last = [entry for term in self.terms(words) if term.end == len(words) for entry in term.entries]
        return any(entry.key and entry.category in subjects for entry in last)

    def is_alike(self, words: Words, kind: Word) -> bool:
        """Whether the words name one of that kind, and not just the kind again: "teal" and "colour"."""
        keys = {entry.key for term in self.terms([kind]) for entry in term.entries}
        entries = [entry for term in self.terms(words) for entry in term.entries]
        return stem(words[-1].text) != stem(kind.text) and any(entry.key and entry.key in keys for entry in entries)

    def names_subject(self, word: Word) -> bool:
        return any(entry.key is None for entry in self._by_spelling.get(_spelling([word]), ()))

    def names_kind(self, words: Words) -> bool:
        """Whether the words open with the name of a category's subject or of a key: "food", "sports events"."""
        entries = self._by_spelling.get(_spelling(words[:1]), ())
        return any(entry.key is None or stem(entry.key.name) == stem(words[0].text) for entry in entries)


def _centre(vectors: list[Vector]) -> Vector:
    total: Vector = np.add.reduce(vectors)
    return total / (float(np.linalg.norm(total)) or 1.0)


def _entries(categories: Iterable[Category]) -> Iterator[Entry]:
    for category in categories:
        own_name = category.slug.rpartition(".")[2].replace("_", " ")
        subjects = {stem(line): line for line in (own_name, *category.vocabulary)}
        yield from (Entry(category.slug, None, line.strip()) for line in subjects.values())
        yield from (Entry(category.slug, key, line.strip()) for key in category.keys for line in key.vocabulary)


def _spelling(words: Words) -> tuple[str, ...]:
    return tuple(part for word in words for part in _parts(word.text))


@lru_cache(maxsize=8192)
def _parts(word: str) -> tuple[str, ...]:
    """Such that "red-eyes" is spelled like "red eye", and "6am flight" like the entry "am flight"."""
    return tuple(stem(_HOUR.sub("", part)) for part in word.split("-") if part) or (word,)


def _other_forms(word: str) -> Iterator[str]:
    """Such as "ski" for "skiing" and back, and each half of "fantasy-themed"."""
    if is_gerund(word):
        root = word.removesuffix("ing")
        yield from (stem(form) for form in (root, root + "e") if len(root) > 2 and root not in NEUTRAL)
    elif "-" in word:
        yield from (stem(part) for part in word.split("-") if len(part) > 3)
    elif word.isalpha() and len(word) > 2:
        root = stem(word)
        yield from (root + "ing", root.removesuffix("e") + "ing", root + root[-1] + "ing")


def _is_verb(words: Words, term: Term) -> bool:
    """As "book" is in "book me a flight"."""
    following = at(words, term.end)
    takes_object = following in DETERMINERS - {"that"} or following in OBJECTS
    is_one_verb = term.end - term.start == 1 and words[term.start].text in VERBS - DOING
    return is_one_verb and takes_object and all(entry.key for entry in term.entries)
