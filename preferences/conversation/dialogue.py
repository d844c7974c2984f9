"""One turn of the conversation about preferences. The caller holds the user's lock."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import partial

from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.db import fast_rows
from hintsite.core.models import ChatUser, Receipt
from preferences.conversation import replies
from preferences.conversation.answers import Answer, read_choice, says_forget_it
from preferences.conversation.edits import names_only_a_field, read_change
from preferences.conversation.replies import Reply
from preferences.conversation.requests import Forget, ListSaved, ShowAgain, about
from preferences.conversation.revising import revised_fields
from preferences.conversation.utterance import Utterance
from preferences.memory import Memory
from preferences.models import Conversation, Preference, Proposal, Stage, Status
from preferences.models.content import EDITABLE_FIELDS
from preferences.proposals import confirm
from preferences.proposals.edit import Edits
from preferences.proposals.preview import DECLINED, Preview, saved_reply
from preferences.proposals.propose import already_saved, propose
from preferences.reading import Statement
from preferences.saved.save import Resolution, forget

_CONVERSATION = "SELECT {columns} FROM preferences_conversation WHERE user_id = %s"
_RESOLUTIONS = {Answer.REPLACE: Resolution.REPLACE, Answer.KEEP_BOTH: Resolution.KEEP_BOTH}
_GOES_ON = re.compile(r"[.!?;\n]\s+\w|\b(?:when|and|so|then) (?:you|u|please|book|find|tell|show|get|what|can)\b")


class Dialogue:
    """`load` reads all that it needs, `respond` works in memory, and `record` writes."""

    def __init__(self, said: Utterance, conversation: Conversation, memory: Memory) -> None:
        self.said, self.conversation, self.memory = said, conversation, memory
        self.message, self.now = said.message, said.message.now
        pending = {proposal.pk: proposal for proposal in memory.pending}
        self._proposals = [pending[pk] for pk in conversation.proposal_ids if pk in pending]
        # Only the very next message can answer, so the question closes now unless we ask again.
        self._open_stage = conversation.stage if self._is_in_time() else Stage.IDLE
        conversation.stage = Stage.IDLE

    @classmethod
    def load(cls, user: ChatUser, said: Utterance, *, only_if_open: bool) -> "Dialogue | None":
        (conversation,) = fast_rows.fetch(Conversation, _CONVERSATION, [user.pk]) or [Conversation(user=user)]
        if only_if_open and conversation.stage == Stage.IDLE:
            return None
        return cls(said, conversation, Memory(user, said.message.now, said.message.rules))

    def respond(self) -> Reply:
        if self.message.sensitive:
            return Reply()
        return self._take_answer() or self._serve_request() or self._start_question()

    def record(self) -> None:
        self.memory.record()
        fast_rows.save(self.conversation)

    def _is_in_time(self) -> bool:
        """A message that arrived before the question was asked cannot be its answer."""
        asked_at, window = self.conversation.asked_at, timedelta(minutes=self.message.rules.answer_minutes)
        return asked_at is not None and asked_at <= self.now <= asked_at + window

    # Answers

    def _take_answer(self) -> Reply | None:
        if self._open_stage == Stage.FORGETTING:
            return self._answer_forgetting()
        queue = self._queue() if self._open_stage != Stage.IDLE else []
        if not queue or queue[0].proposal.pk != self.conversation.proposal_ids[0]:
            return None  # Nothing is open, or it was answered by a button.
        answer, editing = self.said.answer, self._open_stage == Stage.EDITING
        if not answer and not editing:
            answer = read_choice(self.message.text, queue[0].proposal, queue[0].conflicts)
        if answer == Answer.NO:
            confirm.decline(self.memory, queue[0].proposal)
            return Reply.saying(DECLINED).then(self._ask())
        if answer == Answer.EDIT or (editing and names_only_a_field(self.message.text)):
            self._await(Stage.EDITING)
            question = replies.WHAT_TO_CHANGE if answer else replies.WHAT_INSTEAD
            return replace(Reply.saying(question, asks=True), proposals=queue)
        if answer:
            return self._ask_again() if editing else self._consent(queue[0], answer)
        changes = self._changes(queue[0].proposal, editing=editing)
        return self._change(queue[0].proposal, changes) if changes else None

    def _consent(self, preview: Preview, answer: Answer) -> Reply:
        resolution = _RESOLUTIONS.get(answer)
        saw_these_conflicts = [conflict.pk for conflict in preview.conflicts] == self.conversation.preference_ids
        if not saw_these_conflicts or bool(preview.conflicts) != bool(resolution):
            return self._ask_again()
        preference = confirm.confirm(self.memory, preview.proposal, resolution)
        return Reply.saying(saved_reply(preference), quotes=[preference]).then(self._ask())

    def _changes(self, proposal: Proposal, *, editing: bool) -> dict[str, str]:
        if editing and self.said.statements:
            return {name: getattr(self.said.statements[0], name) or "" for name in EDITABLE_FIELDS}
        editing = editing and not self.said.request and not self.message.feedback
        said = read_change(self.message.text, editing=editing)
        if "alternative" in said and self.said.has_subject:
            return {}  # "Actually forget my tea preference"
        return revised_fields(proposal, said, self.memory.saved, editing=editing)

    def _change(self, proposal: Proposal, changes: dict[str, str]) -> Reply:
        try:
            confirm.edit(self.memory, proposal, Edits.parse(changes))
        except ValidationError as error:
            self._await(Stage.EDITING)
            cause = first_problem(error.detail)[1]
            return Reply.saying(f"I can't use that. {cause} {replies.WHAT_TO_CHANGE}", asks=True)
        return self._ask_again()

    def _answer_forgetting(self) -> Reply | None:
        if says_forget_it(self.message.text):
            listed = set(self.conversation.preference_ids)
            doomed = [preference for preference in self.memory.saved if preference.pk in listed]
            self.memory.write_later(partial(forget, self.memory.user, doomed))
            return Reply.saying(replies.FORGOTTEN)
        return Reply.saying(replies.NOT_FORGOTTEN) if self.said.answer == Answer.NO else None

    # Requests

    def _serve_request(self) -> Reply | None:
        match self.said.request:
            case ListSaved(subject) if subject:
                return replies.summary(about(subject, self.memory.saved), if_none=replies.NOTHING_LIKE_THAT)
            case ListSaved():
                return replies.summary(self.memory.saved)
            case ShowAgain() if not self.memory.is_quiet and self._proposals:
                return self._ask_again()
            case Forget() as request:
                return self._offer_to_forget(request)
        return None

    def _offer_to_forget(self, request: Forget) -> Reply | None:
        if request.loose and self.said.statements:  # "forget that I like tea"
            request = Forget(self.said.statements[0].value)
        if not (doomed := request.among(self.memory.saved)):
            return None if request.may_be_for_chat else Reply.saying(replies.NOTHING_LIKE_THAT)
        self.conversation.preference_ids = [preference.pk for preference in doomed]
        self._await(Stage.FORGETTING)
        return replies.forget_question(doomed)

    # Questions

    def _start_question(self) -> Reply:
        conversation, memory = self.conversation, self.memory
        starts = [start for start in conversation.recent_starts if start > (self.now - timedelta(days=1)).timestamp()]
        may_ask = not conversation.questions_off and not 0 < self.message.rules.daily_questions <= len(starts)
        statements = [statement for statement in self.said.statements if may_ask or statement.requested]
        proposals = propose(memory, self.message, statements, refused=memory.declined | memory.ignored)
        if not proposals:
            return self._say_if_known([statement for statement in statements if statement.requested])
        if not any(statement.requested for statement in statements):
            conversation.recent_starts = [*starts, self.now.timestamp()]
        self._proposals = proposals
        return self._ask()

    def _say_if_known(self, requested: list[Statement]) -> Reply:
        known = already_saved(self.memory, self.message, requested)
        if not known or self.memory.is_quiet:
            return Reply()
        # The chat still answers the rest of "remember that I like tea. what's the weather?".
        return replace(replies.already_saved(known), handled=not _GOES_ON.search(self.message.text.folded))

    def _ask(self) -> Reply:
        """Ask about the first proposal that is still pending, if there is one."""
        if not (queue := self._queue()):
            return Reply()
        proposal, conflicts = queue[0].proposal, queue[0].conflicts
        proposal.asked_at, proposal.shown = self.now, True
        self.memory.write_later(proposal.save)
        self.memory.write_later(partial(self._note_ids, [preview.proposal for preview in queue], conflicts))
        self._await(Stage.CONFIRMING)
        return Reply([queue[0].bubble], queue, asks=True, quotes=[proposal, *conflicts])

    def _note_ids(self, proposals: list[Proposal], conflicts: list[Preference]) -> None:
        """A new row has no id until it is written."""
        self.conversation.proposal_ids = [proposal.pk for proposal in proposals]
        self.conversation.preference_ids = [conflict.pk for conflict in conflicts]

    def _ask_again(self) -> Reply:
        return replace(self._ask(), handled=True)

    def _await(self, stage: Stage) -> None:
        conversation = self.conversation
        conversation.stage, conversation.asked_at, conversation.message_id = stage, self.now, self.message.message_id

    def _queue(self) -> list[Preview]:
        return [Preview.of(one, self.memory.saved) for one in self._proposals if one.status == Status.PENDING]


def withdraw_question(user: ChatUser, turn: Receipt) -> None:
    """The turn's bubbles never reached the user, so nothing answers them and they were not ignored."""
    unseen = user.proposals.filter(pk__in=turn.proposal_ids[:1], asked_at=turn.created_at, answered_at=None)
    unseen.filter(edited=False).update(shown=False)
    unseen.update(asked_at=None)
    if conversation := Conversation.objects.filter(user=user).first():
        conversation.recent_starts = [at for at in conversation.recent_starts if at != turn.created_at.timestamp()]
        if conversation.message_id == turn.message_id:
            conversation.stage = Stage.IDLE
        conversation.save()
