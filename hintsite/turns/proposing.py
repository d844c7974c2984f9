"""Proposals outside a turn: for a chat that asks with buttons of its own, and from the chat's LLM."""

from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.core.models import ChatUser
from hintsite.turns import retries
from hintsite.turns.engine import start_quiet_period
from hintsite.turns.receipts import Receipts, Route
from preferences.conversation.dialogue import StoredDialogue
from preferences.conversation.replies import Reply
from preferences.conversation.utterance import Utterance
from preferences.memory import memory_of
from preferences.proposals.fingerprints import fingerprints_of
from preferences.proposals.preview import Preview
from preferences.proposals.propose import propose_for_buttons, statements_in
from preferences.reading import Statement


def detect(message: Message) -> list[Preview]:
    statements = statements_in(message)
    if not message.sensitive and not statements:
        return []
    with locked_user(message.user, dry_run=message.dry_run) as user:
        receipts = Receipts.load(message, Route.DETECT)
        if not (reply := retries.standing_reply(user, receipts, Route.DETECT)):
            reply = _for_buttons(user, message, statements)
            start_quiet_period(message, user)
            receipts.keep(message, Route.DETECT, reply)
    return reply.proposals


def take_proposal(message: Message, statement: Statement, *, ask: bool) -> Reply:
    """`message` stands for the call, so that a retry is known by its text."""
    with locked_user(message.user, dry_run=message.dry_run) as user:
        stored = StoredDialogue(user, Utterance(message, [statement]), is_expected=True) if ask else None
        receipts = Receipts.load(message, Route.PROPOSE)
        if reply := retries.standing_reply(user, receipts, Route.PROPOSE):
            return reply
        if stored:
            dialogue = stored.resume()
            reply = dialogue.record(dialogue.put_proposal())
        else:
            reply = _for_buttons(user, message, [statement])
        if reply.proposals:
            receipts.keep(message, Route.PROPOSE, reply)
            receipts.close_report()
    return reply


def _for_buttons(user: ChatUser, message: Message, statements: list[Statement]) -> Reply:
    with memory_of(user, message.now, fingerprints_of(user, statements)) as memory:
        proposals, passed_over = propose_for_buttons(memory, message, statements)
    return Reply(proposals=proposals, passed_over=passed_over)
