"""One turn of the conversation about preferences. The caller holds the user's lock."""

import re
from dataclasses import replace
from datetime import timedelta

from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.models import ChatUser
from hintsite.language.feedback import Feedback
from preferences.conversation import replies
from preferences.conversation.answers import Answer, read_choice, says_forget_it
from preferences.conversation.edits import names_only_a_field, read_change
from preferences.conversation.replies import Reply
from preferences.conversation.requests import Forget, ListSaved, ShowAgain, about
from preferences.conversation.revising import revised_fields
from preferences.conversation.utterance import Utterance
from preferences.models import Conversation, Proposal, Stage
from preferences.models.content import EDITABLE_FIELDS
from preferences.proposals import confirm
from preferences.proposals.edit import Edits
from preferences.proposals.preview import DECLINED, Preview, saved_reply
from preferences.proposals.propose import already_saved, pending_proposals, previews, propose
from preferences.reading import Statement
from preferences.saved import save

_RESOLUTIONS = {Answer.REPLACE: save.Resolution.REPLACE, Answer.KEEP_BOTH: save.Resolution.KEEP_BOTH}
_GOES_ON = re.compile(r"[.!?;\n]\s+\w|\b(?:when|and|so|then) (?:you|u|please|book|find|tell|show|get|what|can)\b")


