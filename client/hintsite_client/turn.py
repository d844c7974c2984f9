"""The answers that hold bubbles, and how they join the chat's own reply."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from hintsite_client.results import HintDecision, Proposal

QUESTION_MARK = re.compile(r"\?(?!\w)|[\uff1f\u061f]")  # In a URL, a word follows it.

Report = Callable[[str | None], None]  # Takes a question's id if only that was lost.


@dataclass(frozen=True, kw_only=True)
class Bubbles:
    bubbles: list[str]
    asks: bool = False  # The last bubble is a question that waits for an answer.
    question_id: str | None = None  # Send it back with a button's answer.
    asked_at: datetime | None = None  # By the service's clock.
    proposals: list[Proposal] = field(default_factory=list)
    _reports: tuple[Report, ...] = field(default=(), repr=False, compare=False)

    def join(self, reply: str | Sequence[str] | None = None, *, reply_asks: bool | None = None) -> list[str]:
        """The bubbles to send: the chat's own, then ours.

        After two questions a "yes" could answer either, so ours is then dropped and reported as undelivered.
        A reply asks if it has a question mark; pass `reply_asks` where you know better.
        """
        own = [bubble for bubble in ([reply] if isinstance(reply, str) else reply or []) if bubble]
        if reply_asks is None:
            reply_asks = any(QUESTION_MARK.search(bubble) for bubble in own)
        if not (self.asks and reply_asks):
            return own + self.bubbles
        for report in self._reports:
            report(self.question_id)
        return own + self.bubbles[:-1]

    def report_undelivered(self) -> None:
        """Say that the bubbles never reached the user. Returns at once; the report goes out in the background."""
        for report in self._reports:
            report(None)


@dataclass(frozen=True, kw_only=True)
class Proposed(Bubbles):
    """With `ask=True`, `bubbles` holds the one question that is now open."""

    bubbles: list[str] = field(default_factory=list)
    why_not: str | None = None  # Why there is no proposal, such as "saved" or "declined".


@dataclass(frozen=True, kw_only=True)
class Turn(Bubbles, HintDecision):
    handled: bool  # The bubbles answer the user, so the chat need not write a reply.
    prompt: str | None = None  # With `recall=True`: the relevant preferences, ready for an LLM.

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
