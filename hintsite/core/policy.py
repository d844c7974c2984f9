"""The global rules, with their phrase lists compiled."""

from dataclasses import dataclass
from typing import Any

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import lines, sound_patterns
from hintsite.core.models import Rules
from hintsite.language.distress import DistressDetector
from hintsite.language.feedback import Feedback, FeedbackReader


@dataclass(frozen=True)
class Policy:
    rules: Rules
    sensitive_intents: frozenset[str]
    distress: DistressDetector
    feedback: FeedbackReader

    @classmethod
    def of(cls, rules: Rules) -> "Policy":
        return cls(
            rules,
            frozenset(intent.casefold() for intent in lines(rules.sensitive_intents)),
            DistressDetector(sound_patterns(rules.crisis_phrases)),
            FeedbackReader({kind: sound_patterns(getattr(rules, f"{kind}_phrases")) for kind in Feedback}),
        )


def _read() -> dict[str, Any]:
    return dict(Rules.objects.values().first() or {})


live_policy = Snapshot(_read, lambda row: Policy.of(Rules(**row)), models=[Rules])
