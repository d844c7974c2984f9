"""What a message does to the open question."""

from functools import partial
from typing import Any

from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from preferences.conversation import replies
from preferences.conversation.answers import Answer, read_choice
from preferences.conversation.asking import Asker
from preferences.conversation.edits import names_only_a_field, read_change
from preferences.conversation.question import Predecessor
from preferences.conversation.replies import Reply
from preferences.conversation.revising import revised_fields
from preferences.conversation.utterance import Utterance
from preferences.limits import Full
from preferences.models import Preference, Proposal, Stage
from preferences.proposals import confirm
from preferences.proposals.edit import Edits
from preferences.proposals.preview import Preview, saved_reply
from preferences.proposals.propose import restates
from preferences.saved.save import Resolution, forget, without

_CONSENTS = (Answer.YES, Answer.YES_TO_ALL, Answer.REPLACE, Answer.KEEP_BOTH)


def take_answer(said: Utterance, asker: Asker) -> Reply | None:
    """None if the message is no answer."""
    question = asker.question
    if question.was_dropped or not (asker.current or question.stage == Stage.FORGETTING):
        return None
    preview = asker.previews()[0] if asker.current else None
    answer = _answer_to(preview, said, question.stage) if preview else _answer_to_forgetting(said, asker.listed)
    if (question.was_crossed and (answer or said.could_answer)) or (question.was_sudden and answer in _CONSENTS):
        # It was meant for our earlier question if there was one, and for the chat if not.
        return asker.ask_again(handled=asker.conversation.predecessor != Predecessor.NONE and not said.goes_on)
    if question.was_crossed or (question.was_buried and answer == Answer.NO):
        return None
    if question.was_buried and answer in _CONSENTS:
        return asker.ask_again(handled=False)
    question.is_answered = True
    reply = _settle(preview, answer, said, asker) if preview else _settle_forgetting(answer, asker)
    question.is_answered = reply is not None
    return reply


def _answer_to(preview: Preview, said: Utterance, stage: str) -> Answer | None:
    if stage == Stage.EDITING or said.answer not in (None, Answer.UNCLEAR):
        return said.answer
    if restates(said.statements, [preview.proposal]):
        return Answer.REPLACE if preview.conflicts else Answer.YES if said.opens_with_yes else None
    if restates(said.statements, preview.conflicts):
        return Answer.NO
    choice = read_choice(said.message.text, preview.proposal, preview.conflicts)
    return choice or (None if said.statements or said.request else said.answer)


def _answer_to_forgetting(said: Utterance, doomed: list[Preference]) -> Answer | None:
    """Deleting takes a plainer yes than saving: "yes. the hotel ones" may mean less than was listed."""
    if said.agrees_to_forget or (said.changes_subject and len(doomed) == 1):
        return Answer.YES
    return Answer.NO if said.answer == Answer.NO else Answer.UNCLEAR if said.goes_on else None


def _settle_forgetting(answer: Answer | None, asker: Asker) -> Reply | None:
    if answer == Answer.UNCLEAR or (answer == Answer.YES and not asker.is_as_shown):
        return asker.ask_again(handled=True)
    if answer == Answer.YES:
        memory, doomed = asker.memory, asker.listed
        memory.saved = without(memory.saved, doomed)
        memory.write_later(partial(forget, memory.user, doomed))
    return Reply.saying(asker.voice.say("forgotten" if answer == Answer.YES else "not_forgotten")) if answer else None


def _settle(preview: Preview, answer: Answer | None, said: Utterance, asker: Asker) -> Reply | None:
    editing = asker.question.stage == Stage.EDITING
    if answer == Answer.NO:
        confirm.decline(asker.memory, preview.proposal)
        return Reply.saying(asker.voice.say("declined"))
    if answer == Answer.EDIT:
        return asker.ask_for_change("what_to_change")
    if answer:
        return asker.ask(handled=True) if editing or answer == Answer.UNCLEAR else _consent(preview, answer, asker)
    if editing and names_only_a_field(said.message.text):
        return asker.ask_for_change("what_instead")
    if not (changes := _changes(preview.proposal, said, asker, editing=editing)):
        return None
    try:
        confirm.edit(asker.memory, preview.proposal, Edits.parse(changes))
    except ValidationError as error:
        return asker.ask_for_change("unusable_change", cause=first_problem(error.detail)[1])
    return asker.ask(handled=True)


def _consent(preview: Preview, answer: Answer, asker: Asker) -> Reply | None:
    resolution = {Answer.REPLACE: Resolution.REPLACE, Answer.KEEP_BOTH: Resolution.KEEP_BOTH}.get(answer)
    if resolution is None and preview.yes_replaces:
        resolution = Resolution.REPLACE
    if not asker.showed(preview.proposal, preview.conflicts) or bool(preview.conflicts) != bool(resolution):
        return asker.ask(handled=True)
    try:
        preference = confirm.confirm(asker.memory, preview.proposal, resolution)
    except Full:
        return _no_room(preview.proposal, asker)
    reply = Reply.saying(saved_reply(preference, asker.voice), quotes=[preference])
    rest = [waiting.proposal for waiting in asker.previews()]
    if answer == Answer.YES_TO_ALL and len(rest) > 1:
        return reply.then(replies.listing(asker.voice, "still_to_ask", rest))
    return reply


def _no_room(proposal: Proposal, asker: Asker) -> Reply:
    """It stays pending and is not held as ignored, so it can be stated again. The queue would fare no better."""
    proposal.asked_at, asker.queue = None, []
    asker.memory.save_later(proposal)
    return Reply.saying(asker.voice.say("no_room"))


def _changes(proposal: Proposal, said: Utterance, asker: Asker, *, editing: bool) -> dict[str, Any]:
    message = said.message
    if editing and said.statements:
        new = said.statements[0]
        names = ("category", "key", "value", "polarity", "qualifier", "kind", "note")
        return {name: getattr(new, name) or "" for name in names} | {"expires_at": new.ends_at or ""}
    editing = editing and not (said.request or message.feedback or said.is_filler)
    words = read_change(message.text, editing=editing)
    if "alternative" in words and said.has_subject:
        return {}  # "Actually forget my tea preference"
    return revised_fields(proposal, words, asker.memory.saved, editing=editing, now=message.now)
