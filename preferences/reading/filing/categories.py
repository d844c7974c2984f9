"""Which category and key a value belongs under, weighed from the value and the words around it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hintsite.language.words import Words
from preferences.reading.definitions import MAX_KEY, RESERVED_KEYS, Category, Key
from preferences.reading.english import (
    ADJECTIVES,
    LIGHT_VERBS,
    NEUTRAL_VERBS,
    before_any,
    core,
    is_adjective,
    is_content,
    is_gerund,
)
from preferences.reading.filing.renames import Renames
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
CHANCE = 0.17

_MOSTLY = 0.7
_FAVOURITE = "favorite_"
_NO_KIND = frozenset({"favorite", "all-time", "all", "time", "absolute", "personal", "new", "current", "ever"})
_TAKES_TO = frozenset({"allergic", "listen", "listening", "go", "going", "travel", "switched", "moved", "addicted"})
_SYNONYMS = {"colour": "color", "film": "movie", "flavour": "flavor", "beverage": "drink"}


@dataclass(frozen=True)
class Value:
    """A thing's words, and those near it that help to file it."""

    words: Words
    verb: Words = ()  # "listening to"
    kind: Words = ()  # The user's word for its kind: "favourite dessert".
    qualifier: Words = ()
    is_action: bool = False
    is_sole: bool = False  # The one favourite of its kind.

    @classmethod
    def of(cls, words: Words, before: Words, after: Words, limits: Sequence[Words], *, is_alone: bool) -> "Value":
        """From the thing's own clause. `is_alone` says that the message names no other thing."""
        around = [*before, *after]
        texts = [word.text for word in around]
        start = texts.index("favorite") if "favorite" in texts else len(around)
        side = around[start : len(before)] if start < len(before) else around[start:]
        kind = before_any(side[:4], frozenset({"is", "are", "has", "would", "of", "to", ",", ".", "!", "and"}))
        is_action = bool(before and words) and (before[-1].text == "to" or is_gerund(words[0].text))
        is_action = is_action and not (len(before) > 1 and before[-2].text in _TAKES_TO)
        is_sole = is_alone and len(kind) > 1 and {"of", "least", "second"}.isdisjoint(texts[max(start - 2, 0) : start])
        return cls(words, before[-3:], kind, [word for limit in limits for word in limit], is_action, is_sole)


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
    def __init__(self, categories: Sequence[Category], vocabulary: Vocabulary, renames: Renames) -> None:
        self._keys = {category.slug: category.keys for category in categories}
        self._vocabulary = vocabulary
        self._activities = renames.present_category(ACTIVITIES)

    def place(self, value: Value, context: Iterable[Evidence] = (), category: str | None = None) -> Place:
        evidence = [*self._from_value(value), *context]
        totals: dict[str, float] = defaultdict(float)
        for item in evidence:
            totals[item.category] += item.weight
        if value.is_action and self._activities in self._keys:
            totals[self._activities] += SURE
        if category is None:
            category = max(totals, key=totals.__getitem__, default=OTHER)
            category = category if totals[category] >= ENOUGH else OTHER
        relevant = [item for item in evidence if item.category == category]
        return Place(category, self._key(category, value, relevant), totals[category])

    def context(self, words: Words, weight: float) -> list[Evidence]:
        """A stretch of context has one vote, shared among its words, so it cannot outweigh the value."""
        terms = self._vocabulary.terms(words)
        return [item for term in terms for item in _shared_out(term, words, weight / len(terms) ** 0.5)]

    def takes_one_value(self, category: str, key: str) -> bool:
        known = next((known for known in self._keys.get(category, ()) if known.name == key), None)
        return known.single if known else key.startswith(_FAVOURITE) and not re.search("[^su]s$", key)

    def as_favourite(self, value: Value, place: Place) -> Place:
        """Where every favourite of this kind goes, whatever its value, so that a second one conflicts."""
        kind = [word for word in value.kind if is_content(word) and word.text not in _NO_KIND]
        name = _identifier(_FAVOURITE + "_".join(_SYNONYMS.get(word.text, word.text) for word in kind))
        if not kind or not self.takes_one_value(OTHER, name):
            return place
        by_kind = self.place(Value(kind, kind=value.kind))
        own = (by_kind, self.place(replace(value, kind=()), category=by_kind.category))
        return next((one for one in own if self.takes_one_value(one.category, one.key)), by_kind._replace(key=name))

    def _from_value(self, value: Value) -> Iterator[Evidence]:
        noun_ends = len(core(value.words))
        nouns = [index for index, word in enumerate(value.words[:noun_ends]) if word.text not in ADJECTIVES]
        head = 0 if value.is_action else max(nouns, default=noun_ends - 1)  # An adjective can follow: "coffee black".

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
            if is_content(word) and not is_listed and word.text not in LIGHT_VERBS:
                yield from self._by_meaning(word.text, weight_at(index, index + 1))
        verb = [word for word in value.verb if word.text.removesuffix("ing") not in NEUTRAL_VERBS]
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
