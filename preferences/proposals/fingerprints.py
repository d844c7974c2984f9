"""Keyed hashes by which a declined or ignored thing is known again, once its words are wiped."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.crypto import salted_hmac

from hintsite.core.models import ChatUser
from preferences.reading import Statement
from preferences.reading.filing.things import names_of


def fingerprints_of(user: ChatUser, statements: Iterable[Statement]) -> list[str]:
    """The first is the one to store. The others are of its other names, and under secrets that were replaced."""
    return [
        salted_hmac("preferences.proposal", f"{user.pk}:{one.polarity}:{name}", secret, algorithm="sha256").hexdigest()
        for one in statements
        for name in names_of(one.value, f"{one.category.rpartition('.')[2]} {one.key}")
        for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    ]
