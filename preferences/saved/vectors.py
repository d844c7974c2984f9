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
    """As much of a row as ranking needs, since a user may have thousands."""

    pk: int
    category: str
    key: str
    value: str
    qualifier: str
    cue: str
    vector: bytes | None

    @property
    def wording(self) -> str:
        """The user's own words. A file's key is one of them, where ours would make all its tastes look alike."""
        key = self.key.replace("_", " ") if self.cue == IMPORTED else ""
        return " ".join(filter(None, (key, self.value, self.qualifier)))


class Meanings:
    """The vectors of one user's tastes, for one call. Never make one while holding the user's lock."""

    def __init__(self, tastes: Sequence[Taste], promise: Vector) -> None:
        """`promise` says which tastes to encode first."""
        self._model = model = encoder.current()
        missing = [index for index, taste in enumerate(tastes) if not taste.vector]
        first = sorted(missing, key=lambda index: (promise[index], index), reverse=True)[:MAX_ENCODED]
        self._new = {tastes[index]: _encoded(model, tastes[index]) for index in first} if model else {}
        blank = bytes(encoder.DIMENSIONS * _STORED.itemsize)
        stored = b"".join(taste.vector or self._new.get(taste, blank) for taste in tastes)
        self._vectors = np.frombuffer(stored, _STORED).reshape(len(tastes), -1).astype(np.float32)

    def nearness(self, message: str) -> Vector:
        """To the message's subject. A long message is read at its start and at its end."""
        passages = set(filter(has_content, {message[:_PASSAGE], message[-_PASSAGE:]}))
        if not self._model or not passages:
            return np.zeros(len(self._vectors), np.float32)
        subjects = [_subject(self._model, passage) for passage in passages]
        nearness: Vector = np.max([self._vectors @ subject for subject in subjects], axis=0)
        return nearness

    def keep(self, owner: UserKey) -> None:
        """Store the new vectors, but not of a taste that was edited meanwhile. A failure costs only time."""
        if self._new:
            with suppress(OperationalError, InterfaceError), in_one_trip_for(owner):
                for taste, vector in self._new.items():
                    wording = {"key": taste.key, "value": taste.value, "qualifier": taste.qualifier}
                    fast_rows.update(Preference.objects.filter(pk=taste.pk, **wording), vector=vector)


def _encoded(model: encoder.Encoder, taste: Taste) -> bytes:
    return model.encode(taste.wording).meaning.astype(_STORED).tobytes()


def _subject(model: encoder.Encoder, passage: str) -> Vector:
    """Its meaning, less what it shares with any small talk or bare request."""
    meaning, chatter = model.encode(passage).meaning, _chatter(model)
    subject: Vector = meaning - (meaning @ chatter) * chatter
    return subject


@cache
def _chatter(model: encoder.Encoder) -> Vector:
    return unit(np.add.reduce([model.encode(text).meaning for text in _NO_SUBJECT]))
