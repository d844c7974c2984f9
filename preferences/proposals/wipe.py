"""Removing a user's words from proposals, and from the bubbles that were kept for retries."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db import transaction

from hintsite.core.db import fast_rows
from hintsite.core.models import ChatUser, Receipt
from preferences.models import Proposal, Status
from preferences.models.proposal import WIPED, ProposalQuerySet


def wipe_proposals(user: ChatUser, proposals: ProposalQuerySet, also: Iterable[UUID] = (), **changes: object) -> int:
    """Blank the user's words in these proposals and in the receipts that quote them. Returns how many proposals.

    `also` names preferences whose quotes go too. The caller holds the user's lock.
    """
    quoting, found = fast_rows.select_all(Receipt.of(user.key).exclude(quotes=[])), fast_rows.select_all(proposals)
    uuids = [proposal.uuid for proposal in found]
    gone = set(map(str, [*uuids, *also]))
    # Only the receipts that quote these, so that a retry of any other message still gets its bubbles.
    if stale := [receipt.pk for receipt in quoting if gone.intersection(receipt.quotes)]:
        fast_rows.update(Receipt.objects.filter(pk__in=stale), bubbles=[], asks=False, quotes=[])
    fast_rows.update(proposals, **WIPED, **changes)
    return len(uuids)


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
