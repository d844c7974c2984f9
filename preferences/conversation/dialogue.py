"""One turn of the conversation about preferences. The caller holds the user's lock."""

from dataclasses import replace

from django.conf import settings

from hintsite.core.db import fast_rows
from hintsite.core.models import ChatUser
from preferences.conversation import replies
from preferences.conversation.answering import take_answer
from preferences.conversation.asking import Asker
from preferences.conversation.outdating import DETAILS, of_those_named
from preferences.conversation.question import Arrival, OpenQuestion
from preferences.conversation.replies import Reply
from preferences.conversation.requests import Forget, KeepSecret, ListSaved, ShowAgain, Undo, about
from preferences.conversation.utterance import Utterance
from preferences.conversation.waiting import WaitingNeeds
from preferences.memory import Memory
from preferences.models import Conversation, Kind, MemoryLink, Preference, Proposal, Question, Stage
from preferences.models.content import IMPORTED
from preferences.proposals import confirm
from preferences.proposals.fingerprints import fingerprints_of
from preferences.proposals.inferring import statement_from
from preferences.proposals.preview import Preview
from preferences.proposals.propose import WhyNot, already_saved, propose, restates
from preferences.reading import Statement, holds_secret
from preferences.reading.filing.categories import OTHER
from preferences.saved.conflicts import conflicts_of
from preferences.saved.save import without

_CONVERSATION = "SELECT {columns} FROM preferences_conversation WHERE user_id = %s"
_QUESTION = "SELECT {columns} FROM preferences_question WHERE user_id = %s AND conversation_id = %s"


class StoredDialogue:
    """Loads a dialogue's rows, in the same round trip as the turn's other reads."""

    def __init__(self, user: ChatUser, said: Utterance, *, is_expected: bool) -> None:
        """Unless a dialogue `is_expected`, the user's preferences are loaded only if it is resumed after all."""
        self._user, self._said = user, said
        self._conversations = fast_rows.select(Conversation, _CONVERSATION, [user.pk])
        self._questions = fast_rows.select(Question, _QUESTION, [user.pk, said.message.conversation_id])
        self._memory = self._load_memory() if is_expected else None

    @property
    def is_under_way(self) -> bool:
        """Whether a question is open in this thread, or a need waits to be asked about."""
        has_question = any(question.stage != Stage.IDLE for question in self._questions)
        return has_question or any(conversation.waiting_need_ids for conversation in self._conversations)

    def resume(self, arrival: Arrival | None = None) -> "Dialogue":
        user, message = self._user, self._said.message
        conversation = next(iter(self._conversations), None) or Conversation(user=user)
        row = next(iter(self._questions), None) or Question(user=user, conversation_id=message.conversation_id)
        question = OpenQuestion(row, message, arrival)
        return Dialogue(self._said, conversation, question, self._memory or self._load_memory())

    def _load_memory(self) -> Memory:
        said, message = self._said, self._said.message
        fingerprints = fingerprints_of(self._user, [*said.statements, *said.held_needs, *said.replacements])
        return Memory(self._user, message.now, message.rules, fingerprints)


