"""Trying messages against a set of hints, as a new user would send them. Nothing here writes."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

from capabilities.engine.decide import Standing, decide, facing
from capabilities.engine.match import Candidate, Catalogue
from capabilities.models import Hint, Reason
from capabilities.models.audience import Audience
from hintsite.core.line_lists import lines
from hintsite.core.message import Message
from hintsite.core.models import ChatUser, UserKey
from hintsite.core.policy import Policy, live_policy
from hintsite.language.text import Text

NEW_USER = UserKey("", playground=True)

Verdicts = dict[str, tuple[Candidate, Reason]]


def verdicts(message: Message, catalogue: Catalogue) -> Verdicts:
    """As if every hint were for everyone, so that one can be tuned before it is rolled out."""
    return _verdicts(message, [_for_everyone(candidate) for candidate in catalogue.candidates(message.text)])


def verdicts_today(message: Message, catalogue: Catalogue) -> Verdicts:
    """With audiences and rollouts as they are."""
    return _verdicts(message, catalogue.candidates(message.text))


def _for_everyone(candidate: Candidate) -> Candidate:
    hint = copy(candidate.hint)
    hint.rollout_percent = 100
    return replace(candidate, hint=hint, audience=Audience({}))


def _verdicts(message: Message, candidates: list[Candidate]) -> Verdicts:
    reasons = decide(facing(message, candidates), candidates, Standing(ChatUser()), asks=False)
    return {candidate.hint.slug: (candidate, reason) for candidate, reason in zip(candidates, reasons, strict=True)}


def hint_shown(found: Verdicts) -> Hint | None:
    return next((candidate.hint for candidate, reason in found.values() if reason == Reason.SHOWN), None)


def unpaused_policy() -> Policy:
    """A pause would hide what the hints do."""
    policy = replace(live_policy.get(), rules=copy(live_policy.get().rules))
    policy.rules.paused = False
    return policy


@dataclass(frozen=True)
class Outcome:
    """What one message gets from one hint, before and after an edit. `wanted` is None outside its examples."""

    message: str
    wanted: bool | None
    before: Reason
    after: Reason
    score: float | None
    taken_from: str  # The other hint that it gets today, and would get no longer.
    is_anothers: bool = False  # It is one of that hint's examples.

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
    """For its own examples, the sample, and those examples of other hints that it would take from them."""
    today, afterwards, policy = Catalogue.with_changes([]), Catalogue.with_changes([edited]), unpaused_policy()
    alone = Catalogue([edited])

    def outcome(text: Text, wanted: bool | None = None) -> Outcome:
        message = Message(user=NEW_USER, text=text, policy=policy)
        before, after = verdicts(message, today), verdicts(message, afterwards)
        old, new = (found[edited.slug][1] if edited.slug in found else Reason.NO_MATCH for found in (before, after))
        loser = hint_shown(before) if new == Reason.SHOWN != old else None
        return Outcome(text.written, wanted, old, new, _score(edited, text, after, alone), str(loser or ""))

    others = (
        Text.of(line) for hint in today.hints.values() if hint.slug != edited.slug for line in lines(hint.examples)
    )
    contested = (outcome(text) for text in others if any(found.match.on_topic for found in alone.candidates(text)))
    return [
        *(outcome(Text.of(example), True) for example in lines(edited.examples)),
        *(outcome(Text.of(example), False) for example in lines(edited.counter_examples)),
        *(outcome(Text.of(written)) for written in dict.fromkeys(sample)),
        *(replace(found, is_anothers=True) for found in contested if found.taken_from),
    ]


def _score(hint: Hint, text: Text, found: Verdicts, alone: Catalogue) -> float | None:
    """None where examples could change nothing. A trigger with no examples behind it is a guess."""
    if hint.slug not in found:
        takes_paraphrases = hint.catch_paraphrases or not (hint.triggers or hint.keywords)
        return alone.matcher.score(hint.slug, text) if takes_paraphrases else None
    match = found[hint.slug][0].match
    return 0.5 if match.score is None and match.on_topic else match.score
