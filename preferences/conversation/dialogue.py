"""One turn of the conversation about preferences. The caller holds the user's lock."""

import re
from dataclasses import replace

from hintsite.core.db import fast_rows
from hintsite.core.models import ChatUser
from preferences.conversation import replies
from preferences.conversation.answering import take_answer
from preferences.conversation.asking import Asker
from preferences.conversation.changes import DETAILS
from preferences.conversation.question import Arrival, Question, Visibility
from preferences.conversation.replies import Reply
from preferences.conversation.requests import Forget, KeepSecret, ListSaved, ShowAgain, Undo, about
from preferences.conversation.utterance import Utterance
from preferences.memory import Memory
from preferences.models import Conversation, Kind, Preference, Proposal, Stage
from preferences.proposals.confirm import withdraw_pending
from preferences.proposals.fingerprints import fingerprints_of
from preferences.proposals.inferring import statement_from
from preferences.proposals.propose import WhyNot, already_saved, restates
from preferences.reading import holds_secret
from preferences.reading.filing.categories import OTHER
from preferences.saved.conflicts import conflicts_of
from preferences.saved.save import without

_CONVERSATION = "SELECT {columns} FROM preferences_conversation WHERE user_id = %s"
_GOES_ON = re.compile(r"[.!?;\n]\s+\w|\b(?:when|and|so|then) (?:you|u|please|book|find|tell|show|get|what|can)\b")


class StoredDialogue:
    """Asks for a dialogue's rows, which then come with the turn's other reads."""

    def __init__(self, user: ChatUser, said: Utterance, *, is_expected: bool) -> None:
        """Unless a dialogue is expected, the user's preferences are left until there is one."""
        self._user, self._said = user, said
        self._conversation = fast_rows.select(Conversation, _CONVERSATION, [user.pk])
        self._memory = self._load_memory() if is_expected else None

    @property
    def has_open_question(self) -> bool:
        return any(conversation.stage != Stage.IDLE for conversation in self._conversation)

    def resume(self, arrival: Arrival | None = None) -> "Dialogue":
        conversation = next(iter(self._conversation), None) or Conversation(user=self._user)
        return Dialogue(self._said, conversation, self._memory or self._load_memory(), arrival)

    def _load_memory(self) -> Memory:
        said, message = self._said, self._said.message
        fingerprints = fingerprints_of(self._user, [*said.statements, *said.replacements])
        return Memory(self._user, message.now, message.rules, fingerprints)


