"""What the chat server tells us about its own side of the chat."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from capabilities.engine.react import ReportedEvent, record_report
from capabilities.models import Kind
from hintsite.core.db import outage
from hintsite.core.db.locking import locked_user, locked_user_if_known
from hintsite.core.models import ChatUser, Erasure, Receipt, UserKey
from preferences.conversation.delivery import note_missed_message, note_question_sent, withdraw
from preferences.models import Question, Stage


class ThreadReport(NamedTuple):
    """Something that happened in a thread, where we could not see it."""

    user_id: UserKey
    what: str  # "asked": a question went out to the user. "missed": a message of theirs got no answer from us.
    at: datetime
    conversation_id: str = ""
    question_id: str = ""  # Which of our questions was asked. Empty for one of the chat's own.


def take_thread_reports(reports: list[ThreadReport]) -> int:
    """Apply each report to the question that is open in its thread. Returns how many found one."""
    with outage.guard():  # Most find none, and those need no lock.
        users = ChatUser.objects.filter(external_id__in={one.user_id.external_id for one in reports}, playground=False)
        threads = set(_open_questions().filter(user__in=users).values_list("user__external_id", "conversation_id"))
    applied = 0
    for report in reports:
        if (report.user_id.external_id, report.conversation_id) in threads:
            with locked_user_if_known(report.user_id) as user:
                applied += bool(user and _apply(report, user))
    return applied


def take_event(key: UserKey, event: ReportedEvent) -> bool:
    """Record a use, dismissal, complaint, opt-out or undelivered bubble. Returns False if it changed nothing."""
    if event.kind == Kind.UNDELIVERED and _stays_erased(key):
        return False
    is_about_message = event.kind == Kind.UNDELIVERED and bool(event.message_id)
    is_question_alone = is_about_message and bool(event.question_id) and not event.hint_id
    with locked_user(key) as user:
        is_new = not is_question_alone and record_report(user, event) is not None
        if not is_about_message:
            return is_new
        # Even where the event is a repeat: an earlier report by hint_id leaves the question open.
        if not Receipt.of(key).filter(message_id=event.message_id).exists():
            _apply(ThreadReport(key, "missed", event.at, event.conversation_id), user)
        of_message = key._asdict() | {"message_id": event.message_id}
        Receipt.objects.get_or_create(**of_message, route=Receipt.Route.UNDELIVERED, defaults={"created_at": event.at})
        return withdraw(user, event.message_id) or is_new


def _stays_erased(key: UserKey) -> bool:
    """Whether the user was erased and has not written since. A late report must not bring their id back."""
    with outage.guard():
        return not ChatUser.find(key) and Erasure.exists_for(key.external_id)


def _apply(report: ThreadReport, user: ChatUser) -> bool:
    """Note the report on the question that is open in its thread. Returns whether there is one."""
    if not (question := _open_questions().filter(user=user, conversation_id=report.conversation_id).first()):
        return False
    if report.what == "asked":
        note_question_sent(question, report.question_id, report.at)
    else:
        note_missed_message(question)
    question.save()
    return True


def _open_questions() -> QuerySet[Question]:
    return Question.objects.exclude(stage=Stage.IDLE)
