"""Which pattern earns adoption, and which earns complaints."""

from dataclasses import dataclass

from metrics.counting.events import Counts, Of
from metrics.measures.rates import Rate


@dataclass(frozen=True)
class TriggerScore:
    """Counts showings, not users, since one user can set off several triggers."""

    capability: str
    trigger: str
    adoption: Rate
    annoyance: Rate

    @property
    def hints_shown(self) -> int:
        return self.annoyance.whole


def score_triggers(counts: Counts) -> list[TriggerScore]:
    """The most shown first."""
    scores = [
        TriggerScore(
            capability,
            trigger,
            adoption=Rate(counts[capability, Of.ADOPTED, trigger], counts[capability, Of.CLOSED, trigger]),
            annoyance=Rate(counts[capability, Of.ANNOYED, trigger], shown),
        )
        for (capability, what, trigger), shown in sorted(counts.items())
        if what == Of.SHOWN
    ]
    return sorted(scores, key=lambda score: -score.hints_shown)
