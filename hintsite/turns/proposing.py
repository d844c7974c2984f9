"""Proposals outside a turn: for a chat that asks with buttons of its own, and from the chat's LLM."""

from hintsite.core.db.locking import locked_user
from hintsite.core.message import Message
from hintsite.turns.engine import note_distress
from hintsite.turns.pre_lock import check_before_lock
from hintsite.turns.receipts import Receipts, Route
from hintsite.turns.retries import standing_reply
from preferences.api.inputs import owned
from preferences.conversation.dialogue import StoredDialogue
from preferences.conversation.replies import Reply
from preferences.conversation.utterance import Utterance
from preferences.models import Preference
from preferences.proposals.inferring import successor_of
from preferences.proposals.preview import Preview
from preferences.proposals.propose import WhyNot, stated_in
from preferences.reading import Statement


def detect(message: Message) -> list[Preview]:
    """Propose what the message states, and any need that has been waiting for a calm message."""
    if message.private:
        return []
    said = Utterance(message, *stated_in(message))
    if message.is_group and not message.sensitive:
        return []
    if not (message.sensitive or said.statements):
        check = check_before_lock(message)
        if not (check.awaits_calm_turn or check.came_before):
            return []
    with locked_user(message.user, dry_run=message.dry_run) as user:
        stored = StoredDialogue(user, said, is_expected=True)
        receipts = Receipts.load(message, Route.DETECT)
        if not (reply := standing_reply(user, receipts, Route.DETECT)):
            note_distress(message, user)
            dialogue = stored.resume()
            reply = dialogue.record(dialogue.propose_for_buttons(in_distress=message.sensitive))
            receipts.keep(message, Route.DETECT, reply)
    return reply.proposals


def take_proposal(call: Message, statement: Statement, *, ask: bool, replaces: str = "") -> Reply:
    """Propose what the chat's LLM has noticed. `call` stands in for a message, so that a retry is known by its text."""
    with locked_user(call.user, dry_run=call.dry_run) as user:
        if replaces:
            statement = successor_of(owned(Preference, replaces, user, field="replaces"), statement)
        said = Utterance(call, [statement])
        if in_distress := user.is_in_distress(call.now):
            held_needs = [statement] if statement.kind == "need" else []
            said = Utterance(call, [], held_needs, {statement.value: WhyNot.SENSITIVE})
        stored = StoredDialogue(user, said, is_expected=True)
        receipts = Receipts.load(call, Route.PROPOSE)
        if reply := standing_reply(user, receipts, Route.PROPOSE):
            return reply
        dialogue = stored.resume()
        reply = dialogue.ask_proposed() if ask else dialogue.propose_for_buttons(in_distress=in_distress)
        reply = dialogue.record(reply)
        if reply.proposals:
            receipts.keep(call, Route.PROPOSE, reply)
            receipts.close_report()
    return reply


def take_forgetting(call: Message, preference_id: str) -> Reply:
    """Ask whether to forget a preference, as the chat's LLM proposes."""
    with locked_user(call.user, dry_run=call.dry_run) as user:
        receipts = Receipts.load(call, Route.PROPOSE)
        if reply := standing_reply(user, receipts, Route.PROPOSE):
            return reply
        preference = owned(Preference, preference_id, user, field="forget")
        if user.is_in_distress(call.now):
            return Reply(passed_over={"": WhyNot.SENSITIVE})
        dialogue = StoredDialogue(user, Utterance(call, []), is_expected=True).resume()
        reply = dialogue.record(dialogue.ask_to_forget(preference))
        receipts.keep(call, Route.PROPOSE, reply)
        receipts.close_report()
    return reply
