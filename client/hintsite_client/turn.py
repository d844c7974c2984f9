"""The answers that hold bubbles, and how they join the chat's own reply."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, Protocol, Self

from hintsite_client.results import HintDecision, Proposal

# A question mark outside a URL, or the usual ways to ask for a yes without one, in the service's languages.
ASKS = re.compile(
    r"\?(?!\w)|(?:^|\s)[^\s/?]*\?|[\uff1f\u061f\u00bf\u2753\u2754]"
    r"|(?:^|[.!,:;\n\u2014-]) ?(?:(?:is|are|does|did|shall|should|would|want|wanna|ready to|sounds? good to"
    r"|how about|what about)\b|(?:can|could|may|do|will|have|ok|okay) (?:i|we|you|u|it|that|this|to|if)\b)"
    r"|\b(?:reply|respond|answer|text|type|say|send|tap|press)\b[^.!\n]{0,20}\b(?:yes|y|ok|okay)\b"
    r"|\by(?:es)?(?:/| or )no?\b"
    r"|\b(?:let me know|lmk|tell me)\b(?![^.!\n]{0,80}\b(?:anything else|questions)\b)"
    r"|\b(?:want|like|need) me to\b|\b(?:shall|should) (?:i|we)\b|\b(?:would|do) (?:you|u)\b"
    r"|\bworks? for (?:you|u)\b"
    r"|\bif (?:you|u)(?:['\u2019]d| would)? (?:want|like|wish|agree)\b|\bconfirm\b|\bsay the word\b|"
    r"\b(?:your|the) go.ahead\b"
    r"|\b(?:confirm(?:a|ar|as|e|er|es|ez)|conferm(?:a|are|i)|bestätigen?)\b"
    r"|(?:respond[ae]|répond|rispond|antworte|escrib[ae]|escrev[ae]|digite|écri|scriv|schreib)[^.!\n]{0,25}"
    r"(?:\b(?:si|sim|oui|ja)\b|\bs[íì])"
    r"|\b(?:av[ií]same|dime si|si quieres|si (?:lo )?desea|me avis[ae]|me diga se|se (?:você )?quiser|bescheid|soll ich"
    r"|wenn (?:du|sie) (?:willst|möchte|wollen|magst)|di(?:s|tes)-moi si"
    r"|si (?:tu|vous) (?:le )?(?:veux|voulez|souhaite)|fammi sapere|dimmi se|se (?:vuoi|vuole|desider))",
    re.IGNORECASE,
)


class Reporter(Protocol):
    """Queues a report about one message. `Report` in outbox.py says what each kind means."""

    def __call__(self, what: Literal["asked", "missed", "undelivered"], question_id: str | None = None) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Bubbles:
    """Texts for the chat to send after its own reply."""

    bubbles: list[str]
    asks: bool = False  # The last bubble is a question that waits for an answer.
    question_id: str | None = None  # Send it back with a button's answer.
    asked_at: datetime | None = None  # By the service's clock.
    proposals: list[Proposal] = field(default_factory=list)
    why_not: str | None = None  # Why something that was stated drew no question, such as "saved" or "sensitive".
    _reports: tuple[Reporter, ...] = field(default=(), repr=False, compare=False)

    def join(
        self, reply: str | Sequence[str] | None = None, *, reply_asks: bool | None = None, streamed: bool = False
    ) -> list[str]:
        """The bubbles to send: the chat's own, then ours. Call it just before you send them.

        It tells the service that our question has gone out, and no typed yes counts before that.
        After two questions a "yes" could answer either, so ours is dropped and reported as undelivered if the reply
        asks something. Pass `reply_asks` where you know better than its wording shows.
        A reply that was `streamed` has reached the user already, and is left out.
        """
        own = [bubble for bubble in ([reply] if isinstance(reply, str) else reply or []) if bubble]
        if reply_asks is None:
            reply_asks = any(ASKS.search(bubble) for bubble in own)
        own = [] if streamed else own
        if self._reports and (self.asks or reply_asks):
            self._reports[-1]("asked", None if reply_asks else self.question_id)
        if not (self.asks and reply_asks):
            return own + self.bubbles
        for report in self._reports:
            report("undelivered", self.question_id)
        return own + self.bubbles[:-1]

    def report_undelivered(self) -> None:
        """Say that the bubbles never reached the user. Returns at once; the report goes out in the background."""
        for report in self._reports:
            report("undelivered")


@dataclass(frozen=True, kw_only=True)
class Proposed(Bubbles):
    """The answer of `propose`. With `ask=True`, `bubbles` holds the one question that is now open."""

    bubbles: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Turn(Bubbles, HintDecision):
    handled: bool  # The bubbles answer the user, so the chat need not write a reply.
    language: str | None = None  # The message's, in two letters. None if unsure.
    prompt: str | None = None  # With `recall=True`: the relevant preferences, ready for an LLM.
    _run_tool: Callable[["Turn", str, object], Any] | None = field(default=None, repr=False, compare=False)

    def run_tool(self, name: str, arguments: object) -> Any:
        """Run a call of one of the client's `tools`, and return the text for the LLM. With `AsyncClient`, await it.

        The arguments may be JSON or parsed. Bad ones give a sentence, never an error. A question joins the bubbles.
        """
        if not self._run_tool:
            raise TypeError("Only a turn that a client has given can run tools.")
        return self._run_tool(self, name, arguments)

    def with_question(self, proposed: Proposed) -> Self:
        """This turn, ending in the question of `propose(ask=True)`. Only one is open at a time."""
        if not proposed.asks:
            return self
        return replace(
            self,
            bubbles=(self.bubbles[:-1] if self.asks else self.bubbles) + proposed.bubbles,
            asks=True,
            question_id=proposed.question_id,
            asked_at=proposed.asked_at,
            proposals=proposed.proposals,
            _reports=self._reports + proposed._reports,
        )
