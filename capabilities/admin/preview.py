"""What the Preview button shows."""

from collections import Counter
from dataclasses import dataclass

from django.utils.functional import cached_property

from capabilities.engine.trial import Outcome, outcomes_of_edit
from capabilities.models import Hint, Reason

MAX_UNSURE = 10
_SURE = 0.47  # A score's distance from a half.


@dataclass(frozen=True)
class Comparison:
    """How a hint's examples and a sample of messages fare before and after an unsaved edit."""

    edited: Hint
    sample: list[str]
    max_listed: int = 500

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The result for each message.

        Worked out as the page is rendered, when the admin's transaction no longer holds SQLite's write lock.
        """
        return outcomes_of_edit(self.edited, self.sample)

    @property
    def counts(self) -> dict[str, int]:
        """The totals for the preview's summary."""
        own = [outcome for outcome in self.outcomes if not outcome.is_anothers]
        return {
            "examples": len(own) - len(self._sample_outcomes),
            "sample": len(self._sample_outcomes),
            "shown": sum(outcome.after == Reason.SHOWN for outcome in self._sample_outcomes),
            "gained": sum(outcome.gained for outcome in own),
            "lost": sum(outcome.lost for outcome in own),
            "wrong": sum(outcome.is_wrong for outcome in own),
        }

    @property
    def losers(self) -> list[tuple[str, int]]:
        """The other hints that would lose messages to this one, and how many."""
        return Counter(outcome.taken_from for outcome in self.outcomes if outcome.taken_from).most_common()

    @property
    def unsure(self) -> list[Outcome]:
        """The sample's messages whose scores are nearest 0.5. Labelling those teaches the most."""
        untaught = (each for each in self._sample_outcomes if each.wanted is None)
        margins = {each: abs(each.score - 0.5) for each in untaught if each.score is not None}
        return sorted((each for each in margins if margins[each] < _SURE), key=margins.__getitem__)[:MAX_UNSURE]

    @property
    def listed(self) -> list[Outcome]:
        """The outcomes to list: changes, then misjudged examples, then the sample from the highest score."""
        changed = [outcome for outcome in self.outcomes if outcome.gained or outcome.lost]
        wrong = [outcome for outcome in self.outcomes if outcome.is_wrong]
        rest = sorted(self._sample_outcomes, key=lambda outcome: -(outcome.score or 0))
        return list(dict.fromkeys([*changed, *wrong, *rest]))[: self.max_listed]

    @cached_property
    def _sample_outcomes(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.in_sample]
