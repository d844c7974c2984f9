"""What a user's preferences.json is made from, read at one moment and with no lock."""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from hintsite.core.db.long_jobs import consistent_read
from hintsite.core.models import ChatUser, UserKey
from preferences.models import KeptFields, Preference

Path = tuple[str, ...]


@dataclass(frozen=True)
class Holdings:
    """A user's saved preferences, and the other fields kept from the files that they imported."""

    user: ChatUser | None = None
    preferences: list[Preference] = field(default_factory=list)
    kept: dict[Path, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, owner: UserKey) -> Self:
        """Load a user's holdings in one consistent read."""
        with consistent_read():
            return cls.read(ChatUser.find(owner))

    @classmethod
    def read(cls, user: ChatUser | None) -> Self:
        """Load a user's holdings, for a caller that is already in a consistent read."""
        if user is None:
            return cls()
        kept = {tuple(path): value for path, value in json.loads(kept_pairs(user))}
        return cls(user, list(user.preferences.holding()), kept)


def kept_pairs(user: ChatUser) -> str:
    """The user's kept fields as stored: a JSON list of [path, value]."""
    return KeptFields.objects.filter(user=user).values_list("pairs", flat=True).first() or "[]"