class Dialogue:
    def __init__(self, user: ChatUser, state: Conversation, said: Utterance) -> None:
        self.user, self.state, self.said = user, state, said
        self.message, self.now = said.message, said.message.now

    def respond(self) -> Reply:
        # Only the very next message can answer, so the question closes now unless we ask again.
        stage, self.state.stage = self._open_stage(), Stage.IDLE
        if self.message.feedback in (Feedback.STOP_ASKING, Feedback.RESUME_ASKING):
            return self._switch_questions()
        if self.message.sensitive:
            return Reply()
        return self._take_answer(stage) or self._serve_request() or self._start_question()

    def _open_stage(self) -> str:
        """A message that arrived before the question was asked cannot be its answer."""
        asked_at, window = self.state.asked_at, timedelta(minutes=self.message.rules.answer_minutes)
        return self.state.stage if asked_at and asked_at <= self.now <= asked_at + window else Stage.IDLE

    def _switch_questions(self) -> Reply:
        self.state.questions_off = self.message.feedback == Feedback.STOP_ASKING
        bubble = replies.QUESTIONS_OFF if self.state.questions_off else replies.QUESTIONS_ON
        return Reply() if self.message.sensitive else Reply([bubble], handled=self.message.says_one_thing)

    # Answers

    def _take_answer(self, stage: str) -> Reply | None:
        if stage == Stage.FORGETTING:
            return self._answer_forgetting()
        queue = self._queue() if stage != Stage.IDLE else []
        if not queue or queue[0].proposal.pk != self.state.proposal_ids[0]:
            return None  # Nothing is open, or it was answered by a button.
        answer, editing = self.said.answer, stage == Stage.EDITING
        if not answer and not editing:
            answer = read_choice(self.message.text, queue[0].proposal, queue[0].conflicts)
        if answer == Answer.NO:
            confirm.decline(queue[0].proposal, self.now)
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
        saw_these_conflicts = [conflict.pk for conflict in preview.conflicts] == self.state.preference_ids
        if not saw_these_conflicts or bool(preview.conflicts) != bool(resolution):
            return self._ask_again()
        preference = confirm.confirm(preview.proposal, self.now, resolution)
        return Reply.saying(saved_reply(preference), quotes=[preference]).then(self._ask())

    def _changes(self, proposal: Proposal, *, editing: bool) -> dict[str, str]:
        if editing and self.said.statements:
            return {name: getattr(self.said.statements[0], name) or "" for name in EDITABLE_FIELDS}
        editing = editing and not self.said.request and not self.message.feedback
        said = read_change(self.message.text, editing=editing)
        if "alternative" in said and (self.said.statements or self.said.request):
            return {}  # "Actually forget my tea preference"
        return revised_fields(proposal, said, editing=editing)

    def _change(self, proposal: Proposal, changes: dict[str, str]) -> Reply:
        try:
            confirm.edit(proposal, Edits.parse(changes), self.now)
        except ValidationError as error:
            self._await(Stage.EDITING)
            cause = first_problem(error.detail)[1]
            return Reply.saying(f"I can't use that. {cause} {replies.WHAT_TO_CHANGE}", asks=True)
        return self._ask_again()

    def _answer_forgetting(self) -> Reply | None:
        if says_forget_it(self.message.text):
            save.forget(self.user, self.user.preferences.filter(pk__in=self.state.preference_ids))
            return Reply.saying(replies.FORGOTTEN)
        return Reply.saying(replies.NOT_FORGOTTEN) if self.said.answer == Answer.NO else None

    # Requests

    def _serve_request(self) -> Reply | None:
        match self.said.request:
            case ListSaved(subject) if subject:
                saved = about(subject, list(self.user.preferences.all()))
                return replies.summary(saved, if_none=replies.NOTHING_LIKE_THAT)
            case ListSaved():
                return replies.summary(list(self.user.preferences.all()))
            case ShowAgain() if not self._is_quiet() and self._queue():
                return self._ask_again()
            case Forget() as request:
                return self._offer_to_forget(request)
        return None

    def _offer_to_forget(self, request: Forget) -> Reply | None:
        if request.loose and self.said.statements:  # "forget that I like tea"
            request = Forget(self.said.statements[0].value)
        if not (doomed := request.among(list(self.user.preferences.all()))):
            return None if request.may_be_for_chat else Reply.saying(replies.NOTHING_LIKE_THAT)
        self.state.preference_ids = [preference.pk for preference in doomed]
        self._await(Stage.FORGETTING)
        return replies.forget_question(doomed)

    # Questions

    def _start_question(self) -> Reply:
        starts = [start for start in self.state.recent_starts if start > (self.now - timedelta(days=1)).timestamp()]
        may_ask = not self.state.questions_off and not 0 < self.message.rules.daily_questions <= len(starts)
        statements = [statement for statement in self.said.statements if may_ask or statement.requested]
        proposals = propose(self.user, self.message, statements, in_turn=True)
        if not proposals:
            return self._say_if_known([statement for statement in statements if statement.requested])
        if not any(statement.requested for statement in statements):
            self.state.recent_starts = [*starts, self.now.timestamp()]
        self.state.proposal_ids = [proposal.pk for proposal in proposals]
        return self._ask()

    def _say_if_known(self, requested: list[Statement]) -> Reply:
        known = already_saved(self.user, self.message, requested)
        if not known or self._is_quiet():
            return Reply()
        # The chat still answers the rest of "remember that I like tea. what's the weather?".
        return replace(replies.already_saved(known), handled=not _GOES_ON.search(self.message.text.folded))

    def _ask(self) -> Reply:
        """Ask about the first proposal that is still pending, if there is one."""
        if not (queue := self._queue()):
            return Reply()
        self.state.proposal_ids = [preview.proposal.pk for preview in queue]
        self.state.preference_ids = [conflict.pk for conflict in queue[0].conflicts]
        self._await(Stage.CONFIRMING)
        self.user.proposals.filter(pk=queue[0].proposal.pk).update(asked_at=self.now, shown=True)
        return Reply([queue[0].bubble], queue, asks=True, quotes=[queue[0].proposal, *queue[0].conflicts])

    def _ask_again(self) -> Reply:
        return replace(self._ask(), handled=True)

    def _await(self, stage: Stage) -> None:
        self.state.stage, self.state.asked_at, self.state.message_id = stage, self.now, self.message.message_id

    def _queue(self) -> list[Preview]:
        pending = {proposal.pk for proposal in pending_proposals(self.user, self.now)}
        return previews(self.user, [pk for pk in self.state.proposal_ids if pk in pending])

    def _is_quiet(self) -> bool:
        return self.user.was_sensitive_within(self.message.rules.quiet_period, self.now)
