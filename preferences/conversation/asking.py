"""What is asked, and when: one question at a time, with the other proposals queued behind it."""

from dataclasses import replace
from datetime import timedelta

from django.utils.crypto import salted_hmac

from hintsite.core.db import fast_rows
from hintsite.core.message import Message
from hintsite.language.packs import SPOKEN
from preferences.conversation import replies
from preferences.conversation.question import OpenQuestion
from preferences.conversation.replies import Reply
from preferences.memory import Memory
from preferences.models import Conversation, Kind, Preference, Proposal, Stage, Status
from preferences.proposals.preview import Preview
from preferences.proposals.propose import Limits, WhyNot, propose
from preferences.reading import Statement
from preferences.voice import live_voice

DELETING_STAGES = (Stage.FORGETTING, Stage.CLEARING, Stage.UNDOING)
SHORT_ANSWER = 3  # Words


class Asker:
    """Chooses and words a turn's question.

    current: The proposal that the open question is about, unless a button has settled it.
    queue: That proposal, and those that wait their turn in this thread.
    considered: The statements that have been through `propose`.
    passed_over: Each thing that the message stated and that drew no question, with the cause.
    """

    def __init__(
        self,
        message: Message,
        conversation: Conversation,
        question: OpenQuestion,
        memory: Memory,
        *,
        states_something: bool,
    ) -> None:
        self.message, self.conversation, self.question, self.memory = message, conversation, question, memory
        conversation.language = _language_to_speak(message, conversation, question.is_open and not states_something)
        self.voice = live_voice.get().speaking(conversation.language, message.time_zone)
        self.passed_over: dict[str, WhyNot] = {}
        self.considered: list[Statement] = []
        self.queue = memory.pending_with_ids(question.row.proposal_ids)
        self.current = None
        if question.stage in (Stage.CONFIRMING, Stage.EDITING):
            self.current = next(iter(memory.pending_with_ids(question.row.proposal_ids[:1])), None)
        shown_ids = set(question.row.preference_ids)
        # What the open question showed as conflicting, or to be forgotten.
        self.listed = [preference for preference in memory.saved if preference.pk in shown_ids]
        # Another route can change a proposal or a preference while the question about it is open.
        self.is_as_shown = question.stage == Stage.EDITING or self.showed(self.current, self.listed)
        self._newly_listed: list[Preference] | None = None

    @property
    def has_question(self) -> bool:
        """Whether a question is open, and nothing else has settled it."""
        return bool(self.current or (self.question.stage in DELETING_STAGES and self.listed))

    def previews(self) -> list[Preview]:
        return [Preview.of(one, self.memory.saved, self.voice) for one in self.queue if one.status == Status.PENDING]

    def propose(self, statements: list[Statement], *, is_start: bool = True) -> list[Proposal]:
        """Make proposals of the statements. Only one that starts a run of questions counts towards the daily limit."""
        at_limit = is_start and 0 < self.message.rules.daily_questions <= len(self._starts_today())
        limits = Limits(questions_off=self.conversation.questions_off, at_daily_limit=at_limit)
        proposals, passed_over = propose(self.memory, self.message, statements, limits)
        self.passed_over |= passed_over
        self.considered += statements
        if is_start and proposals and not any(statement.requested for statement in statements):
            self._count_start(proposals)
        return proposals

    def put_first(self, proposals: list[Proposal]) -> None:
        """Put these at the head of the queue. Unanswered tastes are dropped, unless the user has yet to see them."""
        all_stay = self.question.is_answered or self.question.was_dropped
        staying = [one for one in self.queue if self.question.is_open and (all_stay or one.kind != Kind.TASTE)]
        self.queue = list({id(one): one for one in proposals + staying}.values())

    def put_last(self, proposals: list[Proposal]) -> None:
        self.queue = list({id(one): one for one in self.queue + proposals}.values())

    def ask(self, *, handled: bool = False) -> Reply | None:
        """Ask about the first proposal in the queue that is still pending, if there is one."""
        if not (previews := self.previews()):
            return None
        proposal, conflicts = previews[0].proposal, previews[0].conflicts
        is_current = proposal is self.current
        if is_current and self.showed(proposal, conflicts) and self.question.stage == Stage.CONFIRMING:
            self.question.show_again()
        else:
            self.question.open(Stage.CONFIRMING, is_edit=is_current and self.question.is_answered)
        if not (is_current and proposal.asked_at):
            proposal.times_asked += 1
            proposal.asked_at = self.message.now
        proposal.shown = True
        self.memory.save_later(proposal)
        self._note_shown(proposal, conflicts)
        return replace(replies.proposal_question(previews), handled=handled)

    def ask_to_forget(self, to_delete: list[Preference], *, handled: bool, stage: Stage = Stage.FORGETTING) -> Reply:
        to_restore = self.memory.replaced_by(to_delete[0]) if stage == Stage.UNDOING else []
        if self.question.stage == stage and self.showed(None, to_delete):
            self.question.show_again()
        else:
            self.question.open(stage)
        self._note_shown(None, to_delete)
        return replace(replies.forget_question(self.voice, to_delete, to_restore), handled=handled)

    def ask_for_change(self, line: str, **values: str) -> Reply:
        self.question.open(Stage.EDITING, is_edit=True)
        return Reply([self.voice.say(line, **values)], self.previews(), handled=True, asks=True)

    def ask_again(self, *, handled: bool) -> Reply | None:
        """Repeat the open question, unless it has been settled some other way."""
        if not self.has_question:
            return None
        if not self.current:
            return self.ask_to_forget(self.listed, handled=handled, stage=Stage(self.question.stage))
        if self.question.was_dropped:
            self._count_start([self.current])
        return self.ask(handled=handled)

    def showed(self, proposal: Proposal | None, listed: list[Preference]) -> bool:
        """Whether the open question showed just these, as they are now."""
        return self.question.row.digest == digest_of_shown(proposal, listed)

    def record(self) -> None:
        """Write the question. Its proposals must have been saved."""
        row = self.question.row
        if self._newly_listed is not None:
            row.proposal_ids = fast_rows.ids_of([one for one in self.queue if one.status == Status.PENDING])
            row.preference_ids = fast_rows.ids_of(self._newly_listed)
        self.question.stamp()
        if row.question_id:
            fast_rows.save(row)

    def _note_shown(self, proposal: Proposal | None, listed: list[Preference]) -> None:
        self.question.row.digest, self._newly_listed = digest_of_shown(proposal, listed), listed

    def _starts_today(self) -> list[float]:
        day_ago = (self.message.now - timedelta(days=1)).timestamp()
        return [start for start in self.conversation.recent_starts if start > day_ago]

    def _count_start(self, proposals: list[Proposal]) -> None:
        if any(proposal.kind == Kind.TASTE for proposal in proposals):
            self.conversation.recent_starts = [*self._starts_today(), self.message.now.timestamp()]


def _language_to_speak(message: Message, conversation: Conversation, may_answer: bool) -> str:
    """The message's language, or else that of our last reply. A short answer, such as a name, does not change it."""
    is_short_answer = may_answer and len(message.text.folded.split(maxsplit=SHORT_ANSWER)) <= SHORT_ANSWER
    in_order = (conversation.language if is_short_answer else "", message.language, conversation.language)
    return next((language for language in in_order if language in SPOKEN), "")


def digest_of_shown(proposal: Proposal | None, listed: list[Preference]) -> str:
    """A hash of what a question shows. It is keyed, since it is kept after the words are wiped."""
    shown = [(str(one.uuid), one.category, one.describe()) for one in (proposal, *listed) if one]
    return salted_hmac("preferences.question", repr(shown), algorithm="sha256").hexdigest()[:16]
