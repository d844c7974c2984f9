"""What the chat server's reports about its own side do to a question. Callers hold the user's lock."""

from datetime import datetime

from django.db.models import F
from django.db.models.functions import Greatest

from hintsite.core.models import ChatUser, Receipt
from preferences.conversation.asking import DELETING_STAGES
from preferences.conversation.waiting import MAX_WAIT
from preferences.models import Conversation, Kind, Question, Stage, Status


def note_question_sent(question: Question, question_id: str, at: datetime) -> None:
    """A question went out to the user: this one, or else one that a later yes would be meant for."""
    if question_id == question.question_id:
        question.delivered_at = max(at, question.delivered_at or at)
    else:
        question.interrupted_at = max(at, question.interrupted_at or at)


def note_missed_message(question: Question) -> None:
    """The chat answered a message that we never saw, so a later yes may be meant for that answer."""
    if question.stage in DELETING_STAGES:
        question.stage = Stage.IDLE
    elif question.delivered_at:
        question.interrupted_at = max(question.delivered_at, question.interrupted_at or question.delivered_at)
    else:
        question.dropped = True


def withdraw(user: ChatUser, message_id: str) -> bool:
    """Take back the question that a message drew, since it never reached the user. Returns whether it was open.

    It then counts neither as ignored nor towards the daily limit, and a need waits to be asked again.
    """
    turns = Receipt.of(user.key).filter(message_id=message_id, route__in=[Receipt.Route.TURN, Receipt.Route.PROPOSE])
    need_ids: list[int] = []
    for turn in turns:
        during_turn = (turn.created_at, turn.asked_at or turn.created_at)
        unseen = user.proposals.filter(pk__in=turn.proposal_ids[:1], asked_at__range=during_turn, answered_at=None)
        for need in unseen.filter(kind=Kind.NEED, status=Status.PENDING):
            need.expire_at(need.created_at + MAX_WAIT)
            need.save(update_fields=["expires_at"])
            need_ids.append(need.pk)
        unseen.filter(edited=False).update(shown=False)
        unseen.update(asked_at=None, times_asked=Greatest(F("times_asked") - 1, 0))
    if conversation := Conversation.objects.filter(user=user).first():
        starts = {turn.created_at.timestamp() for turn in turns}
        conversation.recent_starts = [start for start in conversation.recent_starts if start not in starts]
        conversation.waiting_need_ids = list(dict.fromkeys(need_ids + (conversation.waiting_need_ids or []))) or None
        conversation.save()
    open_questions = user.questions.filter(message_id=message_id, dropped=False).exclude(stage=Stage.IDLE)
    return bool(open_questions.update(dropped=True))
