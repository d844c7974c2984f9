"""The user's yes, no or edit."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from hintsite.core.refusals import WrongState
from preferences.memory import Memory
from preferences.models import Content, Kind, Preference, Proposal, Status
from preferences.proposals.fingerprints import fingerprints_of
from preferences.proposals.wipe import wipe_proposals
from preferences.saved import save
from preferences.vocabulary import live_reader


def confirm(memory: Memory, proposal: Proposal, resolution: save.Resolution | None = None) -> Preference:
    """Save a pending proposal as a preference. Confirming again returns the same one."""
    if proposal.status == Status.CONFIRMED and proposal.preference:
        return proposal.preference
    _require_pending(proposal, memory.now)
    proposal.preference = save.save(memory, proposal, resolution)
    proposal.status, proposal.answered_at, proposal.shown = Status.CONFIRMED, memory.now, True
    memory.save_later(proposal)
    return proposal.preference


def decline(memory: Memory, proposal: Proposal) -> None:
    """Mark a pending proposal as declined, and wipe its words."""
    if proposal.status == Status.DECLINED:
        return
    _require_pending(proposal, memory.now)
    proposal.status, proposal.answered_at, proposal.shown = Status.DECLINED, memory.now, True
    memory.save_later(proposal)
    memory.write_later(partial(wipe_proposals, memory.user, Proposal.objects.filter(pk=proposal.pk)))


def withdraw(memory: Memory, proposals: list[Proposal]) -> None:
    """Let these proposals expire now. That needs no yes, since none of them was saved."""
    if pending := [proposal for proposal in proposals if proposal.status == Status.PENDING]:
        for proposal in pending:
            proposal.status = Status.EXPIRED
        rows = Proposal.objects.filter(pk__in=[proposal.pk for proposal in pending])
        memory.write_later(partial(wipe_proposals, memory.user, rows, status=Status.EXPIRED))


def edit(memory: Memory, proposal: Proposal, changes: Mapping[str, Any]) -> None:
    """Change a pending proposal's fields, choosing a new key if its value or category changed."""
    _require_pending(proposal, memory.now)
    before = proposal.content()
    for name, value in changes.items():
        setattr(proposal, name, value)
    if proposal.content() == before:
        return
    if "key" not in changes and (proposal.category, proposal.value) != (before["category"], before["value"]):
        proposal.key = fitting_key(proposal)
    if proposal.kind == Kind.NEED:  # A no to walnuts must not hold back the peanuts that were first proposed.
        proposal.fingerprint = fingerprints_of(memory.user, [proposal])[0]
    proposal.edited = True
    memory.save_later(proposal)


def fitting_key(proposal: Content) -> str:
    """The key that suits an edited proposal or preference.

    Tea that becomes espresso moves to coffee, while a seat that becomes "12C" stays a seat.
    """
    reader = live_reader.get()
    category, key = reader.classify(proposal.english) or ("", "")
    if category == proposal.category:
        return key
    if (proposal.category, proposal.key) in reader.places:
        return proposal.key
    return (reader.classify(proposal.english, proposal.category) or ("", proposal.key))[1]


def _require_pending(proposal: Proposal, now: datetime) -> None:
    if proposal.status == Status.EXPIRED or (proposal.status == Status.PENDING and proposal.expires_at <= now):
        raise WrongState("id", "This proposal has expired.")
    if proposal.status == Status.CONFIRMED and not proposal.preference_id:
        raise WrongState("id", "This proposal was confirmed, and the preference has since been replaced or forgotten.")
    if proposal.status != Status.PENDING:
        raise WrongState("id", f"This proposal was already {proposal.status}.")