class Dialogue:
    """`respond` works in memory, and `record` writes."""

    def __init__(self, said: Utterance, conversation: Conversation, memory: Memory, arrival: Arrival | None) -> None:
        self.said, self.message, self.conversation, self.memory = said, said.message, conversation, memory
        self.question = Question(conversation, said.message, arrival)
        self.asker = Asker(said.message, conversation, self.question, memory)
        self.voice = self.asker.voice

    def respond(self) -> Reply:
        return replace(self._reply() or Reply(), passed_over=self.asker.passed_over)

    def put_proposal(self) -> Reply:
        """Ask what the chat's LLM proposes. It waits behind a question that the same message has drawn."""
        asker, message_id = self.asker, self.message.message_id
        is_same_turn = bool(message_id) and message_id == self.conversation.message_id
        if asker.current and restates(self.said.statements, [asker.current]):
            return asker.ask_again(handled=False) or Reply()
        if not (
            proposals := asker.propose(self.said.statements, is_start=not (is_same_turn and self.question.is_open))
        ):
            self.question.keep()
            return Reply(passed_over=asker.passed_over)
        if is_same_turn and self.question.is_open:
            asker.queue += [proposal for proposal in proposals if proposal not in asker.queue]
            if reply := asker.ask_again(handled=False):
                return reply
        asker.put_first(proposals)
        return asker.ask() or Reply()

    def record(self, reply: Reply) -> Reply:
        """Returns the reply with its question's id and time."""
        self.memory.record()
        self.question.stamp()
        fast_rows.save(conversation := self.conversation)
        return (
            replace(reply, question_id=conversation.question_id, asked_at=conversation.asked_at)
            if reply.asks
            else reply
        )

    def _reply(self) -> Reply | None:
        said, question = self.said, self.question
        if self.message.sensitive:
            return self._take_statements()  # Only a request to remember is left in them.
        if self.message.question_id and not self._can_be_answered():
            question.keep()
            return replace(Reply.saying(self.voice.say("question_closed")), handled=said.is_only_an_answer)
        if not (answered := take_answer(said, self.asker)):
            return self._take_subject()
        following = None
        if not answered.asks:
            self._queue_addition()
            following = (self._serve_request() or self._take_statements()) if said.goes_on else None
            if not (following and following.asks):
                following = following.then(self.asker.ask()) if following else self.asker.ask()
        return replace(answered.then(following), handled=answered.handled and not said.goes_on)

    def _can_be_answered(self) -> bool:
        is_unsettled = bool(self.asker.current or self.question.stage == Stage.FORGETTING)
        return self.question.is_named and is_unsettled and self.asker.is_as_shown

    def _take_subject(self) -> Reply | None:
        """For a message that answers nothing. It decides what becomes of the open question."""
        question, current = self.question, self.asker.current
        reply = self._serve_request() or self._take_statements()
        if reply and reply.asks:
            return reply
        if self._queue_addition():
            return self.asker.ask_again(handled=False)
        if question.was_dropped and not (reply or self.message.feedback or self.memory.is_quiet):
            return self.asker.ask_again(handled=False)
        if question.was_dropped or question.was_crossed:
            question.keep()
        elif self.said.is_filler or (current and self._outlasts_message(current)):
            question.keep(Visibility.BURIED)
        return reply

    def _outlasts_message(self, current: Proposal) -> bool:
        """Whoever says yes after a burst believes that their allergy is saved, so that yes must show it again."""
        is_burst = current.kind != Kind.TASTE and self.said.is_afterthought and not self.question.was_buried
        return is_burst or restates(self.said.statements, [current])

    def _queue_addition(self) -> bool:
        """After "I'm allergic to walnuts", "and pecans" says the same of them."""
        asker, words = self.asker, self.said.addition
        if not (words and asker.current and asker.current.value) or self.said.statements:
            return False
        alike = {name: getattr(asker.current, name) for name in DETAILS}
        new = statement_from(alike | {"value": words}, min_confidence=self.message.rules.min_confidence)
        if new.category != asker.current.category or new.category == OTHER or holds_secret(words):
            return False
        added = asker.propose([replace(new, cue=asker.current.cue)], is_start=False)
        asker.queue += [proposal for proposal in added if proposal not in asker.queue]
        return bool(added)

    # Requests

    def _serve_request(self) -> Reply | None:
        saved = self.memory.saved
        match self.said.request:
            case ListSaved(subject):
                if found := about(subject, saved) if subject else saved:
                    return replies.listing(self.voice, "summary", found)
                return Reply.saying(self.voice.say("nothing_like_that" if subject else "nothing_saved"))
            case ShowAgain():
                return self.asker.ask(handled=True)
            case KeepSecret():
                return Reply([self.voice.say("secret")])
            case Undo() as request if latest := request.among(saved, self.message.now):
                self.question.is_answered = False
                return self.asker.ask_to_forget(latest, handled=True)
            case Forget() as request:
                return self._offer_to_forget(request)
        return None

    def _offer_to_forget(self, request: Forget) -> Reply | None:
        if request.loose and self.said.statements:  # "forget that I like tea"
            request = Forget(self.said.statements[0].value)
        if not request.subject:  # "Everything" takes in what was still to be asked.
            withdraw_pending(self.memory)
        if not (doomed := request.among(self.memory.saved)):
            return None if request.may_be_for_chat else Reply.saying(self.voice.say("nothing_like_that"))
        self.asker.put_first([])
        return self.asker.ask_to_forget(doomed, handled=True)

    # Statements, and changes of mind

    def _take_statements(self) -> Reply | None:
        said, asker = self.said, self.asker
        may_ask = said.is_requested or not (self.memory.is_quiet or self.conversation.questions_off)
        outdated = said.outdates(self.memory.saved) if may_ask else []
        # What takes the place of a saved preference is asked about as surely as a "remember that".
        is_due = bool(outdated) or said.is_requested
        successors = said.successors(outdated)
        replacements = [replace(new, requested=is_due) for new in successors if is_due or not new.new_category]
        proposals = asker.propose([*replacements, *said.statements_beside(outdated)])
        if not proposals and not outdated:
            return self._say_if_known() or self._say_if_too_many()
        asker.put_first(proposals)
        outdated = self._hand_over(outdated, proposals) if said.changes or said.is_an_update else []
        return asker.ask_to_forget(outdated, handled=False) if outdated else asker.ask()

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
        # The chat still answers the rest of "remember that I like tea. what's the weather?".
        goes_on = _GOES_ON.search(self.message.text.folded)
        return replace(replies.listing(self.voice, "already_saved", known), handled=not goes_on)
