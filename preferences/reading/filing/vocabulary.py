"""The categories' words, looked up by spelling and by meaning."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hintsite.language import encoder
from hintsite.language.embeddings import Vector, embed, unit
from hintsite.language.model.base import WIDTH
from hintsite.language.text import Text
from hintsite.language.words import Words, bare_words, split, stem
from preferences.reading.definitions import Category, Key
from preferences.reading.english import ACTIVITY_VERBS, DETERMINERS, NEUTRAL_VERBS, PRONOUNS, VERBS, is_gerund
from preferences.reading.filing.renames import Renames

_LONGEST_ENTRY = 5
_SHARED_DOUBT = 4  # With few categories, what they share is mostly their own meaning.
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
    def is_name(self) -> bool:
        return all(entry.written[0].isupper() for entry in self.entries)


class Vocabulary:
    def __init__(self, categories: Iterable[Category], renames: Renames) -> None:
        self._by_spelling: dict[tuple[str, ...], list[Entry]] = {}
        vectors: dict[str, list[Vector]] = {}
        for entry in _entries(categories, renames):
            text = Text.of(entry.written)
            if spelling := _spelling(split(text, 0, len(text.folded))):
                self._by_spelling.setdefault(spelling, []).append(entry)
                vectors.setdefault(entry.category, []).append(_vector(text.folded))
        self._openers = {spelling[0] for spelling in self._by_spelling}
        self._slugs = list(vectors)
        self._centres = _centres(list(vectors.values()))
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
        return dict(zip(self._slugs, (self._centres @ _vector(stem(word))).tolist(), strict=True))

    def lists(self, words: Words) -> bool:
        return bool(self.terms(words))


def _vector(folded: str) -> Vector:
    return unit(embed(encoder.current(), bare_words(folded)))


def _centres(groups: list[list[Vector]]) -> Vector:
    """A unit vector for each group, less most of what the groups share, which any word of English would resemble."""
    means = np.array([unit(np.add.reduce(group)) for group in groups], dtype=np.float32).reshape(-1, WIDTH)
    shared = means.sum(axis=0) / (len(means) + _SHARED_DOUBT)
    return np.array([unit(mean - shared) for mean in means], dtype=np.float32).reshape(-1, WIDTH)


def _entries(categories: Iterable[Category], renames: Renames) -> Iterator[Entry]:
    for category in categories:
        shipped = renames.shipped_category(category.slug)
        own_names = (slug.rpartition(".")[2].replace("_", " ") for slug in (shipped, category.slug))
        subjects = {stem(line): line for line in (*own_names, *category.vocabulary)}
        yield from (Entry(category.slug, None, line.strip()) for line in subjects.values())
        for key in category.keys:
            yield from (Entry(category.slug, key, line.strip()) for line in key.vocabulary)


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
        yield from (stem(form) for form in (root, root + "e") if len(root) > 2 and root not in NEUTRAL_VERBS)
    elif "-" in word:
        yield from (stem(part) for part in word.split("-") if len(part) > 3)
    elif word.isalpha() and len(word) > 2:
        root = stem(word)
        yield from (root + "ing", root.removesuffix("e") + "ing", root + root[-1] + "ing")


def _is_verb(words: Words, term: Term) -> bool:
    """As "book" is in "book me a flight"."""
    following = words[term.end].text if term.end < len(words) else ""
    takes_object = following in (DETERMINERS | PRONOUNS) - {"that"}
    is_one_verb = term.end - term.start == 1 and words[term.start].text in VERBS - ACTIVITY_VERBS
    return is_one_verb and takes_object and all(entry.key for entry in term.entries)
