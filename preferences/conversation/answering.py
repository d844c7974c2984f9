"""What a message does to the open question. Every answer passes `may_act` here before it changes anything."""

from dataclasses import replace
from typing import Any

from rest_framework.exceptions import ValidationError

from hintsite.core.api.errors import first_problem
from hintsite.core.message import Message
from hintsite.language.glossary import in_english
from hintsite.language.packs import TRANSLATED
from preferences.conversation import replies
from preferences.conversation.answers import Answer, is_filler_in, read_choice
from preferences.conversation.asking import Asker
from preferences.conversation.consent import may_act
from preferences.conversation.edits import names_only_a_field, read_change
from preferences.conversation.replies import Reply
from preferences.conversation.requests import Forget, Undo
from preferences.conversation.revising import revised_fields
from preferences.conversation.utterance import Utterance
from preferences.limits import Full
from preferences.models import Kind, Proposal, Stage
from preferences.proposals import confirm
from preferences.proposals.edit import Edits
from preferences.proposals.preview import Preview, saved_reply
from preferences.proposals.propose import restates
from preferences.reading import INFERRED, read_end
from preferences.saved import save
from preferences.saved.save import Resolution
from preferences.vocabulary import live_reader

MAX_FOREIGN_THING_WORDS = 3
_CONSENTS = (Answer.YES, Answer.YES_TO_ALL, Answer.REPLACE, Answer.KEEP_BOTH, Answer.FORGET)


def take_answer(said: Utterance, asker: Asker) -> Reply | None:
    """Settle the open question, or show it again if the answer is in doubt. None if the message is no answer."""
    question = asker.question
    if not asker.has_question:
        return None
    if isinstance(said.request, Undo) and said.answer != Answer.NO and not question.was_dropped:
        return _drop_question(asker)
    if question.was_dropped or (said.response.is_listed and _is_only_filler(said, asker)):
        return None
    preview = asker.previews()[0] if asker.current else None
    answer = _answer_to_proposal(said, preview, question.stage) if preview else _answer_to_forgetting(said, asker)
    # An edit needs no time to read, since its result is shown and must be agreed to.
    is_final = answer in _CONSENTS or answer == Answer.NO
    if not may_act(question.evidence if is_final else replace(question.evidence, had_time_to_read=True)):
        return _repeat_for_doubtful_answer(said, answer, asker)
    question.is_answered = True
    reply = _settle_proposal(said, answer, preview, asker) if preview else _settle_forgetting(said, answer, asker)
    question.is_answered = reply is not None
    return reply


def _is_only_filler(said: Utterance, asker: Asker) -> bool:
    return not said.message.question_id and is_filler_in(asker.voice.language, said.message.text)


def _answer_to_proposal(said: Utterance, preview: Preview, stage: str) -> Answer | None:
    if said.response.is_listed:
        return said.answer
    if stage == Stage.EDITING:
        return Answer.NO if said.answer == Answer.NO and not said.statements else None
    if choice := read_choice(said.message.text, preview.proposal, preview.conflicts):
        return choice
    if restates(said.statements, [preview.proposal]):  # Repeating oneself is no consent.
        return Answer.YES if said.answer == Answer.YES and not preview.conflicts else Answer.UNCLEAR
    if restates(said.statements, preview.conflicts):
        return Answer.NO
    if preview.conflicts and said.opens_with_replace:
        return Answer.UNCLEAR
    # In "yeah I love jazz", the first word only opens a new subject.
    opens_a_subject = bool(said.statements or said.request) and (not said.goes_on or said.answer == Answer.UNCLEAR)
    return None if opens_a_subject and not (said.answer == Answer.NO and not said.statements) else said.answer


def _answer_to_forgetting(said: Utterance, asker: Asker) -> Answer | None:
    """The message as an answer to "Should I forget these?". "Yes, forget jazz" agrees if jazz is what was listed."""
    request = said.request
    if said.opens_with_yes and isinstance(request, Forget) and request.among(asker.memory.saved) == asker.listed:
        return Answer.FORGET
    return said.response.to_forgetting


def _repeat_for_doubtful_answer(said: Utterance, answer: Answer | None, asker: Asker) -> Reply | None:
    """Show the question again, for an answer that may have been meant for something else."""
    question = asker.question
    if question.evidence.sent_after_question and not question.evidence.nothing_in_between:
        return asker.ask_again(handled=False) if answer in _CONSENTS else None
    if not (answer or said.could_answer):
        return None
    # It came too early, so it was meant for our previous question if there was one, and for the chat if not.
    return asker.ask_again(handled=question.row.follows_another and not said.goes_on)


def _drop_question(asker: Asker) -> Reply:
    """For "undo" while a question is open. Unlike a no, it does not stop the same thing from being proposed again."""
    if not asker.current:
        return Reply.saying(asker.voice.say("not_forgotten"))
    confirm.withdraw(asker.memory, [asker.current])
    return Reply.saying(asker.voice.say("declined"))


