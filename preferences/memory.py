"""What is held about one user's preferences, so that deciding what to do with it takes no query."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Q

from hintsite.core.models import ChatUser, Rules
from hintsite.core.policy import live_policy
from preferences.models import Status


class Memory:
    """Loaded once, under the user's lock. A change shows here at once, and reaches the database in `record`."""

    def __init__(self, user: ChatUser, now: datetime, rules: Rules) -> None:
        self.user, self.now = user, now
        self.saved = list(user.preferences.holding(now))
        ignored_since = now - timedelta(days=rules.ignored_days)
        proposals = user.proposals.filter(
            Q(status=Status.PENDING, expires_at__gt=now)
            | Q(status=Status.DECLINED, answered_at__gt=now - timedelta(days=rules.declined_days))
            | Q(answered_at=None, asked_at__gt=ignored_since)
        )
        self.pending = [one for one in proposals if one.status == Status.PENDING and one.expires_at > now]
        self.declined = {one.fingerprint for one in proposals if one.status == Status.DECLINED}
        self.ignored = {
            one.fingerprint
            for one in proposals
            if not one.answered_at and one.asked_at and one.asked_at > ignored_since
        }
        self.is_quiet = user.was_sensitive_within(rules.quiet_period, now)
        self._writes: dict[Callable[[], object], None] = {}

    def write_later(self, write: Callable[[], object]) -> None:
        """Writes run in this order, and a row's `save` runs once however often it is asked for."""
        self._writes[write] = None

    def record(self) -> None:
        for write in self._writes:
            write()


@contextmanager
def memory_of(locked_user: ChatUser, now: datetime) -> Iterator[Memory]:
    memory = Memory(locked_user, now, live_policy.get().rules)
    yield memory
    memory.record()
