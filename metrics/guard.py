"""The guard, which stops a text that surely annoys while nobody is looking. The server runs it every minute."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from capabilities.models import Hint, Stop
from hintsite.core.models import Rules
from metrics.counting.periods import Period
from metrics.measures.annoying import texts_to_stop
from metrics.measures.report import Report

logger = logging.getLogger(__name__)

FRESH = timedelta(seconds=45)  # With the minute between two looks, that is under two.
_MAX_REASON = 100  # As much as a hint's history holds.


def stop_annoying_texts(now: datetime) -> list[Stop]:
    """Stop what surely annoys, unless the global rules turn that off. Returns the stops that this call made."""
    judged = Report(Period.until(now, days=1), now, max_age=FRESH).judged  # This also keeps the tests on record.
    if Rules.objects.filter(stop_annoying=False).exists():
        return []
    made = []
    for each in (each for each in judged if each.hint.enabled):
        for digest, cause in texts_to_stop(each, {stop.wording for stop in each.hint.stops.all()}).items():
            if stop := _stop(each.hint, digest, cause, now):
                logger.warning("%s: %s", each.slug, stop)
                made.append(stop)
    return made


@transaction.atomic
def _stop(judged: Hint, digest: str, cause: str, now: datetime) -> Stop | None:
    """None if another server was first, or if staff have changed the wordings meanwhile."""
    hint = Hint.objects.select_for_update().filter(pk=judged.pk).first()
    if not hint or hint.texts != judged.texts:
        return None
    details = {"label": hint.texts[digest], "cause": cause, "stopped_at": now}
    stop, is_new = Stop.objects.get_or_create(hint=hint, wording=digest, defaults=details)
    if is_new:
        _add_to_history(hint, str(stop), now)
    return stop if is_new else None


@transaction.atomic
def undo(stop: Stop, user: Any, now: datetime) -> None:
    """Show the text again. The guard then leaves it alone for good."""
    hint = Hint.objects.select_for_update().filter(pk=stop.hint_id).first()
    if hint and Stop.objects.filter(pk=stop.pk, undone_at=None).update(undone_at=now):
        _add_to_history(hint, f"Undid the guard's stop of {stop.label}.", now, user)


def _add_to_history(hint: Hint, reason: str, now: datetime, user: Any = None) -> None:
    vars(hint).update(_change_reason=Truncator(reason).chars(_MAX_REASON), _history_date=now, _history_user=user)
    hint.save()
