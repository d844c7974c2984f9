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
from preferences.proposals.fingerprints import fingerprints_of
from preferences.proposals.preview import Preview
from preferences.reading import Statement
from preferences.saved.conflicts import conflicts_of, twin_of
from preferences.saved.save import updates
from preferences.vocabulary import live_reader

MAX_PROPOSALS = 10
MAX_TIMES_ASKED = 3


class WhyNot(models.TextChoices):
    """Why something that was stated is not proposed."""

    GROUP_CHAT = "group_chat", "this is a group chat"
    SENSITIVE = "sensitive", "the message is sensitive"
    SECRET = "secret", "it looks like a password or a card number"
    LOW_CONFIDENCE = "low_confidence", "its confidence is under the threshold"
    QUIET_PERIOD = "quiet_period", "the user is in the quiet period"
    SAVED = "saved", "it is already saved"
    DECLINED = "declined", "the user declined it"
    IGNORED = "ignored", "the user ignored this question"
    QUESTIONS_OFF = "questions_off", "the user said “stop asking”"
    DAILY_LIMIT = "daily_limit", "the day's questions are used up"
    TOO_MANY_PENDING = "too_many_pending", f"{MAX_PENDING:,} of the user's proposals wait for an answer"


@dataclass(frozen=True)
class Limits:
    """What holds a question back where we do the asking."""

    questions_off: bool
    at_daily_limit: bool


class Proposed(NamedTuple):
    proposals: list[Proposal]
    passed_over: dict[str, WhyNot]  # By value


def statements_in(message: Message) -> list[Statement]:
    if message.is_group or message.starts_quiet_period:
        return []
    statements = live_reader.get().read(message.text, message.recent_messages, now=message.now)
    return [statement for statement in statements if not why_not_in(message, statement)]


def why_not_in(message: Message, statement: Statement) -> WhyNot | None:
    """The causes that need no knowledge of the user."""
    if message.is_group:
        return WhyNot.GROUP_CHAT
    if message.starts_quiet_period or (message.sensitive and not statement.requested):
        return WhyNot.SENSITIVE
    return WhyNot.LOW_CONFIDENCE if statement.confidence < message.rules.min_confidence else None


def propose(memory: Memory, message: Message, statements: list[Statement], limits: Limits | None) -> Proposed:
    """A pending proposal for each statement that is worth asking about. Needs come first."""
    proposals: list[Proposal] = []
    passed_over, room = {}, MAX_PENDING - len(memory.pending)
    for statement in sorted(statements, key=lambda statement: statement.kind != "need"):
        draft = _draft(memory, statement)
        if cause := _why_not(memory, draft, statement) or (limits and _why_not_ask(memory, draft, statement, limits)):
            passed_over[statement.value] = cause
        elif not twin_of(draft, proposals) and len(proposals) < MAX_PROPOSALS:
            if (pending := twin_of(draft, memory.pending)) or room > 0:
                proposals.append(_restated(pending, draft))
                room -= not pending
            else:
                passed_over[statement.value] = WhyNot.TOO_MANY_PENDING
    for proposal in proposals:
        lapses_at = message.now + timedelta(hours=message.rules.proposal_hours)
        proposal.expires_at = min(lapses_at, proposal.ends_at or lapses_at)
        memory.save_later(proposal)
    return Proposed(proposals, passed_over)


def propose_for_buttons(
    memory: Memory, message: Message, statements: list[Statement]
) -> tuple[list[Preview], dict[str, WhyNot]]:
    """The chat server shows them all, and we cannot tell which are then ignored."""
    proposals, passed_over = propose(memory, message, statements, limits=None)
    for proposal in proposals:
        proposal.shown = True
    return [Preview.of(proposal, memory.saved) for proposal in proposals], passed_over


def already_saved(memory: Memory, statements: list[Statement]) -> list[Preference]:
    """The saved preferences that these statements repeat."""
    twins = (twin_of(_content_of(statement), memory.saved) for statement in statements)
    return list(dict.fromkeys(twin for twin in twins if twin))


def restates(statements: list[Statement], known: Sequence[Content]) -> bool:
    """Whether they say something, and nothing but what these say."""
    return bool(statements) and not any(_is_news(_content_of(one), known, requested=False) for one in statements)


def _is_news(new: Content, known: Sequence[Content], *, requested: bool) -> bool:
    """Saying less than what is saved is no correction of it, unless the user asks to have that remembered."""
    if not (twin := twin_of(new, known)):
        return True
    is_now_an_allergy = new.note == "allergy" != twin.note
    has_new_end = bool(new.ends_at and twin.ends_at and abs(new.ends_at - twin.ends_at) > timedelta(days=1))
    has_other_end = has_new_end or (requested and bool(new.ends_at) != bool(twin.ends_at))
    return updates(new, twin) and (twin.kind == Kind.TASTE != new.kind or is_now_an_allergy or has_other_end)


def _why_not(memory: Memory, draft: Proposal, statement: Statement) -> WhyNot | None:
    if memory.is_quiet and not statement.requested:
        return WhyNot.QUIET_PERIOD
    if not _is_news(draft, memory.saved, requested=statement.requested):
        return WhyNot.SAVED
    if not statement.requested and any(one.status == Status.DECLINED for one in _refusals(memory, statement)):
        return WhyNot.DECLINED
    return None


def _why_not_ask(memory: Memory, draft: Proposal, statement: Statement, limits: Limits) -> WhyNot | None:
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
    pause = timedelta(days=memory.rules.ignored_days)
    ignored = [
        (one.asked_at, one.times_asked) for one in _refusals(memory, statement) if one.asked_at and not one.answered_at
    ]
    if pause and sum(max(times, 1) for _, times in ignored) >= MAX_TIMES_ASKED:
        return True
    return bool(pause) and statement.kind != "need" and any(memory.now - at < pause for at, _ in ignored)


def _refusals(memory: Memory, statement: Statement) -> list[Proposal]:
    """Turning down a mere taste says nothing about an allergy to the same thing."""
    fingerprints = fingerprints_of(memory.user, [statement])
    alike = (one for one in memory.refused if one.fingerprint in fingerprints)
    return [one for one in alike if statement.kind in (Kind.TASTE, one.kind) or one.cue == statement.cue]


def _restated(pending: Proposal | None, draft: Proposal) -> Proposal:
    """Said again, it stays one proposal, with the newer cue and context unless the user has edited it."""
    if pending and not pending.edited and draft.kind in (pending.kind, Kind.NEED, Kind.STYLE):
        for name, value in (draft.content() | {"reported_category": draft.reported_category}).items():
            setattr(pending, name, value)
    return pending or draft


def _content_of(statement: Statement) -> Proposal:
    names = ("category", "key", "value", "polarity", "kind", "note", "ends_at", "confidence", "cue")
    return Proposal(qualifier=statement.qualifier or "", **{name: getattr(statement, name) for name in names})


def _draft(memory: Memory, statement: Statement) -> Proposal:
    draft, user = _content_of(statement), memory.user
    draft.user, draft.playground, draft.created_at = user, user.playground, memory.now
    draft.fingerprint = fingerprints_of(user, [statement])[0]
    draft.reported_category = "" if statement.new_category else statement.category
    return draft
