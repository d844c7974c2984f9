"""Giving everything that is held about one user to another, as when a guest signs in."""

from contextlib import ExitStack
from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from capabilities.models import Cooldown
from hintsite.core.db import outage, traces
from hintsite.core.db.locking import locked_user
from hintsite.core.db.long_jobs import large_write
from hintsite.core.models import ChatUser, MergedId, Receipt, UserKey
from hintsite.core.policy import live_policy
from hintsite.privacy.erasure import hashed
from preferences.document import mirror
from preferences.document.joining import Clash, join_preferences
from preferences.models import Conversation, Stage
from preferences.proposals.needless import drop_needless_proposals

MAX_FORMER_IDS = 20


def merge_users(guest_key: UserKey, key: UserKey) -> list[Clash] | None:
    """Move everything in one transaction, and return the preferences that clashed. None if the guest is unknown."""
    with outage.guard():
        if not ChatUser.find(guest_key):
            Receipt.of(guest_key).delete()
            return None
    with ExitStack() as stack:
        # Always in the same order, so that two merges cannot wait for each other.
        locked = {one: stack.enter_context(locked_user(one)) for one in sorted([guest_key, key])}
        stack.enter_context(large_write())
        guest, user = locked[guest_key], locked[key]
        _join_flags(guest, user)
        _join_cooldowns(guest, user)
        _move_events(guest, user)
        clashes = join_preferences(guest, user, timezone.now())
        _join_dialogues(guest, user)
        guest.merged_ids.update(user=user)
        MergedId.objects.create(user=user, **hashed(guest.external_id))
        Receipt.of(guest_key).delete()  # A retry of the guest's message is a new user's first.
        guest.delete()
        transaction.on_commit(traces.empty_log, robust=True)
    mirror.remove(guest_key.external_id)
    return clashes


def _latest(name: str, *rows: Any) -> Any:
    return max(filter(None, (getattr(row, name) for row in rows)), default=None)


def _join_flags(guest: ChatUser, user: ChatUser) -> None:
    user.opted_out |= guest.opted_out
    user.sensitive_at, user.distress_at = _latest("sensitive_at", guest, user), _latest("distress_at", guest, user)
    own = [guest.pk] if guest.proposals.exclude(fingerprint="").exists() else []
    user.former_ids = [*(user.former_ids or []), *(guest.former_ids or []), *own][-MAX_FORMER_IDS:] or None
    user.save()


def _join_cooldowns(guest: ChatUser, user: ChatUser) -> None:
    """Of two cooldowns for one hint, the later times hold and the counts add up."""
    own = {cooldown.capability: cooldown for cooldown in user.cooldowns.all()}
    for theirs in guest.cooldowns.all():
        cooldown = own.get(theirs.capability) or Cooldown(user=user, capability=theirs.capability)
        for name in ("last_shown_at", "used_at", "dismissed_at", "complained_at"):
            setattr(cooldown, name, _latest(name, cooldown, theirs))
        cooldown.times_shown += theirs.times_shown
        cooldown.times_held_out += theirs.times_held_out
        cooldown.recent_showings = sorted(cooldown.recent_showings + theirs.recent_showings)
        cooldown.exposed |= theirs.exposed
        cooldown.variant = cooldown.variant or theirs.variant
        cooldown.save()


def _move_events(guest: ChatUser, user: ChatUser) -> None:
    """Events move, so that a later use counts for the hint that the guest saw.

    Where both met the same hint, the metrics would lose a user and gain a repeat. So the events of whoever met
    it earlier go to a random id.
    """
    own, theirs = (
        dict(one.hint_events.exclude(cooldown_days=None).order_by().values_list("capability").annotate(Max("at")))
        for one in (user, guest)
    )
    newer = [slug for slug in own.keys() & theirs.keys() if theirs[slug] > own[slug]]
    older = user.hint_events.filter(capability__in=newer), guest.hint_events.filter(capability__in=own.keys() - newer)
    if any(events.exists() for events in older):
        stranger = ChatUser.objects.create(external_id=f"merged-{uuid4()}")
        for events in older:
            events.update(user=stranger, message_id="", event_id="")
    guest.hint_events.filter(event_id__in=user.hint_events.values("event_id")).update(event_id="")
    guest.hint_events.update(user=user)


def _join_dialogues(guest: ChatUser, user: ChatUser) -> None:
    """Proposals move, and so does the question in each thread where the user has none to answer."""
    guest.proposals.update(user=user)
    too_old = timezone.now() - timedelta(minutes=live_policy.get().rules.answer_minutes)
    is_over = Q(stage=Stage.IDLE) | Q(delivered_at__isnull=False, dropped=False, asked_at__lt=too_old)
    user.questions.filter(is_over, conversation_id__in=guest.questions.values("conversation_id")).delete()
    guest.questions.exclude(conversation_id__in=user.questions.values("conversation_id")).update(user=user)
    if theirs := Conversation.objects.filter(user=guest).first():
        conversation, _ = Conversation.objects.get_or_create(user=user)
        conversation.questions_off |= theirs.questions_off
        conversation.recent_starts = sorted(conversation.recent_starts + theirs.recent_starts)
        waiting = (conversation.waiting_need_ids or []) + (theirs.waiting_need_ids or [])
        conversation.waiting_need_ids, conversation.language = waiting or None, theirs.language or conversation.language
        conversation.save()
    drop_needless_proposals(user, timezone.now())
