"""Turns a thing that was found into a whole statement: its kind, its place, its qualifier and its end."""

import re
from collections.abc import Sequence
from datetime import datetime

from hintsite.language import packs
from hintsite.language.glossary import in_english, language_of_thing
from hintsite.language.model.labels import NEEDS
from hintsite.language.packs import ENGLISH, TRANSLATED
from hintsite.language.text import Text
from hintsite.language.words import Words, as_written
from preferences.reading import english
from preferences.reading.cues.mentions import last_clause, sentence_around
from preferences.reading.definitions import Kind, Statement
from preferences.reading.ends import read_end
from preferences.reading.english import words_in
from preferences.reading.filing import kinds
from preferences.reading.filing.categories import MESSAGE, RECENT, SENTENCE, SURE, Evidence, Filer, Place, Value
from preferences.reading.filing.renames import Renames
from preferences.reading.filing.vocabulary import Vocabulary
from preferences.reading.finding import Found
from preferences.reading.occasions import wording

RECENT_MESSAGES = 10
_CONTEXT_CHARACTERS = 300
_FADE = 0.8  # Of a recent message's weight, for each newer one.
_NOT_TALK = ("travel.", "personal.food", "personal.beverages", "personal.entertainment", "shopping")
_AS_A_THING = {"drink": "alcohol", "smoke": "smoking"}  # "I don't drink"


