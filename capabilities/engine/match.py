"""The live hints, compiled for matching."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from capabilities.models import Hint
from capabilities.models.audience import Audience
from hintsite.core.db.snapshot import Snapshot
from hintsite.language.text import Text
from hintsite.language.topics import TopicMatch, TopicMatcher

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Candidate:
    hint: Hint
    match: TopicMatch
    audience: Audience


class Catalogue:
    def __init__(self, hints: Iterable[Hint]) -> None:
        enabled = sorted((hint for hint in hints if hint.enabled), key=lambda hint: (hint.priority, hint.slug))
        faults = {
            hint.slug: f"{field}: {cause.rstrip('.')}" for hint in enabled for field, cause in hint.faults().items()
        }
        self.hints = {hint.slug: hint for hint in enabled if hint.slug not in faults}
        self.matcher = TopicMatcher(hint.as_topic() for hint in self.hints.values())
        self.broken = faults | self.matcher.broken  # Outside the admin. Each is off, and takes no other down.
        self._audiences = {slug: Audience(hint.audience) for slug, hint in self.hints.items()}

    @classmethod
    def with_changes(cls, changed: Iterable[Hint]) -> "Catalogue":
        """The catalogue as it would be once these hints are saved."""
        return cls({hint.slug: hint for hint in (*Hint.objects.all(), *changed)}.values())

    def candidates(self, text: Text) -> list[Candidate]:
        """The hints that the text matches, by priority."""
        return [
            Candidate(self.hints[match.slug], match, self._audiences[match.slug]) for match in self.matcher.match(text)
        ]


def _build(rows: list[Any]) -> Catalogue:
    catalogue = Catalogue(Hint(**row) for row in rows)
    for slug, cause in catalogue.broken.items():
        logger.warning("The hint %r is off until it is repaired: %r", slug, cause)
    return catalogue


live_catalogue = Snapshot(lambda: list(Hint.objects.filter(enabled=True).values()), _build, models=[Hint])
