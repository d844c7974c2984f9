"""Keyed hashes by which a declined or ignored thing is known again, once its words are wiped."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.crypto import salted_hmac

from hintsite.core.models import ChatUser
from preferences.models import Proposal
from preferences.reading import Statement, need_in_note
from preferences.reading.filing.comparison import names_of
from preferences.vocabulary import live_reader

_SALT, _LESSER = "preferences.proposal", ":less than an allergy"


def fingerprints_of(user: ChatUser, statements: Iterable[Statement | Proposal]) -> list[str]:
    """Every hash under which these statements may be stored: one for each name and secret key. Store the first."""
    return [
        salted_hmac(_SALT, f"{owner}:{one.polarity}:{name}{mark}", secret, algorithm="sha256").hexdigest()
        for one in statements
        for mark in _marks(one)
        # 0.4.0 hashed ".NET" without its dot, and a hash cannot be migrated.
        for spelling in dict.fromkeys([one.english, one.value, one.value.replace(".", " ")])
        for name in names_of(spelling, live_reader.get().kind_words(one))
        for owner in (user.pk, *(user.former_ids or ()))
        for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    ]


def _marks(one: Statement | Proposal) -> tuple[str, ...]:
    """A lesser need is stored under a mark that a lasting allergy does not look for, so a no to it is none to that."""
    if one.kind != "need":
        return "", _LESSER
    return ("",) if need_in_note(one.note) == "allergy" and not (one.ends_at or one.qualifier) else (_LESSER, "")
