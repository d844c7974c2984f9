"""Trying messages against a set of hints, as a new user would send them. Nothing here writes."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace

from capabilities.engine.decide import HintState, decide, with_candidates
from capabilities.engine.match import Candidate, Catalogue
from capabilities.models import Hint, Reason
from capabilities.models.audience import Audience
from capabilities.models.hint import without_identifiers
from hintsite.core.line_lists import lines
from hintsite.core.message import Message
from hintsite.core.models import ChatUser, UserKey
from hintsite.core.policy import Policy, live_policy
from hintsite.language.packs import name_of
from hintsite.language.text import Text

NEW_USER = UserKey("", playground=True)

Verdicts = dict[str, tuple[Candidate, Reason]]


def verdicts(message: Message, catalogue: Catalogue) -> Verdicts:
    """Each matching hint's candidate and reason, by slug, ignoring audiences and rollouts.

    So a hint can be tuned before it is rolled out.
    """
    return _decide_for_new_user(message, [_for_everyone(candidate) for candidate in catalogue.candidates(message)])


def verdicts_today(message: Message, catalogue: Catalogue) -> Verdicts:
    """Like `verdicts`, but with audiences and rollouts applied."""
    return _decide_for_new_user(message, catalogue.candidates(message))


def _for_everyone(candidate: Candidate) -> Candidate:
    """A copy of the candidate with no audience and a full rollout."""
    hint = copy(candidate.hint)
    hint.rollout_percent, hint.stopped = 100, candidate.hint.stopped  # Or each copy would query for it.
    return replace(candidate, hint=hint, audience=Audience({}))


def _decide_for_new_user(message: Message, candidates: list[Candidate]) -> Verdicts:
    reasons = decide(with_candidates(message, candidates), candidates, HintState(ChatUser()), asks=False)
    return {candidate.hint.slug: (candidate, reason) for candidate, reason in zip(candidates, reasons, strict=True)}


def hint_shown(found: Verdicts) -> Hint | None:
    return next((candidate.hint for candidate, reason in found.values() if reason == Reason.SHOWN), None)


def unpaused_policy() -> Policy:
    """A copy of the live policy with the pause lifted, since a pause would hide what the hints do."""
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
    language: str | None  # The message's.
    lacks_a_text: bool  # In that language.
    text: str  # What goes out after the edit, if this hint does.
    in_sample: bool = False  # It may be an example as well.
    is_anothers: bool = False  # It is one of that hint's examples.

    @property
    def gained(self) -> bool:
        """Whether the message gets the hint only after the edit."""
        return self.after == Reason.SHOWN != self.before

    @property
    def lost(self) -> bool:
        """Whether the message gets the hint only before the edit."""
        return self.before == Reason.SHOWN != self.after

    @property
    def is_wrong(self) -> bool:
        """Whether this is an example that the edited hint misjudges.

        An example that gives way to another hint, or whose hint has no text, is still understood.
        """
        understood = self.after in (Reason.SHOWN, Reason.OUTRANKED, Reason.NO_HINT_TEXT)
        return self.wanted is not None and self.wanted != understood and not self.lacks_a_text


def outcomes_of_edit(edited: Hint, sample: Sequence[str]) -> list[Outcome]:
    """Compare what messages get before and after an unsaved edit to a hint.

    The messages are its own examples, the sample, and those examples of other hints that it would take from them.
    """
    edited = copy(edited)
    edited.enabled = True  # So that a hint can be tuned before it is turned on.
    sampled = set(map(_as_example, sample))
    today, afterwards, policy = Catalogue.with_changes([]), Catalogue.with_changes([edited]), unpaused_policy()
    alone = Catalogue([edited])

    def outcome(text: Text, wanted: bool | None = None) -> Outcome:
        message = Message(user=NEW_USER, text=text, policy=policy)
        before, after = verdicts(message, today), verdicts(message, afterwards)
        old, new = (found[edited.slug][1] if edited.slug in found else Reason.NO_MATCH for found in (before, after))
        loser = hint_shown(before) if new == Reason.SHOWN != old else None
        lacks_a_text = edited.slug in after and after[edited.slug][0].match.other_language
        score, goes_out = _score(edited, text, after, alone), edited.translation(text.language) or edited.text
        language, goes_out = text.language and name_of(text.language), goes_out if new == Reason.SHOWN else ""
        return Outcome(text.written, wanted, old, new, score, str(loser or ""), language, lacks_a_text, goes_out)

    other_hints = (hint for hint in today.hints.values() if hint.slug != edited.slug)
    others = (text for hint in other_hints for text in Text.of_examples(lines(hint.examples)))
    contested = (outcome(text) for text in others if any(match.on_topic for match in alone.matcher.match(text)))
    taught = [(line, True) for line in lines(edited.examples)] + [
        (line, False) for line in lines(edited.counter_examples)
    ]
    untaught = sampled - {_as_example(line) for line, _ in taught}  # So that each message counts once.
    return [
        *(replace(outcome(Text.of(line), wanted), in_sample=_as_example(line) in sampled) for line, wanted in taught),
        *(
            replace(outcome(Text.of(line)), in_sample=True)
            for line in dict.fromkeys(sample)
            if _as_example(line) in untaught
        ),
        *(replace(found, is_anothers=True) for found in contested if found.taken_from),
    ]


def _as_example(message: str) -> str:
    return without_identifiers(" ".join(message.split())).casefold()


def _score(hint: Hint, text: Text, found: Verdicts, alone: Catalogue) -> float | None:
    """How like the hint's examples the text is, from 0 to 1, or None where examples could change nothing.

    A trigger with no examples behind it is a guess, and scores 0.5.
    """
    if hint.slug not in found:
        takes_paraphrases = hint.catch_paraphrases or not (hint.triggers or hint.keywords)
        return alone.matcher.score(hint.slug, text) if takes_paraphrases else None
    match = found[hint.slug][0].match
    return 0.5 if match.score is None and match.on_topic else match.score
