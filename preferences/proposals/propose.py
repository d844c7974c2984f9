"""From a message to proposals. Nothing here saves a preference."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db import models

from hintsite.core.message import Message
from preferences.limits import MAX_PENDING
from preferences.memory import Memory
from preferences.models import Content, Kind, Preference, Proposal, Status
from preferences.models.content import IMPORTED
from preferences.proposals import inferring
from preferences.proposals.fingerprints import fingerprints_of
from preferences.reading import Statement, holds_secret
from preferences.saved.conflicts import conflicts_of, twin_of, updates, weakens
from preferences.vocabulary import live_reader

MAX_PROPOSALS = 10  # From one message.
MAX_PROPOSED_NEEDS = 30
MAX_TIMES_ASKED = 3


class WhyNot(models.TextChoices):
    """Why something that was stated is not proposed."""

    GROUP_CHAT = "group_chat", "this is a group chat"
    PRIVATE = "private", "this is a private chat"
    SENSITIVE = "sensitive", "the message is sensitive"
    SECRET = "secret", "it looks like a password or a card number"
    LOW_CONFIDENCE = "low_confidence", "its confidence is under the threshold"
    QUIET_PERIOD = "quiet_period", "the user is in the quiet period"
    SAVED = "saved", "it is already saved"
    DECLINED = "declined", "the user declined it"
    IGNORED = "ignored", "the user ignored this question"
    QUESTIONS_OFF = "questions_off", "the user said “stop asking”"
    DAILY_LIMIT = "daily_limit", "the day's questions are used up"
    TOO_MANY_AT_ONCE = "too_many_at_once", "the message states more than can be asked about"
    TOO_MANY_PENDING = "too_many_pending", f"{MAX_PENDING:,} of the user's proposals wait for an answer"


@dataclass(frozen=True)
class Limits:
    """The limits on questions that apply when Hintsite, and not the chat, does the asking."""

    questions_off: bool
    at_daily_limit: bool


class Proposed(NamedTuple):
    """The proposals that were made, and why each other statement got none."""

    proposals: list[Proposal]
    passed_over: dict[str, WhyNot]  # By value


class Stated(NamedTuple):
    """What a message states, sorted by whether it may be asked about."""

    statements: list[Statement]
    held_needs: list[Statement]  # Stated in distress. They are asked about at the next calm turn.
    passed_over: dict[str, WhyNot]  # By value


def stated_in(message: Message) -> Stated:
    """Read the message's statements, and set apart those that the message itself rules out."""
    stated = Stated([], [], {})
    if message.is_group:
        return stated._replace(passed_over={"": WhyNot.GROUP_CHAT})
    for statement in statements_in(message):
        if not (cause := why_not_in(message, statement)):
            stated.statements.append(statement)
            continue
        stated.passed_over[statement.value] = cause
        if cause == WhyNot.SENSITIVE and statement.kind == "need":
            stated.held_needs.append(statement)
    if not stated.statements and holds_secret(message.text.written):
        stated.passed_over[""] = WhyNot.SECRET
    return stated


def statements_in(message: Message) -> list[Statement]:
    """What the reader finds, if it is to look. An end that passed while the message waited leaves nothing to keep."""
    if not message.detect:
        return []
    reader, now = live_reader.get(), message.local_time
    found = reader.read(message.text, message.recent_messages, now=now, language=message.language)
    return [one for one in found if not one.ends_at or one.ends_at > message.now]


def why_not_in(message: Message, statement: Statement) -> WhyNot | None:
    """Why the message itself rules out asking about a statement: a group, low confidence or distress. Else None."""
    if message.is_group:
        return WhyNot.GROUP_CHAT
    if statement.confidence < message.rules.min_confidence:
        return WhyNot.LOW_CONFIDENCE
    is_ruled_out = message.starts_quiet_period or (message.sensitive and not statement.requested)
    return WhyNot.SENSITIVE if is_ruled_out else None


def propose(memory: Memory, message: Message, statements: list[Statement], limits: Limits | None) -> Proposed:
    """Make a pending proposal for each statement that is worth asking about, needs first."""
    proposals: list[Proposal] = []
    passed_over, room = {}, MAX_PENDING - len(memory.pending)
    for statement in sorted(statements, key=lambda statement: statement.kind != "need"):
        draft = _draft(memory, statement)
        if cause := _why_not_propose(memory, draft, statement) or (
            limits and _why_not_ask(memory, draft, statement, limits)
        ):
            passed_over[statement.value] = cause
        elif not twin_of(draft, proposals):
            if len(proposals) >= (MAX_PROPOSED_NEEDS if draft.kind == Kind.NEED else MAX_PROPOSALS):
                passed_over[statement.value] = WhyNot.TOO_MANY_AT_ONCE
            elif (pending := twin_of(draft, memory.pending)) or room > 0:
                proposals.append(_restated(pending, draft))
                room -= not pending
            else:
                passed_over[statement.value] = WhyNot.TOO_MANY_PENDING
    expiry = message.now + timedelta(hours=message.rules.proposal_hours)
    for proposal in proposals:
        proposal.expire_at(max(expiry, proposal.expires_at or expiry))
        memory.save_later(proposal)
    return Proposed(proposals, passed_over)


def already_saved(memory: Memory, statements: list[Statement]) -> list[Preference]:
    """The saved preferences that these statements repeat."""
    twins = (twin_of(_content_of(statement), memory.saved) for statement in statements)
    return list(dict.fromkeys(twin for twin in twins if twin))


