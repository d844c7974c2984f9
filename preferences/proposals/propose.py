"""From a message to proposals. Nothing here saves a preference."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils.crypto import salted_hmac

from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message, note_sensitivity
from hintsite.core.models import ChatUser
from preferences.models import Preference, Proposal, Receipt, Status
from preferences.proposals.preview import Preview
from preferences.reading import Statement, thing
from preferences.saved.conflicts import twin_of
from preferences.vocabulary import live_reader

MAX_PROPOSALS = 10


def statements_in(message: Message) -> list[Statement]:
    if message.is_group or message.sensitive:
        return []
    statements = live_reader.get().read(message.text, message.recent_messages)
    return [statement for statement in statements if statement.confidence >= message.rules.min_confidence]


def detect(message: Message) -> list[Preview]:
    statements = statements_in(message)
    if not statements and not message.sensitive:
        return []
    with locked_user(message.user, dry_run=message.dry_run) as user:
        if receipt := receipt_for(user, message, Receipt.Route.DETECT):
            return previews(user, receipt.proposal_ids)
        note_sensitivity(user, message)
        ids = [proposal.pk for proposal in propose(user, message, statements)]
        Proposal.objects.filter(pk__in=ids).update(shown=True)
        if message.message_id:
            user.receipts.create(
                message_id=message.message_id, route=Receipt.Route.DETECT, proposal_ids=ids, created_at=message.now
            )
        return previews(user, ids)


def receipt_for(user: ChatUser, message: Message, route: Receipt.Route) -> Receipt | None:
    return user.receipts.filter(message_id=message.message_id, route=route).first() if message.message_id else None


def previews(user: ChatUser, proposal_ids: list[int]) -> list[Preview]:
    """Those of the proposals that still have their words, in the order given."""
    if not proposal_ids:
        return []
    found, saved = user.proposals.exclude(value="").in_bulk(proposal_ids), list(user.preferences.all())
    return [Preview.of(found[pk], saved) for pk in proposal_ids if pk in found]


def propose(user: ChatUser, message: Message, statements: list[Statement], *, in_turn: bool = False) -> list[Proposal]:
    """A pending proposal for each statement that is worth asking about. A turn also skips what was ignored."""
    if not statements or user.was_sensitive_within(message.rules.quiet_period, message.now):
        return []
    past = _Past.of(user, message, in_turn=in_turn)
    proposals: list[Proposal] = []
    for statement in statements:
        draft = _draft(user, message, statement)
        is_known = twin_of(draft, past.saved) or twin_of(draft, proposals)
        was_refused = not statement.requested and past.refused.intersection(_fingerprints(user, statement))
        if not is_known and not was_refused and len(proposals) < MAX_PROPOSALS:
            proposals.append(_restated(twin_of(draft, past.pending), draft))
    for proposal in proposals:
        proposal.expires_at = message.now + timedelta(hours=message.rules.proposal_hours)
        proposal.save()
    return proposals


def already_saved(user: ChatUser, message: Message, statements: list[Statement]) -> list[Preference]:
    """The saved preferences that these statements repeat."""
    saved = list(user.preferences.all()) if statements else []
    twins = (twin_of(_draft(user, message, statement), saved) for statement in statements)
    return list(dict.fromkeys(twin for twin in twins if twin))


def _restated(pending: Proposal | None, draft: Proposal) -> Proposal:
    """Said again, it stays one proposal, with the newer cue and context unless the user has edited it."""
    if pending and not pending.edited:
        for name, value in (draft.content() | {"reported_category": draft.reported_category}).items():
            setattr(pending, name, value)
    return pending or draft


@dataclass(frozen=True)
class _Past:
    saved: list[Preference]
    pending: list[Proposal]
    refused: set[str]

    @classmethod
    def of(cls, user: ChatUser, message: Message, *, in_turn: bool) -> "_Past":
        rules, now = message.rules, message.now
        refusals = Q(status=Status.DECLINED, answered_at__gt=now - timedelta(days=rules.declined_days))
        if in_turn:
            refusals |= Q(answered_at=None, asked_at__gt=now - timedelta(days=rules.ignored_days))
        refused = user.proposals.filter(refusals).values_list("fingerprint", flat=True)
        return cls(list(user.preferences.all()), pending_proposals(user, now), set(refused))


def pending_proposals(user: ChatUser, now: datetime) -> list[Proposal]:
    return list(user.proposals.filter(status=Status.PENDING, expires_at__gt=now))


def _draft(user: ChatUser, message: Message, statement: Statement) -> Proposal:
    return Proposal(
        user=user,
        playground=user.playground,
        category=statement.category,
        key=statement.key,
        value=statement.value,
        polarity=statement.polarity,
        qualifier=statement.qualifier or "",
        confidence=statement.confidence,
        cue=statement.cue,
        fingerprint=_fingerprints(user, statement)[0],
        reported_category="" if statement.new_category else statement.category,
        created_at=message.now,
    )


def _fingerprints(user: ChatUser, statement: Statement) -> list[str]:
    """Under the present secret first, then under those it replaced."""
    subject = f"{user.pk}:{statement.polarity}:{thing(statement.value)}"
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    return [salted_hmac("preferences.proposal", subject, secret, algorithm="sha256").hexdigest() for secret in secrets]
