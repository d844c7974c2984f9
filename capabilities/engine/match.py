"""The live hints, compiled for matching."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from capabilities.models import Hint, Stop, wording_digest
from capabilities.models.audience import Audience
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.message import Message
from hintsite.language.packs import SPOKEN
from hintsite.language.topics import TopicMatch, TopicMatcher

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Candidate:
    """A hint that a message matched, and how it matched."""

    hint: Hint
    match: TopicMatch
    audience: Audience
    language: str  # The message's, or the hint's own where that is unknown.

    @property
    def translation(self) -> str:
        """The text to show in place of the hint's own, if any."""
        return self.hint.translation(self.language)

    @property
    def is_stopped(self) -> bool:
        """Whether the guard has stopped every text that this message could get."""
        if self.translation:
            return wording_digest(self.translation) in self.hint.stopped
        return self.hint.is_stopped


class Catalogue:
    """The enabled hints, compiled for matching. Those that cannot be used are listed in `broken`."""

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

    def candidates(self, message: Message) -> list[Candidate]:
        """The hints that the message matches, by priority."""
        found = []
        for match in self.matcher.match(message.text, message.language, message.recent_messages):
            hint = self.hints[match.slug]
            own = next((code for code in hint.own_languages if code in SPOKEN), hint.own_languages[0])
            found.append(Candidate(hint, match, self._audiences[hint.slug], message.language or own))
        return found


def _read_hints() -> list[Any]:
    """Each enabled hint's fields, with its stopped texts."""
    stopped: defaultdict[int, dict[str, datetime]] = defaultdict(dict)
    for hint_id, wording, at in Stop.objects.filter(undone_at=None).values_list("hint", "wording", "stopped_at"):
        stopped[hint_id][wording] = at
    return [(row, stopped[row["id"]]) for row in Hint.objects.filter(enabled=True).values()]


def _build_catalogue(rows: list[Any]) -> Catalogue:
    hints = [Hint(**fields) for fields, _ in rows]
    for hint, (_, stopped) in zip(hints, rows, strict=True):
        hint.stopped = stopped
    catalogue = Catalogue(hints)
    for slug, cause in catalogue.broken.items():
        logger.warning("The hint %r is off until it is repaired: %r", slug, cause)
    return catalogue


live_catalogue = Snapshot(_read_hints, _build_catalogue, models=[Hint, Stop])
