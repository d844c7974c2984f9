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
from preferences.models import Preference, PreferenceChange, Proposal, Status


class Memory:
    """One user's preferences and open proposals, with the writes that are waiting to be made.

    Loaded once, under the user's lock. A change shows here at once, and reaches the database in `record`.
    """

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
        """The saved preferences that have not ended."""
        return [one for one in self._preferences if not one.has_ended(self.now)]

    @cached_property
    def ended(self) -> list[Preference]:
        """The saved preferences that are past their end date."""
        return [one for one in self._preferences if one.has_ended(self.now)]

    @cached_property
    def proposals(self) -> list[Proposal]:
        """Those that were pending or refused when they were loaded."""
        return list(self._proposals)

    @property
    def pending(self) -> list[Proposal]:
        return [one for one in self.proposals if one.status == Status.PENDING and one.expires_at > self.now]

    @cached_property
    def refused(self) -> list[Proposal]:
        """The proposals with the given fingerprints that the user declined, or left unanswered."""
        return [one for one in self.proposals if one.asked_at or one.status == Status.DECLINED]

    def pending_with_ids(self, ids: list[int]) -> list[Proposal]:
        """Those of the proposals that are still pending, in the order given."""
        by_id = {proposal.pk: proposal for proposal in self.pending} if ids else {}
        return [by_id[pk] for pk in ids if pk in by_id]

    def replaced_by(self, preference: Preference) -> list[PreferenceChange]:
        """What the preference's latest change replaced. Only "undo" needs it, so it has a query of its own."""
        return list(preference.history.filter(at=preference.updated_at)) if preference.pk else []

    def write_later(self, write: Callable[[], object]) -> None:
        """Queue a write for `record`, which runs them in order."""
        self._writes[write] = write

    def save_later(self, row: Model) -> None:
        """Queue a row to be saved by `record`: once, however often it is asked for."""
        self._writes.setdefault(id(row), partial(fast_rows.save, row))

    def record(self) -> None:
        """Run the queued writes."""
        writes, self._writes = self._writes, {}
        for write in writes.values():
            write()

    def flush(self) -> None:
        """Run the queued writes now, so that what was just saved has a primary key."""
        self.record()
        fast_rows.ids_of(self.saved)


@contextmanager
def memory_of(locked_user: ChatUser, now: datetime, fingerprints: Collection[str] = ()) -> Iterator[Memory]:
    """Yield a locked user's `Memory`, and run its queued writes unless the block raises."""
    memory = Memory(locked_user, now, live_policy.get().rules, fingerprints)
    yield memory
    memory.record()
