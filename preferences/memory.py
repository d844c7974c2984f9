"""What is held about one user's preferences, so that deciding what to do with it takes no query."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Model, Q
from django.utils.functional import cached_property

from hintsite.core.db import fast_rows
from hintsite.core.models import ChatUser, Rules
from hintsite.core.policy import live_policy
from preferences.models import Preference, Proposal, Status


class Memory:
    """Loaded once, under the user's lock. A change shows here at once, and reaches the database in `record`."""

    def __init__(self, user: ChatUser, now: datetime, rules: Rules, fingerprints: Collection[str] = ()) -> None:
        self.user, self.now, self.rules = user, now, rules
        self._preferences = fast_rows.select_all(Preference.objects.filter(user=user))
        is_declined = Q(status=Status.DECLINED, answered_at__gt=now - timedelta(days=rules.declined_days))
        is_refused = Q(fingerprint__in=fingerprints) & (is_declined | Q(answered_at=None, asked_at__isnull=False))
        is_wanted = Q(status=Status.PENDING, expires_at__gt=now) | is_refused
        self._proposals = fast_rows.select_all(Proposal.objects.filter(is_wanted, user=user))
        self.is_quiet = user.was_sensitive_within(rules.quiet_period, now)
        self._writes: dict[object, Callable[[], object]] = {}

    @cached_property
    def saved(self) -> list[Preference]:
        return [one for one in self._preferences if not one.has_ended(self.now)]

    @cached_property
    def ended(self) -> list[Preference]:
        return [one for one in self._preferences if one.has_ended(self.now)]

    @cached_property
    def pending(self) -> list[Proposal]:
        return [one for one in self._proposals if one.status == Status.PENDING and one.expires_at > self.now]

    @cached_property
    def refused(self) -> list[Proposal]:
        """The proposals with the given fingerprints that the user declined, or left unanswered."""
        return [one for one in self._proposals if one.asked_at or one.status == Status.DECLINED]

    def write_later(self, write: Callable[[], object]) -> None:
        """Writes run in this order."""
        self._writes[write] = write

    def save_later(self, row: Model) -> None:
        """Once, however often it is asked for."""
        self._writes.setdefault(id(row), partial(fast_rows.save, row))

    def record(self) -> None:
        for write in self._writes.values():
            write()


@contextmanager
def memory_of(locked_user: ChatUser, now: datetime, fingerprints: Collection[str] = ()) -> Iterator[Memory]:
    memory = Memory(locked_user, now, live_policy.get().rules, fingerprints)
    yield memory
    memory.record()