class StatementMaker:
    def __init__(self, filer: Filer, vocabulary: Vocabulary, renames: Renames, slugs: frozenset[str]) -> None:
        self._filer, self._vocabulary, self.renames, self._slugs = filer, vocabulary, renames, slugs

    def make(
        self, things: list[Found], text: Text, recent_messages: Sequence[str], now: datetime, language: str | None
    ) -> list[Statement]:
        recent = self._recent(recent_messages, language)
        return [
            self._statement(found, text, recent, now, language or language_of_thing(found.span.text), len(things) == 1)
            for found in things
        ]

    def _statement(
        self, found: Found, text: Text, recent: list[Evidence], now: datetime, language: str | None, is_alone: bool
    ) -> Statement:
        span, is_avoided = found.span, found.span.role == "avoid"
        before, after = ([], []) if span.in_previous else sentence_around(text, span.start, span.end)
        ends = {limit: read_end(limit, now, language) for limit in span.limits}
        limits = [words_in(limit) for limit, end in ends.items() if not end]
        limits = [limit for limit in limits if len(limit) > 1 or any(map(english.is_content, limit))]
        if language in TRANSLATED:  # Filing needs English words, and can make no use of their order.
            parts = (span.text, as_written(before), as_written(after), " ".join(span.limits))
            thing, before, after, qualifier = (words_in(in_english(part, language)) for part in parts)
            value = Value(thing, verb=before[-3:], qualifier=qualifier)
        else:
            value = Value.of(words_in(span.text), last_clause(before), after, limits, is_alone=is_alone)
        message = words_in(in_english(text.written[:_CONTEXT_CHARACTERS], language), _CONTEXT_CHARACTERS)
        place = self._place(value, [*before, *after], message, recent, is_favourite=value.is_sole and not is_avoided)

        words, (kind, note) = span.text, self._kind(found, place)
        if kind == "style" and (style := self._place_of_style(value, before, note, otherwise=place)):
            place, note = style, note or self.renames.shipped_place(style.category, style.key)[1]
            words = words.removeprefix("in ")  # "Answer in Spanish"
        elif kind == "style":
            kind = "taste"

        whose = _for_owner(span.owner, language) if span.owner and kind == "need" else None
        qualifiers = [wording(limit) for limit in limits if not self._only_names(limit, place.category)]
        return Statement(
            category=place.category,
            key=place.key,
            value=_AS_A_THING.get(words.lower(), words) if is_avoided else words,
            polarity="avoid" if is_avoided else "like",
            qualifier=" ".join(filter(None, (whose, *qualifiers))) or None,
            confidence=found.confidence,
            cue=found.cue,
            new_category=place.category not in self._slugs,
            requested=found.requested,
            kind=kind,
            note=note,
            ends_at=next(filter(None, ends.values()), None),
            language=language or "",
        )

    def _kind(self, found: Found, place: Place) -> tuple[Kind, str]:
        """The kind and note that its cue gives, or else the model, or else its own words."""
        span, cue = found.span, found.mention and found.mention.cue
        if cue and cue.kind != "taste" and cue.polarity == span.role:
            return cue.kind, cue.note
        if span.kind:
            return ("need", span.kind) if span.kind in NEEDS else ("style" if span.kind == "style" else "taste", "")
        category, key = self.renames.shipped_place(place.category, place.key)
        return kinds.kind_of(span.text, span.role, category, key, self.renames.shipped_cue(cue.name) if cue else "")

    def _recent(self, messages: Sequence[str], language: str | None) -> list[Evidence]:
        evidence = []
        for age, message in enumerate(reversed(messages[-RECENT_MESSAGES:])):
            words = words_in(in_english(message[:_CONTEXT_CHARACTERS], language), _CONTEXT_CHARACTERS)
            evidence += self._filer.context(words, RECENT * max(_FADE**age, 0.5))
        return evidence

    def _place(
        self, value: Value, sentence: Words, message: Words, recent: list[Evidence], *, is_favourite: bool
    ) -> Place:
        """Where a taste or a need belongs, by its own words, then its sentence, its message and the recent ones."""
        near = {word.text for word in (*value.words, *value.verb, *value.qualifier)}
        context = self._filer.context([word for word in sentence if word.text not in near], SENTENCE)
        near.update(word.text for word in sentence)
        elsewhere = [word for word in message if word.text not in near]
        context += self._filer.context(elsewhere, MESSAGE)
        place = self._filer.place(value, context)
        if recent and place.weight < 2 * SURE:
            place = self._filer.place(value, [*context, *recent])
        return self._filer.as_favourite(value, place) if is_favourite else place

    def _place_of_style(self, value: Value, before: Words, key: str, otherwise: Place) -> Place | None:
        """Under communication: in the key that a cue names, or whose vocabulary lists it, or else by its words.

        None if it is surely about something else than talk, as in "never book me a red-eye".
        """
        listed = self._filer.place(Value(value.words), category=self.renames.present_category(kinds.COMMUNICATION))
        if not key and self._vocabulary.lists(value.words) and self._filer.takes_one_value(listed.category, listed.key):
            return listed
        by_words = (
            name
            for words in (value.words, before[-4:], value.qualifier)
            for name, telling in english.STYLE_KEYS.items()
            if any(word.text in telling for word in words)
        )
        key = key or next(by_words, "")
        if (
            not key
            and otherwise.weight >= 2 * SURE
            and self.renames.shipped_category(otherwise.category).startswith(_NOT_TALK)
        ):
            return None
        return Place(*self.renames.present_place(kinds.COMMUNICATION, key or "tone"), weight=SURE)

    def _only_names(self, qualifier: Words, category: str) -> bool:
        """Such as "at hotels", which adds nothing to a hotel preference and would keep it from conflicting."""
        telling = [word for word in qualifier if english.is_content(word) and word.text != "while"]
        if len(telling) != 1 or not self.renames.shipped_category(category).startswith("travel."):
            return False
        entries = [entry for term in self._vocabulary.terms(telling) for entry in term.entries]
        return any(entry.key is None and entry.category == category for entry in entries)


def _for_owner(owner: str, language: str | None) -> str:
    """The qualifier of a need that is someone else's: "for my son"."""
    owner = re.sub(r"^(?:(?:i|we)(?:['\u2019]ve)? )?(?:have |got )*an? ", "my ", owner, flags=re.IGNORECASE)
    return str(packs.read(language if language in TRANSLATED else ENGLISH, "words")["owner"]).format(owner=owner)
