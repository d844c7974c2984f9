"""The user's yes, no or edit. Callers hold the user's lock."""

from collections.abc import Mapping
from datetime import datetime

from hintsite.core.refusals import WrongState
from preferences.models import Preference, Proposal, Status
from preferences.proposals.wipe import wipe_proposals
from preferences.saved import save
from preferences.vocabulary import live_reader


def confirm(proposal: Proposal, now: datetime, resolution: save.Resolution | None = None) -> Preference:
    if proposal.status == Status.CONFIRMED and proposal.preference:
        return proposal.preference
    _require_pending(proposal, now)
    proposal.preference = save.save(proposal.user, proposal, now, resolution)
    proposal.status, proposal.answered_at, proposal.shown = Status.CONFIRMED, now, True
    proposal.save()
    return proposal.preference


def decline(proposal: Proposal, now: datetime) -> None:
    if proposal.status == Status.DECLINED:
        return
    _require_pending(proposal, now)
    declined = Proposal.objects.filter(pk=proposal.pk)
    wipe_proposals(proposal.user, declined, status=Status.DECLINED, answered_at=now, shown=True)


def edit(proposal: Proposal, changes: Mapping[str, str], now: datetime) -> None:
    _require_pending(proposal, now)
    before = proposal.content()
    for name, value in changes.items():
        setattr(proposal, name, value)
    if proposal.content() == before:
        return
    if "key" not in changes and (proposal.category, proposal.value) != (before["category"], before["value"]):
        proposal.key = _fitting_key(proposal)
    proposal.edited = True
    proposal.save()


def _fitting_key(proposal: Proposal) -> str:
    """Tea that becomes espresso moves to coffee, while a seat that becomes "12C" stays a seat."""
    reader = live_reader.get()
    category, key = reader.classify(proposal.value) or ("", "")
    if category == proposal.category:
        return key
    if (proposal.category, proposal.key) in reader.places:
        return proposal.key
    return (reader.classify(proposal.value, proposal.category) or ("", proposal.key))[1]


def _require_pending(proposal: Proposal, now: datetime) -> None:
    if proposal.status == Status.EXPIRED or (proposal.status == Status.PENDING and proposal.expires_at <= now):
        raise WrongState("id", "This proposal has expired.")
    if proposal.status == Status.CONFIRMED and not proposal.preference_id:
        raise WrongState("id", "This proposal was confirmed, and the preference has since been replaced or forgotten.")
    if proposal.status != Status.PENDING:
        raise WrongState("id", f"This proposal was already {proposal.status}.")
