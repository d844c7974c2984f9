"""From a message to proposals. Nothing here saves a preference."""

from datetime import timedelta

from django.conf import settings
from django.utils.crypto import salted_hmac

from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from preferences.memory import Memory
from preferences.models import Preference, Proposal
from preferences.proposals.preview import Preview
from preferences.reading import Statement, thing
from preferences.saved.conflicts import twin_of
from preferences.vocabulary import live_reader

MAX_PROPOSALS = 10


def statements_in(message: Message) -> list[Statement]:
    if message.is_group or message.sensitive:
        return []
    statements = live_reader.get().read(message.text, message.recent_messages, now=message.now)
    return [statement for statement in statements if statement.confidence >= message.rules.min_confidence]


def propose(memory: Memory, message: Message, statements: list[Statement], *, refused: set[str]) -> list[Proposal]:
    """A pending proposal for each statement that is worth asking about. `refused` holds fingerprints."""
    proposals: list[Proposal] = []
    for statement in [] if memory.is_quiet else statements:
        draft = _draft(memory.user, message, statement)
        is_known = twin_of(draft, memory.saved) or twin_of(draft, proposals)
        was_refused = not statement.requested and refused.intersection(_fingerprints(memory.user, statement))
        if not is_known and not was_refused and len(proposals) < MAX_PROPOSALS:
            proposals.append(_restated(twin_of(draft, memory.pending), draft))
    for proposal in proposals:
        proposal.expires_at = message.now + timedelta(hours=message.rules.proposal_hours)
        memory.write_later(proposal.save)
    return proposals


def propose_for_buttons(memory: Memory, message: Message, statements: list[Statement]) -> list[Preview]:
    """The chat server shows them all, and we cannot tell which are then ignored."""
    proposals = propose(memory, message, statements, refused=memory.declined)
    for proposal in proposals:
        proposal.shown = True
    return [Preview.of(proposal, memory.saved) for proposal in proposals]


def already_saved(memory: Memory, message: Message, statements: list[Statement]) -> list[Preference]:
    """The saved preferences that these statements repeat."""
    twins = (twin_of(_draft(memory.user, message, statement), memory.saved) for statement in statements)
    return list(dict.fromkeys(twin for twin in twins if twin))


def _restated(pending: Proposal | None, draft: Proposal) -> Proposal:
    """Said again, it stays one proposal, with the newer cue and context unless the user has edited it."""
    if pending and not pending.edited:
        for name, value in (draft.content() | {"reported_category": draft.reported_category}).items():
            setattr(pending, name, value)
    return pending or draft


def _draft(user: ChatUser, message: Message, statement: Statement) -> Proposal:
    return Proposal(
        user=user,
        playground=user.playground,
        category=statement.category,
        key=statement.key,
        value=statement.value,
        polarity=statement.polarity,
        qualifier=statement.qualifier or "",
        kind=statement.kind,
        note=statement.note,
        ends_at=statement.ends_at,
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
