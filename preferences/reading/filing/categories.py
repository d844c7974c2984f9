"""Which category and key a value belongs under, weighed from the value and the words around it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hintsite.language.words import Words
from preferences.reading.definitions import MAX_KEY, RESERVED_KEYS, Category, Key
from preferences.reading.english import lexicon
from preferences.reading.english.morphology import is_adjective, is_content, plain_verb
from preferences.reading.english.phrases import has, listed
from preferences.reading.extraction.nouns import core
from preferences.reading.extraction.values import Value
from preferences.reading.filing.vocabulary import Term, Vocabulary

OTHER = "personal.other"
ACTIVITIES = "personal.activities"

# What a listed word counts for, by where it stands.
KIND, HEAD, MODIFIER, VERB, QUALIFIER, TAIL = 5.0, 3.0, 2.0, 1.8, 1.6, 1.2
SENTENCE, MESSAGE, RECENT = 0.7, 0.5, 0.45
SUBJECT_BONUS, PHRASE_BONUS, SPELLING_BONUS = 1.4, 0.25, 1.05
DIRECT_BONUS, SINGLE_BONUS = 3.0, 1.5
ENOUGH = 0.2  # Less than this for the best category, and none fits.
SURE = 1.0

# An unlisted word counts for a category by how far their cosine is above chance.
CHANCE = 0.12
FAMILIAR = 0.25

_MOSTLY = 0.7
_FAVOURITE = "favorite_"
_NO_KIND = listed("favorite preferred go-to all-time absolute personal new current ever")
_SYNONYMS = {"colour": "color", "film": "movie", "flavour": "flavor", "beverage": "drink"}


class Place(NamedTuple):
    category: str
    key: str
    weight: float


class Evidence(NamedTuple):
    category: str
    key: Key | None
    weight: float
    direct: bool = False  # The value itself, or the user's word for its kind, is listed.


class Filer:
    def __init__(self, categories: Sequence[Category], vocabulary: Vocabulary) -> None:
        self._keys = {category.slug: category.keys for category in categories}
        self._vocabulary = vocabulary

    def place(self, value: Value, context: Iterable[Evidence] = (), category: str | None = None) -> Place:
        evidence = [*self._from_value(value), *context]
        totals: dict[str, float] = defaultdict(float)
        for item in evidence:
            totals[item.category] += item.weight
        if value.is_action and ACTIVITIES in self._keys:
            totals[ACTIVITIES] += SURE
        if category is None:
            category = max(totals, key=totals.__getitem__, default=OTHER)
            category = category if totals[category] >= ENOUGH else OTHER
        relevant = [item for item in evidence if item.category == category]
        return Place(category, self._key(category, value, relevant), totals[category])

    def context(self, words: Words, weight: float) -> list[Evidence]:
        """A stretch of context has one vote, shared among its words, so it cannot outweigh the value."""
        terms = self._vocabulary.terms(words)
        return [item for term in terms for item in _shared_out(term, words, weight / len(terms) ** 0.5)]

    def is_familiar(self, value: Value) -> bool:
        words = value.words if value.is_action else core(value.words)
        if self._vocabulary.lists(words) or words[-1].text in lexicon.UNIQUE:
            return True
        cosines = self._vocabulary.resemblance(words[-1].text).values()
        return is_content(words[-1]) and not value.is_action and max(cosines, default=0) >= FAMILIAR

    def takes_one_value(self, category: str, key: str) -> bool:
        known = next((known for known in self._keys.get(category, ()) if known.name == key), None)
        return known.single if known else key.startswith(_FAVOURITE) and not re.search("[^su]s$", key)

    def as_favourite(self, value: Value, place: Place) -> Place:
        """Where every favourite of this kind goes, whatever its value, so that a second one conflicts."""
        unsaid = _NO_KIND | {"time"} if has(value.kind, {"all"}) else _NO_KIND
        kind = [word for word in value.kind if is_content(word) and word.text not in unsaid]
        name = _identifier(_FAVOURITE + "_".join(_SYNONYMS.get(word.text, word.text) for word in kind))
        if not kind or not self.takes_one_value(OTHER, name):
            return place
        by_kind = self.place(Value(kind, kind=value.kind))
        own = (by_kind, self.place(replace(value, kind=()), category=by_kind.category))
        return next((one for one in own if self.takes_one_value(one.category, one.key)), by_kind._replace(key=name))

    def _from_value(self, value: Value) -> Iterator[Evidence]:
        noun_ends = len(core(value.words))
        head = 0 if value.is_action else noun_ends - 1

        def weight_at(start: int, end: int) -> float:
            return HEAD if start <= head < end else MODIFIER if start < noun_ends else TAIL

        terms = self._vocabulary.terms(value.words)
        headed = {entry.category for term in terms if term.start <= head < term.end for entry in term.entries}
        for term in terms:
            if term.end <= head and not term.is_name:  # "Window tables" are no window seats.
                entries = [one for one in term.entries if one.category in headed or not (one.key and one.key.single)]
                term = term._replace(entries=entries)
            yield from _shared_out(term, value.words, weight_at(term.start, term.end), direct=True)
        for index, word in enumerate(value.words):
            is_listed = any(term.start <= index < term.end for term in terms)
            if is_content(word) and not is_listed and word.text not in lexicon.LIGHT:
                yield from self._by_meaning(word.text, weight_at(index, index + 1))
        verb = [word for word in value.verb if plain_verb(word.text) not in lexicon.NEUTRAL]
        for words, weight in ((value.kind, KIND), (verb, VERB), (value.qualifier, QUALIFIER)):
            for term in self._vocabulary.terms(words):
                yield from _shared_out(term, words, weight, direct=words is value.kind)

    def _by_meaning(self, word: str, weight: float) -> Iterator[Evidence]:
        weight /= 2 if is_adjective(word) else 1
        for category, cosine in self._vocabulary.resemblance(word).items():
            if cosine > CHANCE:
                yield Evidence(category, None, weight * (cosine - CHANCE))

    def _key(self, category: str, value: Value, evidence: Sequence[Evidence]) -> str:
        """A key that takes one value causes conflicts, so it needs more than context."""
        keys = self._keys.get(category, ())
        totals: dict[Key, float] = defaultdict(float)
        for _, key, weight, direct in evidence:
            if key and (direct or not key.single):
                totals[key] += weight * (DIRECT_BONUS if direct else 1) * (SINGLE_BONUS if key.single else 1)
        best = max(totals, key=totals.__getitem__, default=None)
        if (best is None or totals[best] < SURE) and value.words and all(word.is_capitalised for word in value.words):
            best = next(filter(_holds_names, keys), best)
            return best.name if best else _key_from_words(value, keys)
        return best.name if best and totals[best] >= ENOUGH else _key_from_words(value, keys)


def _shared_out(term: Term, words: Words, weight: float, *, direct: bool = False) -> Iterator[Evidence]:
    """A word listed in several categories counts less in each, and most where it is spelled just so."""
    written = " ".join(word.written for word in words[term.start : term.end])
    categories = [entry.category for entry in term.entries]
    share = weight * (1 + PHRASE_BONUS * (term.end - term.start - 1)) / max(len(set(categories)), 1)
    for entry in term.entries:
        bonus = (SUBJECT_BONUS if entry.key is None else 1) * (SPELLING_BONUS if entry.written == written else 1)
        yield Evidence(entry.category, entry.key, share * bonus / categories.count(entry.category), direct)


def _holds_names(key: Key) -> bool:
    return sum(line[:1].isupper() for line in key.vocabulary) > _MOSTLY * len(key.vocabulary)


def _identifier(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", name)[:MAX_KEY].strip("_")


def _key_from_words(value: Value, taken: Sequence[Key]) -> str:
    """The user's word for its kind ("my favourite season"), or else the value's own noun."""
    kinds = [word for word in core(value.kind)[1:] if is_content(word) and word.text != "favorite"]
    noun = kinds[-1:] or (value.words[:1] if value.is_action else core(value.words)[-1:])
    name = "".join(word.text.replace("'", "") for word in noun if is_content(word))
    key = _identifier(name)
    unusable = key in RESERVED_KEYS or any(known.single and known.name == key for known in taken)
    return key if key[:1].isalpha() and not unusable else "general"