def restates(statements: list[Statement], known: Sequence[Content]) -> bool:
    """Whether there are statements, and none of them adds to what is known."""
    return bool(statements) and not any(is_news(_content_of(one), known, requested=False) for one in statements)


def is_news(new: Content, known: Sequence[Content], *, requested: bool) -> bool:
    """Whether a preference adds to what is known.

    Saying less about a thing adds nothing, unless the user asks to save that.
    """
    if not (twin := twin_of(new, known)):
        return True
    is_now_an_allergy = new.is_allergy and not twin.is_allergy
    has_new_end = bool(new.ends_at and twin.ends_at and abs(new.ends_at - twin.ends_at) > timedelta(days=1))
    now_lasts = new.kind == Kind.NEED and bool(twin.ends_at) and not new.ends_at
    has_other_end = has_new_end or now_lasts or (requested and bool(new.ends_at) != bool(twin.ends_at))
    return updates(new, twin) and (twin.kind == Kind.TASTE != new.kind or is_now_an_allergy or has_other_end)


def _why_not_propose(memory: Memory, draft: Proposal, statement: Statement) -> WhyNot | None:
    """Why a statement gets no proposal: the quiet period, or it is saved or was declined. Else None."""
    if memory.is_quiet and not (statement.requested or statement.kind == "need"):
        return WhyNot.QUIET_PERIOD
    if not is_news(draft, memory.saved, requested=statement.requested):
        return WhyNot.SAVED
    if not statement.requested and was_declined(memory, statement):
        return WhyNot.DECLINED
    return None


def was_declined(memory: Memory, statement: Statement | Proposal) -> bool:
    """Whether the user has lately said no to the same thing."""
    return any(one.status == Status.DECLINED for one in _refusals(memory, statement))


def _why_not_ask(memory: Memory, draft: Proposal, statement: Statement, limits: Limits) -> WhyNot | None:
    """Why a statement gets no question: it was ignored before, or questions are off or used up. Else None."""
    if statement.requested:
        return None
    if _was_ignored(memory, statement):
        return WhyNot.IGNORED
    if limits.questions_off:
        return WhyNot.QUESTIONS_OFF
    # A need, a style or a correction matters more than being spared a question.
    if limits.at_daily_limit and draft.kind == Kind.TASTE and not conflicts_of(draft, memory.saved):
        return WhyNot.DAILY_LIMIT
    return None


def _was_ignored(memory: Memory, statement: Statement) -> bool:
    """Whether the user left this same question unanswered lately, or too often."""
    pause = timedelta(days=memory.rules.ignored_days)
    ignored = [
        (one.asked_at, one.times_asked) for one in _refusals(memory, statement) if one.asked_at and not one.answered_at
    ]
    if pause and sum(max(times, 1) for _, times in ignored) >= MAX_TIMES_ASKED:
        return True
    return bool(pause) and statement.kind != "need" and any(memory.now - at < pause for at, _ in ignored)


def _refusals(memory: Memory, statement: Statement | Proposal) -> list[Proposal]:
    """The earlier proposals of the same thing that the user declined or ignored.

    Turning down a mere taste says nothing about an allergy to the same thing.
    """
    fingerprints = fingerprints_of(memory.user, [statement])
    alike = (one for one in memory.refused if one.fingerprint in fingerprints)
    return [one for one in alike if statement.kind in (Kind.TASTE, one.kind)]


def _restated(pending: Proposal | None, draft: Proposal) -> Proposal:
    """The pending proposal for the same thing if there is one, or else the draft.

    The pending one takes the draft's content, unless that says less. One that the user edited only grows into a need.
    """
    if not pending:
        return draft
    # In chat, an earlier end is the user's own correction. No such thing is assumed of an allergy, or of a file's line.
    is_guarded = pending.is_allergy or draft.cue == IMPORTED
    says_less = draft.kind == Kind.TASTE != pending.kind or (is_guarded and weakens(draft, pending))
    # What the chat's LLM would replace is not what the user asks to, by stating the same thing.
    replaces = draft.replaces or ([] if pending.cue == inferring.CUE != draft.cue else pending.replaces)
    if not (pending.edited or says_less):
        for name, value in (draft.content() | {"reported_category": draft.reported_category}).items():
            setattr(pending, name, value)
    elif draft.kind == Kind.NEED and not says_less and (draft.kind, draft.note) != (pending.kind, pending.note):
        pending.kind, pending.note, pending.ends_at = draft.kind, draft.note, draft.ends_at
    if pending.kind == Kind.NEED:
        pending.fingerprint = fingerprints_of(draft.user, [pending])[0]
    pending.replaces = replaces
    return pending


def _content_of(statement: Statement) -> Proposal:
    """A statement as an unsaved proposal with no user, for comparing with preferences."""
    names = ("category", "key", "value", "polarity", "kind", "note", "ends_at", "confidence", "cue", "language")
    return Proposal(qualifier=statement.qualifier or "", **{name: getattr(statement, name) for name in names})


def _draft(memory: Memory, statement: Statement) -> Proposal:
    """A statement as an unsaved proposal for this user."""
    draft, user = _content_of(statement), memory.user
    draft.user, draft.playground, draft.created_at = user, user.playground, memory.now
    draft.fingerprint = fingerprints_of(user, [statement])[0]
    draft.replaces = list(statement.replaces)
    draft.reported_category = "" if statement.new_category else statement.category
    return draft
