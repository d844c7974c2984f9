"""The answer to one message, and how it joins the chat's own reply."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from hintsite_client.results import HintDecision, Proposal

QUESTION_MARK = re.compile(r"\?(?!\w)|[\uff1f\u061f]")  # In a URL, a word follows it.


@dataclass(frozen=True, kw_only=True)
class Turn(HintDecision):
    bubbles: list[str]
    handled: bool  # The bubbles answer the user, so the chat need not write a reply.
    asks: bool = False  # The last bubble is a question that waits for an answer.
    proposals: list[Proposal] = field(default_factory=list)
    prompt: str | None = None  # With `recall=True`: the relevant preferences, ready for an LLM.
    _report: Callable[[], None] | None = field(default=None, repr=False, compare=False)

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
        self.report_undelivered()
        return own + self.bubbles[:-1]

    def report_undelivered(self) -> None:
        """Say that the bubbles never reached the user. Returns at once; the report goes out in the background."""
        if self._report:
            self._report()
