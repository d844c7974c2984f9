"""Playing a chat log on its own clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from capabilities.api import report_from
from capabilities.checking import check_for_hint
from hintsite.core.api.message_input import message_from
from hintsite.core.refusals import Refusal, WrongState
from hintsite.files import FileError
from hintsite.turns.simulation.chat_log import Entry
from hintsite.turns.taking import take_report, take_turn
from metrics.counting import real_events

CLOCK_SLACK = timedelta(minutes=5)


@transaction.atomic
def play(entries: Iterable[Entry], *, hints_only: bool = False) -> None:
    """All or nothing."""
    answer = check_for_hint if hints_only else take_turn
    for entry in entries:
        try:
            if entry.is_event:
                take_report(entry.values["user_id"], report_from(entry.values, at=entry.at))
            else:
                answer(message_from(entry.values, now=entry.at))
        except Refusal as refusal:
            raise FileError(str(refusal), entry.line) from None


def check_recordable(entries: list[Entry], now: datetime) -> None:
    """The engine assumes that time runs forward, so a log can only come before all live traffic."""
    if real_events().exists():
        raise WrongState("--record", "This database already has hint events. Leave it out to get a report alone.")
    if (last := entries[-1]).at > now + CLOCK_SLACK:
        raise FileError(
            f"at: {timezone.localtime(last.at):%Y-%m-%d %H:%M} is in the future, so it cannot be recorded", last.line
        )
