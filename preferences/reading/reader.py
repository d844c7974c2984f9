"""From a message to the preferences that it states."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from hintsite.language.text import Text
from hintsite.language.words import Words, as_written, split
from preferences.reading.cues import guards, overlaps
from preferences.reading.cues.endings import with_end
from preferences.reading.cues.finder import CueFinder
from preferences.reading.cues.mentions import Mention
from preferences.reading.cues.replies import spelt_out
from preferences.reading.definitions import MAX_QUALIFIER, MAX_VALUE, Category, Cue, Form, Kind, Remembered, Statement
from preferences.reading.english.grammar import INTERJECTIONS
from preferences.reading.english.morphology import is_content
from preferences.reading.english.qualifiers import wording
from preferences.reading.extraction.forms import values_of
from preferences.reading.extraction.values import Value
from preferences.reading.filing import kinds, relevance
from preferences.reading.filing.categories import MESSAGE, RECENT, SENTENCE, SURE, Evidence, Filer, Place
from preferences.reading.filing.things import thing
from preferences.reading.filing.vocabulary import Vocabulary
from preferences.reading.secrets import holds_secret

INFERRED_CONFIDENCE = 0.7
RECENT_MESSAGES = 10
MAX_STATEMENTS = 20
_RECENT_CHARACTERS = 300
_RECALL_CHARACTERS = 1000
_FADE = 0.8  # Of a recent message's weight, for each newer one.


class PreferenceReader:
    """Built once from the cues and categories, and safe to share between threads."""

    def __init__(self, cues: Iterable[Cue], categories: Iterable[Category]) -> None:
        self._cues = {cue.name: cue for cue in cues}
        self._finder = CueFinder(self._cues.values())
        self._categories = tuple(categories)
        self._vocabulary = Vocabulary(self._categories)
        self._filer = Filer(self._categories, self._vocabulary)
        self.broken = self._finder.broken
        self.slugs = frozenset(category.slug for category in self._categories)
        self.places = frozenset((category.slug, key.name) for category in self._categories for key in category.keys)

    def read(self, text: Text, recent_messages: Sequence[str] = (), *, now: datetime | None = None) -> list[Statement]:
        """Each distinct preference, in message order. `recent_messages` give a category, or the question answered."""
        mentions = self._finder.mentions(text)
        if recent_messages and (answer := spelt_out(text, recent_messages[-1], self._vocabulary)):
            mentions = self._finder.mentions(answer) or mentions
        if not mentions:
            return []
        mentions = overlaps.with_orders([with_end(mention, now or datetime.now(UTC)) for mention in mentions])
        found = list(islice(self._found(mentions), MAX_STATEMENTS))
        if found and holds_secret(text.written):
            found = [(mention, value) for mention, value in found if self._is_apart_from_secret(mention, value)]
        recent = self._recent(recent_messages) if found else []
        return _distinct(filter(_fits, (self._statement(mention, value, recent) for mention, value in found)))

    def classify(self, value: str, category: str | None = None) -> tuple[str, str] | None:
        """The category and key for a value that the user typed, or None when unsure."""
        place = self._filer.place(Value(_words(value, MAX_VALUE)), category=category)
        return (place.category, place.key) if category or place.weight >= SURE else None

    def kind_of(self, value: str, polarity: str, category: str, key: str, cue: str = "") -> tuple[Kind, str]:
        """The kind and note of a preference that comes without its sentence. `cue` is a cue's name, if it had one."""
        known = self._cues.get(cue)
        if known and known.kind != "taste" and known.polarity == polarity:
            is_figurative = kinds.is_reaction(known) and kinds.is_figurative(_words(value, MAX_VALUE), self._vocabulary)
            return kinds.TASTE if is_figurative else (known.kind, known.note or key)
        return kinds.kind_of(value, polarity, category, key, cue)

    def takes_one_value(self, category: str, key: str) -> bool:
        return self._filer.takes_one_value(category, key)

    def category_about(self, subject: str) -> str | None:
        """The one category that lists just this word for its subject: "drinks" gives personal.beverages."""
        slugs = [one.slug for one in self._categories if thing(subject) in map(thing, one.vocabulary)]
        return slugs[0] if len(slugs) == 1 else None

    def relevance(self, text: Text, preferences: Sequence[Remembered]) -> list[float]:
        """From 0 to 1 for each preference. Those at `RELEVANT` or above bear on the message."""
        if not preferences:
            return []
        ending = max(len(text.folded) - _RECALL_CHARACTERS, _RECALL_CHARACTERS)
        words = split(text, 0, _RECALL_CHARACTERS) + split(text, ending, len(text.folded))
        return relevance.relevance(words, preferences, self._vocabulary)

    def _found(self, mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Value]]:
        """Each value with its cue. A word serves one cue at most."""
        requests = [mention for mention in mentions if mention.cue.form is Form.REQUEST and guards.is_request(mention)]
        taken: set[int] = set()
        for rivals in overlaps.by_start(mentions, requests):
            if rivals[0].start in taken:
                continue
            request = next((request for request in requests if overlaps.covers(request, rivals[0])), None)
            rivals = [overlaps.without_request(rival, request) for rival in rivals]
            mention, values = self._first_reading(rivals, requested=request is not None)
            if request and request.start not in taken and not values:  # No cue reads it, so it is kept as it was said.
                mention, values = self._first_reading([request], requested=True)
            values = [value for value in values if taken.isdisjoint(word.start for word in value.words)]
            taken.update(word.start for words in (mention.said, *(value.words for value in values)) for word in words)
            yield from ((overlaps.credited(mention, rivals, request), value) for value in values)

    def _first_reading(self, rivals: Sequence[Mention], *, requested: bool) -> tuple[Mention, list[Value]]:
        """Of the cues that start at one word, the longest is read: "I always avoid" is not "I always".

        Only a trait gives way to a shorter cue, since it may have matched the mere start of a phrase.
        """
        for mention in rivals:
            is_stated = guards.is_asserted(mention) and (requested or not guards.is_question(mention))
            if is_stated and (values := self._credible_values(mention)):
                return mention, values
            if mention.cue.form is not Form.TRAIT and len(mention.said) > len(rivals[-1].said):
                break
        return rivals[0], []

    def _credible_values(self, mention: Mention) -> list[Value]:
        opens = all(word.text in INTERJECTIONS for word in mention.before)
        is_terse = guards.drops_subject(mention) and len(mention.said) == 1 and opens  # "Love the hat"
        values = values_of(mention, self._vocabulary)
        values = [value for value in values if kinds.is_literal(mention, value, self._vocabulary)]
        return [value for value in values if not (value.doubtful or is_terse) or self._filer.is_familiar(value)]

    def _is_apart_from_secret(self, mention: Mention, value: Value) -> bool:
        return (
            not holds_secret(as_written(mention.sentence))
            and self._vocabulary.lists(value.words)
            and all(word.text.isalpha() for word in value.words)
        )

    def _recent(self, messages: Sequence[str]) -> list[Evidence]:
        evidence = []
        for age, message in enumerate(reversed(messages[-RECENT_MESSAGES:])):
            evidence += self._filer.context(_words(message, _RECENT_CHARACTERS), RECENT * max(_FADE**age, 0.5))
        return evidence

    def _place(self, mention: Mention, value: Value, recent: Sequence[Evidence]) -> Place:
        if mention.cue.kind == "style":
            place = self._filer.place(value, category=kinds.COMMUNICATION)
            return place._replace(key=mention.cue.note or place.key)
        if not value.verb and mention.cue.form is not Form.FAVOURITE:
            value = replace(value, verb=mention.said[-2:])  # The cue may hold the verb: "I don't eat".
        own = {*value.words, *value.verb, *value.qualifier}
        around = [word for word in (*mention.before, *mention.after) if word not in own]
        context = self._filer.context(around, SENTENCE)
        context += self._filer.context([*mention.earlier, *mention.later], MESSAGE)
        place = self._filer.place(value, context)
        if recent and place.weight < 2 * SURE:
            place = self._filer.place(value, [*context, *recent])
        return self._filer.as_favourite(value, place) if value.is_sole else place

    def _statement(self, mention: Mention, value: Value, recent: Sequence[Evidence]) -> Statement:
        cue, place = mention.cue, self._place(mention, value, recent)
        requested = cue.form is Form.REQUEST
        confidence = cue.confidence if requested else guards.confidence(mention)
        occasion = None if self._only_names(value.qualifier, place.category) else wording(value.qualifier)
        limits = " ".join(filter(None, (as_written(value.tail), occasion, as_written(mention.limit))))
        statement = Statement(
            category=place.category,
            key=place.key,
            value=as_written(value.words).strip(),
            polarity="like" if (cue.polarity == "like") != value.inverted else "avoid",
            qualifier=limits or None,
            confidence=min(confidence, INFERRED_CONFIDENCE) if value.inferred else confidence,
            cue=cue.name,
            new_category=place.category not in self.slugs,
            requested=requested,
            ends_at=mention.ends_at,
        )
        kind, note = kinds.kind_in(mention, value.words, statement)
        return replace(statement, kind=kind, note=note)

    def _only_names(self, qualifier: Words, category: str) -> bool:
        """Such as "at hotels", which adds nothing to a hotel preference and would keep it from conflicting."""
        telling = [word for word in qualifier if is_content(word) and word.text != "while"]
        if len(telling) != 1 or not category.startswith("travel."):
            return False
        entries = [entry for term in self._vocabulary.terms(telling) for entry in term.entries]
        return any(entry.key is None and entry.category == category for entry in entries)


def _fits(statement: Statement) -> bool:
    """Cut short, it would say something else."""
    return len(statement.value) <= MAX_VALUE and len(statement.qualifier or "") <= MAX_QUALIFIER


def _distinct(statements: Iterable[Statement]) -> list[Statement]:
    """Each thing once. Where users correct themselves, the last word stands."""
    by_thing: dict[tuple[str, str], Statement] = {}
    for statement in statements:
        about = thing(statement.value), thing(statement.qualifier or "")
        if by_thing.setdefault(about, statement).polarity != statement.polarity:
            by_thing[about] = statement
    return list(by_thing.values())


def _words(raw: str, limit: int) -> Words:
    text = Text.of(raw[:limit])
    return split(text, 0, len(text.folded))
