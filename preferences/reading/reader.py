"""From a message to the preferences that it states."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from hintsite.language import encoder, packs
from hintsite.language.glossary import in_english
from hintsite.language.model.labels import DETAILS, NEEDS, STATED
from hintsite.language.model.reader import Reading, Span
from hintsite.language.text import Text
from hintsite.language.words import as_written
from preferences.reading.cues.finder import CueFinder
from preferences.reading.cues.mentions import Mention, sentence_around
from preferences.reading.definitions import MAX_QUALIFIER, MAX_VALUE, Category, Cue, Kind, Remembered, Statement
from preferences.reading.english import words_in
from preferences.reading.filing import kinds, relevance
from preferences.reading.filing.categories import SURE, Filer, Value
from preferences.reading.filing.comparison import comparison_key, sort_named_by, usual_name, without_kind
from preferences.reading.filing.renames import Renames
from preferences.reading.filing.vocabulary import Vocabulary
from preferences.reading.finding import find
from preferences.reading.quoting import own_words
from preferences.reading.secrets import holds_secret
from preferences.reading.statements import StatementMaker

MAX_STATEMENTS = 20  # Past these, only needs count.
_LINKS = frozenset(f" {link} " for link in ("that", "which", "that are", "that have", "to", "of", "with", "involving"))
_FIRST_WORD = re.compile(r"(\w+)[ '\u2019](?=\w)")
_FIRST_HALF = re.compile(r"\b[^\W\d]+-$")
_SHORT_REPLY = 60
_RECALL_CHARACTERS = 1000


class PreferenceReader:
    """Built once from the cues and categories, and safe to share between threads."""

    def __init__(
        self,
        cues: Iterable[Cue],
        categories: Iterable[Category],
        renames: Renames | None = None,
        known_cues: Iterable[Cue] = (),
    ) -> None:
        """`known_cues` are the shipped ones, whose wordings the model was trained on."""
        self.renames = renames or Renames()
        self._finder = CueFinder(cues, known_cues)
        self._categories = tuple(categories)
        self._vocabulary = Vocabulary(self._categories, self.renames)
        self._filer = Filer(self._categories, self._vocabulary, self.renames)
        self.broken = self._finder.broken
        self.slugs = frozenset(category.slug for category in self._categories)
        self._maker = StatementMaker(self._filer, self._vocabulary, self.renames, self.slugs)
        self.places = frozenset((category.slug, key.name) for category in self._categories for key in category.keys)

    def read(
        self, text: Text, recent_messages: Sequence[str] = (), *, now: datetime, language: str | None = None
    ) -> list[Statement]:
        """Each distinct preference, in message order. `recent_messages` give a category, or the question answered."""
        mentions = self._finder.mentions(text)
        reading = marks_in(text, recent_messages, has_cue=bool(mentions)) if encoder.current() else None
        plain = [mention for mention in mentions[:1] if self._is_plain(mention, text)]
        every = enumerate(find(reading, mentions, plain))
        if not (found := [one for place, one in every if place < MAX_STATEMENTS or one.span.kind in NEEDS]):
            return []
        if holds_secret(text.written):
            found = [one for one in found if not one.span.in_previous and self._is_apart_from_secret(one.span, text)]
        if any(one.span.in_previous for one in found) and holds_secret(recent_messages[-1]):
            found = [one for one in found if not one.span.in_previous]
        return _distinct(filter(_fits, self._maker.make(found, text, recent_messages, now, language or text.language)))

    def classify(self, value: str, category: str | None = None) -> tuple[str, str] | None:
        """The category and key for a value in English, or None when unsure."""
        place = self._filer.place(Value(words_in(value)), category=category)
        return (place.category, place.key) if category or place.weight >= SURE else None

    def kind_of(self, value: str, polarity: str, category: str, key: str, note: str = "") -> tuple[Kind, str]:
        """The kind and note of a preference that comes without its sentence."""
        category, key = self.renames.shipped_place(category, key)
        # A note such as "allergy" tells the kind as a key of that name would.
        return kinds.kind_of(value, polarity, category, f"{key} {note}".strip(), cue="")

    def kind_words(self, preference: Remembered) -> str:
        """The words that only say what kind of thing it is, such as "airlines" and "seat"."""
        category, key = self.renames.shipped_place(preference.category, preference.key)
        return f"{category.rpartition('.')[2]} {key}"

    def short_name(self, preference: Remembered, value: str | None = None) -> str:
        """Equal, within one key, for "Delta" and "Delta Airlines", or "sci-fi" and "science fiction".

        `value` is shortened in place of its own.
        """
        name = without_kind(preference.english if value is None else value, self.kind_words(preference))
        is_of_talk = self.renames.shipped_category(preference.category) == kinds.COMMUNICATION
        return usual_name(name, is_of_talk)

    def sort_of(self, preference: Remembered) -> str:
        """The comparison key of what it is a sort of: "tea" for Earl Grey."""
        _, key = self.renames.shipped_place(preference.category, preference.key)
        return sort_named_by(key.removesuffix("_preference"), preference.english)

    def takes_one_value(self, category: str, key: str) -> bool:
        return self._filer.takes_one_value(category, key)

    def category_about(self, subject: str) -> str | None:
        """The one category that lists just this word for its subject: "drinks" gives personal.beverages."""
        slugs = [
            one.slug
            for one in self._categories
            for shipped_name in [self.renames.shipped_category(one.slug).rpartition(".")[2]]
            if comparison_key(subject) in map(comparison_key, (shipped_name, *one.vocabulary))
        ]
        return slugs[0] if len(slugs) == 1 else None

    def relevance(self, text: Text, preferences: Sequence[Remembered]) -> list[float]:
        """From 0 to 1 for each preference. Those at `RELEVANT` or above bear on the message."""
        if not preferences:
            return []
        opening, rest = text.written[:_RECALL_CHARACTERS], text.written[_RECALL_CHARACTERS:]
        english = in_english(f"{opening} {rest[-_RECALL_CHARACTERS:]}", text.language)
        words = words_in(english, len(english))
        return relevance.relevance(words, preferences, self._vocabulary)

    def _is_plain(self, mention: Mention, text: Text) -> bool:
        """Whether the whole message is a cue and one thing that a key's vocabulary lists: "I prefer an aisle seat"."""
        if mention.said[0].start or len(things := mention.things()) != 1 or text.folded[things[0].end :].strip(".!"):
            return False
        words = words_in(things[0].text)
        whole = (term for term in self._vocabulary.terms(words) if term.end - term.start == len(words))
        return any(entry.key for term in whole for entry in term.entries)

    def _is_apart_from_secret(self, span: Span, text: Text) -> bool:
        before, after = sentence_around(text, span.start, span.end)
        words = words_in(span.text)
        uncut = text.written[: span.start].rpartition(" ")[2] + span.text + text.written[span.end :].partition(" ")[0]
        return (
            not holds_secret(f"{as_written(before)} {span.text} {as_written(after)}")
            and not holds_secret(uncut)  # The model may mark only the letters of a password.
            and self._vocabulary.lists(words)
            and all(word.text.isalpha() for word in words)
        )