class Dialogue:
    """Decides what to say about preferences. Everything happens in memory until `record`."""

    def __init__(self, said: Utterance, conversation: Conversation, question: OpenQuestion, memory: Memory) -> None:
        self.said, self.message, self.conversation = said, said.message, conversation
        self.question, self.memory = question, memory
        self.asker = Asker(said.message, conversation, question, memory, states_something=bool(said.statements))
        self.voice = self.asker.voice
        self.waiting = WaitingNeeds(conversation, memory)
        if question.never_went_out:
            self.waiting.add(self.asker.queue)

    def respond(self) -> Reply:
        """The reply to a user's message."""
        if self.message.sensitive:
            self.waiting.add(self.asker.queue if self.question.is_open else [])
            self.waiting.add(self.asker.propose(self.said.held_needs, is_start=False))
            return self._finish(self._take_statements())  # Only a request to remember is left in them.
        reply = self._reply()
        self.waiting.add(self.asker.propose(self._overlooked_needs(), is_start=False))
        if not self.question.stays_open and not self.conversation.questions_off and (needs := self.waiting.proposals):
            self.asker.queue = needs
            reply = reply.then(self.asker.ask()) if reply else self.asker.ask()
        return self._finish(reply)

    def ask_proposed(self) -> Reply:
        """Ask what the chat's LLM proposes. It waits behind a question that the same message has drawn."""
        asker, statements, is_same_turn = self.asker, self.said.statements, self._is_same_turn
        if asker.current and restates(statements, [asker.current]) and not statements[0].replaces:
            return self._finish(asker.ask_again(handled=False))
        if not (proposals := asker.propose(statements, is_start=not is_same_turn)):
            self.waiting.add(asker.propose(self.said.held_needs, is_start=False))
            self.question.keep()
            return self._finish(None)
        if is_same_turn and asker.has_question and proposals[0] is not asker.current:
            asker.put_last(proposals)
            return self._finish(asker.ask_again(handled=False))
        asker.put_first(proposals)
        return self._finish(asker.ask())

    def ask_to_forget(self, preference: Preference) -> Reply:
        """Ask what the chat's LLM would forget, along with what the same message has already offered to forget."""
        asker = self.asker
        joins = self._is_same_turn and self.question.stage in (Stage.FORGETTING, Stage.CLEARING)
        to_delete = [one for one in self.memory.saved if one == preference or (joins and one in asker.listed)]
        if not self._is_same_turn:
            asker.put_first([])
        stage = Stage(self.question.stage) if joins else Stage.FORGETTING
        return self._finish(asker.ask_to_forget(to_delete, handled=False, stage=stage))

    @property
    def _is_same_turn(self) -> bool:
        """Whether the open question came of the message that the chat's LLM is still answering."""
        message_id = self.message.message_id
        return self.question.is_open and bool(message_id) and message_id == self.question.row.message_id

    def propose_for_buttons(self, *, in_distress: bool) -> Reply:
        """Proposals for a chat that shows them all with buttons of its own. The open question is left alone."""
        said, memory = self.said, self.memory
        self.question.keep()
        proposals, passed_over = propose(memory, self.message, said.statements, limits=None)
        if in_distress:
            self.waiting.add(propose(memory, self.message, said.held_needs, limits=None).proposals)
        else:
            proposals = list({id(one): one for one in self.waiting.proposals + proposals}.values())
            self.waiting.remove(proposals)
        for proposal in proposals:
            proposal.shown = True
            memory.save_later(proposal)
        previews = [Preview.of(proposal, memory.saved, self.voice) for proposal in proposals]
        return Reply(proposals=previews, passed_over=said.passed_over | passed_over)

    def record(self, reply: Reply) -> Reply:
        """Write every change. Returns the reply with its question's id and time."""
        self.memory.record()
        self.waiting.record()
        self.asker.record()
        row = self.question.row
        return replace(reply, question_id=row.question_id, asked_at=row.asked_at) if reply.asks else reply

    def _finish(self, reply: Reply | None) -> Reply:
        """Add why questions were held back, and make sure that each need behind the question gets its turn."""
        reply = reply or Reply()
        if reply.asks:
            asked = [preview.proposal for preview in reply.proposals[:1]]
            self.waiting.add([one for one in self.asker.queue if not any(one is shown for shown in asked)])
            self.waiting.remove(asked)
            if self.said.statements or self.said.changes or self.said.request:
                self.question.note_cause()
        passed_over = self.said.passed_over | self.asker.passed_over
        return replace(reply, passed_over=passed_over, language=self.conversation.language)

    def _overlooked_needs(self) -> list[Statement]:
        """The needs that the message states beside an answer or an edit, and that the reply has left out."""
        asker = self.asker
        needs = [one for one in self.said.statements if one.kind == "need" and one not in asker.considered]
        return [one for one in needs if not (asker.current and restates([one], [asker.current]))]

    def _reply(self) -> Reply | None:
        said, question, asker = self.said, self.question, self.asker
        if self.message.question_id and not (
            question.evidence.names_question and asker.has_question and asker.is_as_shown
        ):
            question.keep()
            if question.is_open and not said.is_only_an_answer:  # The chat replies to it.
                question.interrupt()
            return replace(Reply.saying(self.voice.say("question_closed")), handled=said.is_only_an_answer)
        if not (answered := take_answer(said, asker)):
            return self._take_other_message()
        following = None
        if not answered.asks:
            self._queue_addition()
            if said.goes_on and (said.statements or said.changes or said.request):
                self.memory.flush()  # The rest of the message may be about what was just saved.
            following = (self._serve_request() or self._take_statements()) if said.goes_on else None
            if not (following and following.asks):
                following = following.then(asker.ask()) if following else asker.ask()
        return replace(answered.then(following), handled=answered.handled and not said.goes_on)

    def _take_other_message(self) -> Reply | None:
        """Reply to a message that answers nothing, and decide what becomes of the open question."""
        question = self.question
        reply = self._serve_request() or self._take_statements()
        if reply and reply.asks:
            return reply
        if self._queue_addition() or (question.was_dropped and not reply and self._may_repeat_question()):
            return self.asker.ask_again(handled=False)
        if question.was_dropped:
            question.keep()
        elif self._question_outlasts_message():
            question.interrupt()
        return reply

    def _may_repeat_question(self) -> bool:
        current = self.asker.current
        is_need = current is not None and current.kind == Kind.NEED
        return not self.message.feedback and (is_need or not self.memory.is_quiet)

    def _question_outlasts_message(self) -> bool:
        """Whether the open question stays open, although the message is no answer to it."""
        said, evidence, current = self.said, self.question.evidence, self.asker.current
        if not self.asker.has_question or self.question.never_went_out:
            return False
        if said.is_filler or not (evidence.sent_after_question or evidence.names_question):
            return True
        if not current:
            return False
        # Whoever says yes after a burst believes that their allergy is saved, so that yes must show it again.
        return current.kind != Kind.TASTE and said.is_afterthought and evidence.nothing_in_between

    def _queue_addition(self) -> bool:
        """After "I'm allergic to walnuts", "and pecans" says the same of them."""
        asker, words = self.asker, self.said.addition
        if not (words and asker.current and asker.current.value) or asker.considered:
            return False
        alike = {name: getattr(asker.current, name) for name in DETAILS}
        new = statement_from(alike | {"value": words}, asker.current.language, self.message.rules.min_confidence)
        if new.category != asker.current.category or new.category == OTHER or holds_secret(words):
            return False
        added = asker.propose([replace(new, cue=asker.current.cue)], is_start=False)
        asker.put_last(added)
        return bool(added)

    # Requests

    def _serve_request(self) -> Reply | None:
        saved = self.memory.saved
        match self.said.request:
            case ListSaved(subject):
                if found := about(subject, saved) if subject else saved:
                    return replies.listing(self.voice, "summary", found).then(self._link_to_page())
                nothing = Reply.saying(self.voice.say("nothing_like_that" if subject else "nothing_saved"))
                return nothing.then(self._link_to_page())
            case ShowAgain():
                return self.asker.ask(handled=True)
            case KeepSecret():
                return Reply([self.voice.say("secret")])
            case Undo() as request if latest := request.among(saved, self.message.now):
                self.question.is_answered = False
                self.asker.put_first([])
                return self.asker.ask_to_forget(latest, handled=True, stage=Stage.UNDOING)
            case Forget() as request:
                return self._offer_to_forget(request)
        return None

    def _link_to_page(self) -> Reply | None:
        """A bubble with a link to the user's page, if that can be reached from outside."""
        message = self.message
        if not (settings.HINTSITE_PUBLIC_URL and self.voice.text("memory_link")):
            return None
        link, url = MemoryLink.make(self.memory.user, message.now, self.voice.language, str(message.time_zone or ""))
        self.memory.save_later(link)
        return Reply([self.voice.say("memory_link", url=url)])

    def _offer_to_forget(self, request: Forget) -> Reply | None:
        to_delete = request.among(self.memory.saved)
        is_of_everything = not (request.subject or request.sparing)
        if is_of_everything:  # What was still to be asked goes at once, but waiting needs and imports go with the rest.
            self.asker.queue = []
            imported = [one for one in self.memory.pending if one.cue == IMPORTED]
            staying = self.waiting.proposals + imported if to_delete else []
            confirm.withdraw(self.memory, without(self.memory.pending, staying))
        elif not request.subject:  # The exception may be a need that is not saved yet.
            self.waiting.add(self.asker.queue)
            self.asker.queue = []
        elif not request.sparing:
            to_delete = of_those_named(to_delete, self.message.text.written)
        if not to_delete:
            return None if request.may_be_for_chat else Reply.saying(self.voice.say("nothing_like_that"))
        restated = already_saved(self.memory, [one for one in self.said.statements if one.kind == "need"])
        if not (to_delete := without(to_delete, [one for one in restated if one.kind == Kind.NEED])):
            return None
        self.asker.put_first(self.asker.propose(self.said.statements))  # "Forget sushi and remember that I love ramen"
        return self.asker.ask_to_forget(
            to_delete, handled=True, stage=Stage.CLEARING if is_of_everything else Stage.FORGETTING
        )

    # Statements, and changes of mind

    def _take_statements(self) -> Reply | None:
        said, asker = self.said, self.asker
        outdated = self._outdated()
        # What takes the place of a saved preference is asked about as surely as a "remember that".
        successors = [replace(new, requested=True) for new in said.successors(outdated)]
        stated = said.statements_beside_changes if outdated else said.statements
        succeeded = {new.value for new in successors}
        proposals = asker.propose([*successors, *(one for one in stated if one.value not in succeeded)])
        if not proposals and not outdated:
            return self._say_if_known() or self._say_if_too_many()
        # A need that has had to wait goes before a new taste, though not before a new need.
        needs = [] if self.message.sensitive or outdated else self.waiting.proposals
        asker.put_first(sorted(proposals + needs, key=lambda proposal: proposal.kind != Kind.NEED))
        outdated = self._hand_over(outdated, proposals) if said.changes or said.is_an_update else []
        return asker.ask_to_forget(outdated, handled=False) if outdated else asker.ask()

    def _outdated(self) -> list[Preference]:
        """The saved preferences that the message says have ended, as far as we may ask about them now."""
        outdated = self.said.outdates(self.memory.saved)
        if self.said.is_requested:
            return outdated
        if self.conversation.questions_off:
            return []
        return [one for one in outdated if one.kind == Kind.NEED or not self.memory.is_quiet]

    def _hand_over(self, outdated: list[Preference], proposals: list[Proposal]) -> list[Preference]:
        """Let each new preference replace what it succeeds, and return what is left to forget."""
        successors = self.said.successors(outdated)
        for proposal in proposals:
            conflicts, ended = conflicts_of(proposal, self.memory.saved), {old.pk for old in outdated}
            replaced = [old for old in conflicts if self.said.is_an_update or old.pk in ended]
            if any(restates([new], [proposal]) for new in successors):
                replaced = [*conflicts, *outdated]
            proposal.replaces = sorted({old.pk for old in replaced})
            outdated = without(outdated, replaced)
        return outdated

    def _say_if_too_many(self) -> Reply | None:
        is_refused = self.said.is_requested and WhyNot.TOO_MANY_PENDING in self.asker.passed_over.values()
        return Reply([self.voice.say("too_many_waiting")]) if is_refused else None

    def _say_if_known(self) -> Reply | None:
        if not (known := already_saved(self.memory, [one for one in self.said.statements if one.requested])):
            return None
        return replace(replies.listing(self.voice, "already_saved", known), handled=self.said.is_only_a_request)