def _settle_forgetting(said: Utterance, answer: Answer | None, asker: Asker) -> Reply | None:
    if answer is None:
        return None
    if answer == Answer.NO:
        return Reply.saying(asker.voice.say("not_forgotten"))
    agrees = answer in _CONSENTS and asker.is_as_shown
    if not (agrees and may_act(asker.question.evidence, removes=asker.listed, says_the_word=answer == Answer.FORGET)):
        return asker.ask_again(handled=not said.goes_on)
    if asker.question.stage == Stage.CLEARING:  # The queue holds what was stated along with the request.
        asked_at = asker.question.row.asked_at or said.message.now  # Another thread may have gone on since.
        earlier = [one for one in asker.memory.pending if one.created_at <= asked_at]
        confirm.withdraw(asker.memory, [one for one in earlier if one not in asker.queue])
    if asker.question.stage != Stage.UNDOING:
        save.forget_later(asker.memory, asker.listed)
    elif restored := save.undo(asker.memory, asker.listed[0]):
        return replies.listing(asker.voice, "undone", restored)
    return Reply.saying(asker.voice.say("forgotten"))


def _settle_proposal(said: Utterance, answer: Answer | None, preview: Preview, asker: Asker) -> Reply | None:
    editing = asker.question.stage == Stage.EDITING
    if answer == Answer.NO:
        confirm.decline(asker.memory, preview.proposal)
        return Reply.saying(asker.voice.say("declined"))
    if answer == Answer.EDIT:
        return asker.ask_for_change("what_to_change")
    if answer in _CONSENTS and not editing:
        return _save(said, answer, preview, asker)
    if answer:  # The chat still has to reply to a statement that was made again.
        return asker.ask(handled=bool(preview.conflicts) or not said.statements)
    if editing and names_only_a_field(said.message.text):
        return asker.ask_for_change("what_instead")
    if not (changes := _changes(preview.proposal, said, asker, editing=editing)):
        return None
    try:
        confirm.edit(asker.memory, preview.proposal, Edits.parse(changes))
    except ValidationError as error:
        return asker.ask_for_change("unusable_change", cause=first_problem(error.detail)[1])
    return asker.ask(handled=True)


def _save(said: Utterance, answer: Answer, preview: Preview, asker: Asker) -> Reply | None:
    """Save the proposal, or ask again if the answer does not say what becomes of its conflicts."""
    resolution = {Answer.REPLACE: Resolution.REPLACE, Answer.KEEP_BOTH: Resolution.KEEP_BOTH}.get(answer)
    if resolution is None and preview.yes_replaces and not said.asks_to_keep:
        resolution = Resolution.REPLACE
    is_offered = (resolution or "yes") in preview.options and asker.showed(preview.proposal, preview.conflicts)
    removes = preview.conflicts if resolution == Resolution.REPLACE else []
    is_agreed = may_act(asker.question.evidence, removes=removes, says_the_word=said.response.says_replace)
    # "Yes, book the flight" may be meant for the chat alone, which is too much doubt to delete anything on.
    if not (is_offered and is_agreed) or (removes and said.goes_on):
        return asker.ask(handled=True)
    try:
        preference = confirm.confirm(asker.memory, preview.proposal, resolution)
    except Full as full:
        return _no_room(preview.proposal, asker, full)
    reply = Reply.saying(saved_reply(preference, asker.voice), quotes=[preference])
    rest = [waiting.proposal for waiting in asker.previews()]
    if answer == Answer.YES_TO_ALL and len(rest) > 1:
        return reply.then(replies.listing(asker.voice, "still_to_ask", rest))
    return reply


def _no_room(proposal: Proposal, asker: Asker, full: Full) -> Reply:
    """Say that the user is at a limit. The proposal does not count as ignored, so it can be stated again."""
    proposal.asked_at, asker.queue = None, []
    asker.memory.save_later(proposal)
    return Reply.saying(asker.voice.say(full.chat_reply))


def _changes(proposal: Proposal, said: Utterance, asker: Asker, *, editing: bool) -> dict[str, Any]:
    """The fields of the proposal that the message asks to change, with their new values."""
    message = said.message
    if editing and said.statements and said.adds_to_it:
        return {}
    if editing and said.statements:
        new = said.statements[0]
        if proposal.kind == Kind.NEED and new.kind != "need" and new.category != proposal.category:
            return {}  # "I love jazz" does not reword an allergy, which stays to be asked about.
        names = ("category", "key", "value", "polarity", "qualifier", "kind", "note")
        return {name: getattr(new, name) or "" for name in names} | {"expires_at": new.ends_at or ""}
    editing = editing and not (said.request or message.feedback or said.is_filler)
    words = (editing and read_change(message.text, editing=True)) or said.edit
    if "bare" in words and message.language in TRANSLATED:  # The patterns cannot tell its sentences from things.
        words = said.edit or (words if _may_be_a_foreign_change(words["bare"], proposal, message) else {})
    if "alternative" in words and (said.request or any(one.cue != INFERRED for one in said.statements)):
        return {}  # "Actually I prefer coffee" is a statement of its own.
    return revised_fields(proposal, words, asker.memory.saved, editing=editing, now=message.local_time)


def _may_be_a_foreign_change(words: str, proposal: Proposal, message: Message) -> bool:
    """A few words may be small talk, so they change a need only if they are an end or belong in its category."""
    if (count := len(words.split())) > MAX_FOREIGN_THING_WORDS:
        return False
    if proposal.kind != Kind.NEED or count <= 1:
        return True
    place = live_reader.get().classify(in_english(words, message.language))
    return bool((place and place[0] == proposal.category) or read_end(words, message.local_time, message.language))
