"""Removing a user's words from proposals, and from the bubbles that were kept for retries."""

from datetime import datetime

from django.db import transaction

from hintsite.core.models import ChatUser, Receipt
from preferences.models import Proposal, Status
from preferences.models.proposal import ProposalQuerySet


def wipe_proposals(user: ChatUser, proposals: ProposalQuerySet, **changes: object) -> int:
    """The caller holds the user's lock."""
    Receipt.wipe_quotes(user.key, proposals.values_list("uuid", flat=True))
    return proposals.wipe(**changes)


def wipe_expired(now: datetime) -> int:
    """Wipe the proposals that nobody answered in time. Returns how many."""
    expired = Proposal.objects.filter(status=Status.PENDING, expires_at__lte=now).order_by()
    wiped = 0
    for user_id in set(expired.values_list("user", flat=True)):
        with transaction.atomic():
            # A user who is being served right now waits for the next sweep.
            if user := ChatUser.objects.select_for_update(skip_locked=True).filter(pk=user_id).first():
                wiped += wipe_proposals(user, expired.filter(user=user), status=Status.EXPIRED)
    return wiped
