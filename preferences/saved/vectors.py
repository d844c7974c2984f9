"""What tastes and messages mean. A taste's vector is the user's data, so it is kept in the taste's own row."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from django.db import InterfaceError, OperationalError

from hintsite.core.db import fast_rows
from hintsite.core.db.locking import in_one_trip_for
from hintsite.core.models import UserKey
from hintsite.language import encoder
from hintsite.language.embeddings import Vector, unit
from hintsite.language.glossary import name_in_english
from hintsite.language.model.base import WIDTH
from hintsite.language.packs import ENGLISH
from hintsite.language.text import Text
from preferences.models import Preference
from preferences.models.content import IMPORTED
from preferences.reading.filing.relevance import has_content

MAX_ENCODED = 32  # In one call. Other tastes are found by their words until a later call reaches them.

_STORED = np.dtype("<f2")
_PASSAGE = 500
_NO_SUBJECT = (
    "hey",
    "thanks",
    "okay, sounds good",
    "what time is it",
    "can you help me with something",
    "what do you recommend",
    "any suggestions for me?",
    "what are some good options",
)


class Taste(NamedTuple):
    """The fields of a saved taste that ranking needs. A user may have thousands."""

    pk: int
    category: str
    key: str
    value: str
    qualifier: str
    cue: str
    language: str
    vector: bytes | None  # What it means to the English encoder, and then to the multilingual one.

    @property
    def english(self) -> str:
        return name_in_english(self.value, self.language)

    @property
    def wording(self) -> str:
        """The text to encode for this taste.

        The user's own words. A file's key is one of them, where ours would make all its tastes look alike.
        """
        key = self.key.replace("_", " ") if self.cue == IMPORTED else ""
        return " ".join(filter(None, (key, self.value, self.qualifier)))


class Meanings:
    """The vectors of one user's tastes, for one call. Never make one while holding the user's lock."""

    def __init__(self, tastes: Sequence[Taste], priority: Vector) -> None:
        """Load the stored vectors, and encode some missing ones, those highest in `priority` first."""
        self._model = model = encoder.current()
        missing = [index for index, taste in enumerate(tastes) if not taste.vector]
        first = sorted(missing, key=lambda index: (priority[index], index), reverse=True)[:MAX_ENCODED]
        self._new = {tastes[index]: _encoded(model, tastes[index]) for index in first} if model else {}
        blank = bytes(2 * WIDTH * _STORED.itemsize)
        stored = b"".join(taste.vector or self._new.get(taste, blank) for taste in tastes)
        self._vectors = np.frombuffer(stored, _STORED).reshape(len(tastes), 2, WIDTH).astype(np.float32)
        self._is_foreign = np.array([taste.language not in ("", ENGLISH) for taste in tastes])

    def nearness(self, message: Text) -> Vector:
        """Each taste's cosine similarity to the message's subject. A long message is read at its start and its end."""
        written = message.written
        passages = (
            [message] if len(written) <= _PASSAGE else [Text.of(written[:_PASSAGE]), Text.of(written[-_PASSAGE:])]
        )
        nearness = np.full(len(self._vectors), -np.inf, np.float32)
        for passage in (passage for passage in passages if has_content(passage.written)):
            is_across = self._is_foreign | (passage.language not in (None, ENGLISH))
            for across in (False, True):
                if self._model and (chosen := is_across == across).any():
                    cosines = self._vectors[chosen, int(across)] @ _subject_vector(self._model, passage, across=across)
                    nearness[chosen] = np.maximum(nearness[chosen], cosines)
        nearness[np.isinf(nearness)] = 0
        return nearness

    def keep(self, owner: UserKey) -> None:
        """Store the new vectors, but not of a taste that was edited meanwhile. A failure costs only time."""
        if self._new:
            with suppress(OperationalError, InterfaceError), in_one_trip_for(owner):
                for taste, vector in self._new.items():
                    wording = {"key": taste.key, "value": taste.value, "qualifier": taste.qualifier}
                    fast_rows.update(Preference.objects.filter(pk=taste.pk, **wording), vector=vector)


def _encoded(model: encoder.Encoder, taste: Taste) -> bytes:
    """A taste's vectors, as the bytes to store."""
    return np.array([model.meaning(taste.wording, across=across) for across in (False, True)], _STORED).tobytes()


def _subject_vector(model: encoder.Encoder, passage: Text, *, across: bool) -> Vector:
    """A passage's vector, less what it shares with any small talk or bare request."""
    chatter = _small_talk_vector(model, across=across)
    meaning = passage.meaning_across_languages(model) if across else passage.encoding(model).meaning
    subject: Vector = meaning - (meaning @ chatter) * chatter
    return subject


@cache
def _small_talk_vector(model: encoder.Encoder, *, across: bool) -> Vector:
    return unit(np.add.reduce([model.meaning(text, across=across) for text in _NO_SUBJECT]))
