"""Deleting what has outlived its use."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from capabilities.models import HintEvent
from hintsite.core.db.long_jobs import PAUSE_SECONDS
from hintsite.core.models import ChatUser, Receipt
from hintsite.core.models.users import MAX_DISTRESS_TURN
from hintsite.core.policy import live_policy
from preferences.models import MemoryLink, Preference, Proposal, Question, Status
from preferences.proposals.wipe import wipe_expired
from preferences.saved.save import forget_ended

RECEIPT_LIFETIME = timedelta(days=30)
STRAY_ANSWER_LIFETIME = timedelta(days=1)
BATCH = 5000


def prune(now: datetime) -> dict[str, int]:
    """Sweep, and delete old events and proposals. Returns how many of each.

    Cooldowns, counts, mutes, opt-outs and running declines stay, so pruning brings back no hint or question.
    """
    oldest_kept = now - timedelta(days=settings.HINTSITE_RETENTION_DAYS)
    return {
        "Hint events deleted": _delete_in_batches(HintEvent.objects.filter(at__lt=oldest_kept)),
        **sweep(now),
        "Old proposals deleted": _delete_in_batches(_spent_proposals(now).filter(created_at__lt=oldest_kept)),
    }


def sweep(now: datetime) -> dict[str, int]:
    """Delete or wipe old receipts, questions and links, times of distress, expired proposals and ended preferences.

    Returns how many of each. The server does this every minute, whether or not anyone runs `prune`.
    """
    rules, strays = live_policy.get().rules, Receipt.objects.filter(route=Receipt.Route.STRAY)
    question_lifetime = RECEIPT_LIFETIME + timedelta(minutes=rules.answer_minutes)
    return {
        "Retry receipts deleted": _delete_in_batches(Receipt.objects.filter(created_at__lt=now - RECEIPT_LIFETIME)),
        "Old questions deleted": _delete_in_batches(Question.objects.filter(asked_at__lt=now - question_lifetime)),
        "Expired links deleted": _delete_in_batches(MemoryLink.objects.filter(expires_at__lte=now)),
        "Times of distress wiped": _wipe_times("sensitive_at", until=now - rules.quiet_period)
        + _wipe_times("distress_at", until=now - MAX_DISTRESS_TURN),
        "Expired proposals wiped": wipe_expired(now),
        "Ended preferences deleted": _forget_ended(now),
        "Stray answers deleted": _delete_in_batches(strays.filter(created_at__lt=now - STRAY_ANSWER_LIFETIME)),
    }


def _wipe_times(field: str, *, until: datetime) -> int:
    """Forget when users were in distress, once that no longer silences anything."""
    ended = ChatUser.objects.filter(**{f"{field}__lte": until})
    wiped = 0
    while ended.exists():
        with transaction.atomic():
            # A user who is being served right now waits for the next sweep.
            if not (batch := list(ended.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])):
                break
            wiped += ChatUser.objects.filter(pk__in=batch).update(**{field: None})
    return wiped


def _forget_ended(now: datetime) -> int:
    """Delete every user's preferences that are past their end date. Returns how many."""
    forgotten = 0
    for user_id in set(Preference.objects.ended(now).order_by().values_list("user", flat=True)):
        with transaction.atomic():
            # A user who is being served right now waits for the next sweep.
            if user := ChatUser.objects.select_for_update(skip_locked=True).filter(pk=user_id).first():
                forgotten += forget_ended(user, now)
    return forgotten


def _spent_proposals(now: datetime) -> QuerySet[Proposal]:
    """Proposals that no longer hold back a question, and that only the metrics still read."""
    rules = live_policy.get().rules
    return (
        Proposal.objects.exclude(status=Status.PENDING)
        .exclude(status=Status.DECLINED, answered_at__gt=now - timedelta(days=rules.declined_days))
        .exclude(answered_at=None, asked_at__gt=now - timedelta(days=rules.ignored_days))
    )


def _delete_in_batches(rows: QuerySet[Any]) -> int:
    """Delete in batches, so that live requests never wait long for SQLite's one write lock."""
    deleted = 0
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        deleted += rows.model.objects.filter(pk__in=batch).delete()[0]
        if len(batch) == BATCH:
            time.sleep(PAUSE_SECONDS)
    return deleted
