"""The categories' words, looked up by spelling and by meaning."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hintsite.language.embeddings import DIMENSIONS, embed
from hintsite.language.text import Text
from preferences.reading.definitions import Category, Key
from preferences.reading.grammar import DETERMINERS, OBJECTS
from preferences.reading.lexicon import VERBS
from preferences.reading.morphology import is_gerund
from preferences.reading.things import stem
from preferences.reading.words import Word, Words, at, split

_LONGEST_ENTRY = 5
_NEIGHBOURS = 4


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
        self._entries: list[Entry] = []
        vectors = []
        for entry in _entries(categories):
            text = Text.of(entry.written)
            if spelling := _spelling(split(text, 0, len(text.folded))):
                self._by_spelling.setdefault(spelling, []).append(entry)
                self._entries.append(entry)
                vectors.append(embed(text.folded))
        self._vectors = np.array(vectors, dtype=np.float32).reshape(-1, DIMENSIONS)
        self._openers = {spelling[0] for spelling in self._by_spelling}
        self.neighbours = lru_cache(maxsize=4096)(self._neighbours)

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
        if _spelling(words[start : start + 1])[0] in self._openers:
            for end in range(min(start + _LONGEST_ENTRY, len(words)), start, -1):
                if entries := self._by_spelling.get(_spelling(words[start:end])):
                    return Term(start, end, entries)
        entries = next(filter(None, (self._by_spelling.get((form,)) for form in _other_forms(words[start].text))), None)
        return Term(start, start + 1, entries) if entries else None

    def _neighbours(self, word: str) -> list[tuple[Entry, float]]:
        """The entries nearest in meaning, nearest first, with their cosines."""
        similarities = self._vectors @ embed(word)
        nearest = (
            np.argpartition(-similarities, min(_NEIGHBOURS * 2, len(similarities)) - 1)[: _NEIGHBOURS * 2]
            if self._entries
            else []
        )
        return sorted(((self._entries[i], float(similarities[i])) for i in nearest), key=lambda pair: -pair[1])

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
        return any(
            term.end == len(words) and e.key and e.category in subjects
            for term in self.terms(words)
            for e in term.entries
        )

    def names_subject(self, word: Word) -> bool:
        return any(entry.key is None for entry in self._by_spelling.get(_spelling([word]), ()))


def _entries(categories: Iterable[Category]) -> Iterator[Entry]:
    for category in categories:
        own_name = category.slug.rpartition(".")[2].replace("_", " ")
        subjects = {stem(line): line for line in (own_name, *category.vocabulary)}
        yield from (Entry(category.slug, None, line.strip()) for line in subjects.values())
        yield from (Entry(category.slug, key, line.strip()) for key in category.keys for line in key.vocabulary)


def _spelling(words: Words) -> tuple[str, ...]:
    return tuple(stem(part) for word in words for part in word.text.split("-") if part or word.is_mark)


def _other_forms(word: str) -> Iterator[str]:
    """ "Ski" for "skiing" and back, and each half of "fantasy-themed"."""
    if is_gerund(word):
        yield from (stem(form) for form in (word[:-3], word[:-3] + "e") if len(form) > 2 and form not in ("book", "be"))
    elif "-" in word:
        yield from (stem(part) for part in word.split("-") if len(part) > 3)
    elif word.isalpha() and len(word) > 2:
        yield from (word + "ing", word.removesuffix("e") + "ing", word + word[-1] + "ing")


def _is_verb(words: Words, term: Term) -> bool:
    """As "book" is in "book me a flight"."""
    following = at(words, term.end)
    takes_object = following in DETERMINERS - {"that"} or following in OBJECTS
    return (
        term.end - term.start == 1
        and takes_object
        and words[term.start].text in VERBS
        and all(e.key for e in term.entries)
    )
