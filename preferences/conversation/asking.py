"""What is asked, and when: one question at a time, with the other proposals queued behind it."""

from dataclasses import replace
from datetime import timedelta

from django.utils.crypto import salted_hmac

from hintsite.core.db import batch
from hintsite.core.message import Message
from preferences.conversation import replies
from preferences.conversation.question import Question
from preferences.conversation.replies import Reply
from preferences.memory import Memory
from preferences.models import Conversation, Kind, Preference, Proposal, Stage, Status
from preferences.proposals.preview import Preview
from preferences.proposals.propose import Limits, WhyNot, propose
from preferences.reading import Statement
from preferences.voice import live_voice


class Asker:
    def __init__(self, message: Message, conversation: Conversation, question: Question, memory: Memory) -> None:
        self.message, self.conversation, self.question, self.memory = message, conversation, question, memory
        self.voice = live_voice.get()
        self.passed_over: dict[str, WhyNot] = {}
        pending = {proposal.pk: proposal for proposal in memory.pending}
        self.queue = [pending[pk] for pk in conversation.proposal_ids if pk in pending]
        # None where no proposal is in question, or a button has answered it.
        self.current = None
        if question.stage in (Stage.CONFIRMING, Stage.EDITING) and conversation.proposal_ids[0] in pending:
            self.current = self.queue[0]
        # A route can change a proposal or a preference while the question about it is open.
        self.is_as_shown = question.stage == Stage.EDITING or self.showed(self.current, self.listed)

    @property
    def listed(self) -> list[Preference]:
        """What the open question showed as conflicting, or to be forgotten."""
        shown = set(self.conversation.preference_ids)
        return [preference for preference in self.memory.saved if preference.pk in shown]

    def previews(self) -> list[Preview]:
        return [Preview.of(one, self.memory.saved) for one in self.queue if one.status == Status.PENDING]

    def propose(self, statements: list[Statement], *, is_start: bool = True) -> list[Proposal]:
        at_limit = is_start and 0 < self.message.rules.daily_questions <= len(self._starts_today())
        limits = Limits(questions_off=self.conversation.questions_off, at_daily_limit=at_limit)
        proposals, passed_over = propose(self.memory, self.message, statements, limits)
        self.passed_over |= passed_over
        if is_start and proposals and not any(statement.requested for statement in statements):
            self._count_start(proposals)
        return proposals

    def put_first(self, proposals: list[Proposal]) -> None:
        """An unanswered taste gives way for good. A need, a style and whatever was never seen wait their turn."""
        all_wait = self.question.is_answered or self.question.was_dropped
        waiting = [one for one in self.queue if self.question.is_open and (all_wait or one.kind != Kind.TASTE)]
        self.queue = proposals + [one for one in waiting if not any(one is new for new in proposals)]

    def ask(self, *, handled: bool = False) -> Reply | None:
        """About the first proposal that is still pending, if there is one."""
        if not (previews := self.previews()):
            return None
        proposal, conflicts = previews[0].proposal, previews[0].conflicts
        is_current = proposal is self.current
        is_unchanged = is_current and self.showed(proposal, conflicts)
        if is_unchanged and self.question.stage == Stage.CONFIRMING:
            self.question.show_again()
        else:
            self.question.open(Stage.CONFIRMING)
        if not (is_current and proposal.asked_at):
            proposal.times_asked += 1
            proposal.asked_at = self.message.now
        proposal.shown = True
        self.memory.save_later(proposal)
        self._note(proposal, conflicts)
        quotes: list[Preference | Proposal] = [proposal, *conflicts]
        return Reply([previews[0].bubble], previews, handled, asks=True, quotes=quotes, options=previews[0].options)

    def ask_to_forget(self, doomed: list[Preference], *, handled: bool) -> Reply:
        if self.question.stage == Stage.FORGETTING and self.showed(None, doomed):
            self.question.show_again()
        else:
            self.question.open(Stage.FORGETTING)
        self._note(None, doomed)
        return replace(replies.forget_question(self.voice, doomed), handled=handled)

    def ask_for_change(self, line: str, **values: str) -> Reply:
        self.question.open(Stage.EDITING)
        return Reply([self.voice.say(line, **values)], self.previews(), handled=True, asks=True)

    def ask_again(self, *, handled: bool) -> Reply | None:
        """The open question, unless it has been settled some other way."""
        if self.question.stage == Stage.FORGETTING:
            return self.ask_to_forget(self.listed, handled=handled) if self.listed else None
        if self.current and self.question.was_dropped:
            self._count_start([self.current])
        return self.ask(handled=handled) if self.current else None

    def showed(self, proposal: Proposal | None, listed: list[Preference]) -> bool:
        """Whether the open question showed just these, as they are now. One from an earlier version has no digest."""
        if [preference.pk for preference in listed] != self.conversation.preference_ids:
            return False
        return self.conversation.digest in ("", _digest(proposal, listed))

    def _note(self, proposal: Proposal | None, listed: list[Preference]) -> None:
        self.conversation.digest = _digest(proposal, listed)

        def note_ids() -> None:
            if any(one.pk is None for one in (*self.queue, *listed)):
                batch.send()  # A new row has no id until it is written.
            self.conversation.proposal_ids = [one.pk for one in self.queue if one.status == Status.PENDING]
            self.conversation.preference_ids = [preference.pk for preference in listed]

        self.memory.write_later(note_ids)

    def _starts_today(self) -> list[float]:
        day_ago = (self.message.now - timedelta(days=1)).timestamp()
        return [start for start in self.conversation.recent_starts if start > day_ago]

    def _count_start(self, proposals: list[Proposal]) -> None:
        if any(proposal.kind == Kind.TASTE for proposal in proposals):
            self.conversation.recent_starts = [*self._starts_today(), self.message.now.timestamp()]


def _digest(proposal: Proposal | None, listed: list[Preference]) -> str:
    """Keyed, since it outlasts the words."""
    shown = [(str(one.uuid), one.category, one.describe()) for one in (proposal, *listed) if one]
    return salted_hmac("preferences.question", repr(shown), algorithm="sha256").hexdigest()[:16]
