"""Deleting what has outlived its use."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from capabilities.models import HintEvent
from hintsite.core.models import ChatUser, Receipt
from hintsite.core.policy import live_policy
from preferences.models import Preference, Proposal, Status
from preferences.proposals.wipe import wipe_expired
from preferences.saved.save import forget_ended

RECEIPT_LIFETIME = timedelta(days=30)
STRAY_ANSWER_LIFETIME = timedelta(days=1)
BATCH = 2000


def prune(now: datetime) -> dict[str, int]:
    """Cooldowns, counts, mutes, opt-outs and running declines stay, so pruning brings back no hint or question."""
    oldest_kept = now - timedelta(days=settings.HINTSITE_RETENTION_DAYS)
    return {
        "Hint events deleted": _delete(HintEvent.objects.filter(at__lt=oldest_kept)),
        "Retry receipts deleted": _delete(Receipt.objects.filter(created_at__lt=now - RECEIPT_LIFETIME)),
        **sweep(now),
        "Old proposals deleted": _delete(_spent_proposals(now).filter(created_at__lt=oldest_kept)),
    }


def sweep(now: datetime) -> dict[str, int]:
    strays = Receipt.objects.filter(route=Receipt.Route.STRAY)
    return {
        "Expired proposals wiped": wipe_expired(now),
        "Ended preferences deleted": _forget_ended(now),
        "Stray answers deleted": _delete(strays.filter(created_at__lt=now - STRAY_ANSWER_LIFETIME)),
    }


def _forget_ended(now: datetime) -> int:
    forgotten = 0
    for user_id in set(Preference.objects.ended(now).order_by().values_list("user", flat=True)):
        with transaction.atomic():
            # A user who is being served right now waits for the next sweep.
            if user := ChatUser.objects.select_for_update(skip_locked=True).filter(pk=user_id).first():
                forgotten += forget_ended(user, now)
    return forgotten


def _spent_proposals(now: datetime) -> QuerySet[Proposal]:
    """Those that only the metrics still read."""
    rules = live_policy.get().rules
    return (
        Proposal.objects.exclude(status=Status.PENDING)
        .exclude(status=Status.DECLINED, answered_at__gt=now - timedelta(days=rules.declined_days))
        .exclude(answered_at=None, asked_at__gt=now - timedelta(days=rules.ignored_days))
    )


def _delete(rows: QuerySet[Any]) -> int:
    """In batches, so that live requests never wait long for SQLite's one write lock."""
    deleted = 0
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        deleted += rows.model.objects.filter(pk__in=batch).delete()[0]
    return deleted
