"""Playing a chat log on its own clock, for real or in a throwaway database."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.core.management import call_command
from django.db import transaction
from django.db.models import Model
from django.test.utils import override_settings
from django.utils import timezone

from capabilities.api import report_from
from capabilities.models import Hint, Stop
from hintsite.core.db.scratch import forget_cached_rows, scratch_database
from hintsite.core.models import ChatUser, Rules
from hintsite.core.refusals import Refusal, WrongState
from hintsite.files import FileError
from hintsite.simulation.replay.chat_log import LogLine
from hintsite.turns.engine import check_for_hint, take_turn
from hintsite.turns.reports import take_event
from hintsite.turns.serializers import message_from
from metrics.counting.events import real_events
from preferences.models import Category, CategoryKey, Cue, VoiceLine

CLOCK_SLACK = timedelta(minutes=5)
IDS_AT_ONCE = 500


@transaction.atomic
def play(entries: Iterable[LogLine], *, hints_only: bool = False) -> None:
    """Run each line of the log through the engine at its own time, all or nothing."""
    answer = check_for_hint if hints_only else take_turn
    for entry in entries:
        try:
            if entry.is_event:
                take_event(entry.values["user_id"], report_from(entry.values, at=entry.at))
            else:
                answer(message_from(entry.values, now=entry.at))
        except Refusal as refusal:
            raise FileError(str(refusal), entry.line) from None


def check_recordable(entries: list[LogLine], now: datetime, *, append: bool) -> None:
    """Refuse to record a log that reaches into the future, or would mix with existing traffic.

    The engine assumes that a user's time runs forward, so a log can only come before their live traffic.
    """
    if append:
        _check_users_are_new(entries)
    elif real_events().exists():
        raise WrongState(
            "--record",
            "This database already has hint events. Leave it out to get a report alone, "
            "or use --append to add a log of new users to them.",
        )
    if (last := entries[-1]).at > now + CLOCK_SLACK:
        raise FileError(
            f"at: {timezone.localtime(last.at):%Y-%m-%d %H:%M} is in the future, so it cannot be recorded", last.line
        )


def _check_users_are_new(entries: list[LogLine]) -> None:
    for start in range(0, len(entries), IDS_AT_ONCE):
        lines = {entry.values["user_id"].external_id: entry.line for entry in entries[start : start + IDS_AT_ONCE]}
        if known := ChatUser.objects.filter(playground=False, external_id__in=lines).first():
            cause = f"user_id: {known.external_id!r:.60} is already a user here, and --append adds only new ones"
            raise FileError(cause, lines[known.external_id])


EDITED_BY_STAFF: list[type[Model]] = [Rules, Hint, Stop, Cue, Category, CategoryKey, VoiceLine]


@contextmanager
def throwaway_database() -> Iterator[None]:
    """Send the block's queries to an in-memory database with staff's configuration. No preferences.json is written."""
    configuration = {model: list(model._default_manager.all()) for model in EDITED_BY_STAFF}
    with scratch_database(":memory:"), override_settings(HINTSITE_PREFERENCES_DIR=None):
        call_command("migrate", interactive=False, verbosity=0)
        for model, rows in configuration.items():
            model._default_manager.all().delete()
            model._default_manager.bulk_create(rows)
        forget_cached_rows()
        yield
