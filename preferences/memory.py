"""What is held about one user's preferences, so that deciding what to do with it takes no query."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Q

from hintsite.core.models import ChatUser, Rules
from hintsite.core.policy import live_policy
from preferences.models import Status


class Memory:
    """Loaded once, under the user's lock. A change shows here at once, and reaches the database in `record`."""

    def __init__(self, user: ChatUser, now: datetime, rules: Rules, fingerprints: Collection[str] = ()) -> None:
        """`refused` holds the proposals with these fingerprints that the user declined, or left unanswered."""
        self.user, self.now, self.rules = user, now, rules
        self.saved = list(user.preferences.holding(now))
        is_declined = Q(status=Status.DECLINED, answered_at__gt=now - timedelta(days=rules.declined_days))
        is_refused = Q(fingerprint__in=fingerprints) & (is_declined | Q(answered_at=None, asked_at__isnull=False))
        proposals = user.proposals.filter(Q(status=Status.PENDING, expires_at__gt=now) | is_refused)
        self.pending = [one for one in proposals if one.status == Status.PENDING and one.expires_at > now]
        self.refused = [one for one in proposals if one.asked_at or one.status == Status.DECLINED]
        self.is_quiet = user.was_sensitive_within(rules.quiet_period, now)
        self._writes: dict[Callable[[], object], None] = {}

    def write_later(self, write: Callable[[], object]) -> None:
        """Writes run in this order, and a row's `save` runs once however often it is asked for."""
        self._writes[write] = None

    def record(self) -> None:
        for write in self._writes:
            write()


@contextmanager
def memory_of(locked_user: ChatUser, now: datetime, fingerprints: Collection[str] = ()) -> Iterator[Memory]:
    memory = Memory(locked_user, now, live_policy.get().rules, fingerprints)
    yield memory
    memory.record()
