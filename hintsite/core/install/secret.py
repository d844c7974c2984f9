"""Noticing that servers on one database have different secrets, which would otherwise show only as lost logins."""

import logging
from functools import cache

from django.conf import settings
from django.utils.crypto import salted_hmac

from hintsite.core.models import Milestone

logger = logging.getLogger(__name__)

_PREFIX = "secret:"


def compare_secrets() -> None:
    """Warn if the database was last used with another SECRET_KEY.

    Each server leaves a mark of its secret in place of the last, so a change of secret is reported only once.
    """
    ours = [mark_of(secret) for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)]
    marks = Milestone.objects.filter(name__startswith=_PREFIX)
    found = list(marks.values_list("name", flat=True))
    if set(found) - set(ours):
        _warn_once()
    if found != ours[:1]:
        Milestone.objects.get_or_create(name=ours[0])
        marks.filter(name__in=found).exclude(name=ours[0]).delete()


def mark_of(secret: str | bytes) -> str:
    """A short hash that tells secrets apart and does not reveal them."""
    return _PREFIX + salted_hmac("core.secret", "", secret, algorithm="sha256").hexdigest()[:16]


@cache
def _warn_once() -> None:
    logger.warning(
        "This database was last used with another SECRET_KEY, so logins and declined preferences do not carry over. "
        "Give every server the same one, and list an earlier one in SECRET_KEY_FALLBACKS."
    )
