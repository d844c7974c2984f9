"""Trying messages against a set of hints, as a new user would send them. Nothing here writes."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

from capabilities.engine import decide
from capabilities.engine.decide import Standing
from capabilities.engine.match import Candidate, Catalogue
from capabilities.models import Hint
from capabilities.models.reason import Reason
from hintsite.core.line_lists import lines
from hintsite.core.message import Message
from hintsite.core.models import ChatUser, UserKey
from hintsite.core.policy import live_policy
from hintsite.language.text import Text

NEW_USER = UserKey("", playground=True)


def verdicts(message: Message, catalogue: Catalogue) -> dict[str, tuple[Candidate, Reason]]:
    candidates = catalogue.candidates(message.text)
    reasons = decide.decide(message, candidates, Standing(ChatUser()), asks=False)
    return {candidate.hint.slug: (candidate, reason) for candidate, reason in zip(candidates, reasons, strict=True)}


@dataclass(frozen=True)
class Outcome:
    """What one message gets from one hint, before and after an edit. `wanted` is None outside its examples."""

    message: str
    wanted: bool | None
    before: Reason
    after: Reason

    @property
    def gained(self) -> bool:
        return self.after == Reason.SHOWN != self.before

    @property
    def lost(self) -> bool:
        return self.before == Reason.SHOWN != self.after

    @property
    def is_wrong(self) -> bool:
        """An example that gives way to another hint, or whose hint has no text, is still understood."""
        understood = self.after in (Reason.SHOWN, Reason.OUTRANKED, Reason.NO_HINT_TEXT)
        return self.wanted is not None and self.wanted != understood


def outcomes_of_edit(edited: Hint, sample: Iterable[str]) -> list[Outcome]:
    before, after = Catalogue.with_changes([]), Catalogue.with_changes([edited])
    # A pause would hide every difference.
    policy = replace(live_policy.get(), rules=copy(live_policy.get().rules))
    policy.rules.paused = False

    def outcome(written: str, wanted: bool | None) -> Outcome:
        message = Message(user=NEW_USER, text=Text.of(written), policy=policy)
        return Outcome(written, wanted, _reason(edited.slug, message, before), _reason(edited.slug, message, after))

    return [
        *(outcome(example, True) for example in lines(edited.examples)),
        *(outcome(example, False) for example in lines(edited.counter_examples)),
        *(outcome(written, None) for written in dict.fromkeys(sample)),
    ]


def _reason(slug: str, message: Message, catalogue: Catalogue) -> Reason:
    verdict = verdicts(message, catalogue).get(slug)
    return verdict[1] if verdict else Reason.NO_MATCH
