"""The global rules, with their phrase lists compiled."""

from dataclasses import dataclass
from typing import Any

from hintsite.core.db.snapshot import Snapshot
from hintsite.core.line_lists import names, valid_patterns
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
            frozenset(intent.casefold() for intent in names(rules.sensitive_intents)),
            DistressDetector(valid_patterns(rules.crisis_phrases)),
            FeedbackReader({kind: valid_patterns(getattr(rules, f"{kind}_phrases")) for kind in Feedback}),
        )


def _read_rules() -> dict[str, Any]:
    return dict(Rules.objects.values().first() or {})


live_policy = Snapshot(_read_rules, lambda row: Policy.of(Rules(**row)), models=[Rules])