def marks_in(text: Text, recent_messages: Sequence[str], *, has_cue: bool = False) -> Reading:
    """What the model marks in the user's own words. It is empty if nothing suggests that the model is needed."""
    previous = recent_messages[-1] if recent_messages else ""
    answers_a_question = len(text.folded) <= _SHORT_REPLY and "?" in previous[-_SHORT_REPLY:]
    if not (has_cue or answers_a_question or text.concerns):
        return Reading()
    reading = text.reading(previous)
    if not reading.spans:
        return reading
    own = own_words(text).folded
    spans = [one for one in reading.spans if one.in_previous or own[one.start].strip()]
    spans = [span if span.in_previous else _whole_compound(span, text) for span in spans]
    return replace(reading, spans=[_without_article(span, text.language) for span in _joined(spans, text)])


def _whole_compound(span: Span, text: Text) -> Span:
    """The "gluten-free" of "free". A first half can stand by itself, as the thing to avoid."""
    head = _FIRST_HALF.search(text.written, max(span.start - _SHORT_REPLY, 0), span.start)
    if not (head and span.role == "like" and text.language not in packs.TRANSLATED):  # "oublie-le"
        return span
    return span._replace(text=head[0] + span.text, start=head.start())


def _without_article(span: Span, language: str | None) -> Span:
    """The "noisettes" of "aux noisettes". One with a capital letter may belong to a name."""
    articles = packs.words("articles", language) if language in packs.TRANSLATED else []
    if (found := _FIRST_WORD.match(span.text)) and found[1] in articles and span.role not in DETAILS:
        return _without_article(span._replace(text=span.text[found.end() :], start=span.start + found.end()), language)
    return span


def _joined(spans: list[Span], text: Text) -> list[Span]:
    """With the parts of one phrase put together: "games" and "involve crafting" are "games that involve crafting"."""
    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        is_alike = span.role == last.role in STATED and span.kind == last.kind == "taste"
        if is_alike and not (span.in_previous or last.in_previous) and text.folded[last.end : span.start] in _LINKS:
            whole, confidence = text.written[last.start : span.end], max(last.confidence, span.confidence)
            joined[-1] = span._replace(text=whole, start=last.start, confidence=confidence)
        else:
            joined.append(span)
    return joined


def _fits(statement: Statement) -> bool:
    """Cut short, it would say something else."""
    return len(statement.value) <= MAX_VALUE and len(statement.qualifier or "") <= MAX_QUALIFIER


def _distinct(statements: Iterable[Statement]) -> list[Statement]:
    """Each thing once. Where users correct themselves, the last word stands."""
    by_thing: dict[tuple[str, str], Statement] = {}
    for statement in statements:
        about = comparison_key(statement.value), comparison_key(statement.qualifier or "")
        if by_thing.setdefault(about, statement).polarity != statement.polarity:
            by_thing[about] = statement
    return list(by_thing.values())
