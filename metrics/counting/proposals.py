"""What users did with our questions about preferences. No query here reads a user's words."""

from collections import defaultdict
from dataclasses import astuple, dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from metrics.counting.periods import Period
from metrics.measures.rates import Rate
from preferences.models import Kind, Proposal, Status
from preferences.models.content import IMPORTED
from preferences.proposals import inferring
from preferences.reading.definitions import INFERRED

# A category that staff did not define is made of the user's own words.
NEW_CATEGORY = "(a new category)"
UNKNOWN_LANGUAGE = "unknown"
_SOURCES = {INFERRED: "model", inferring.CUE: "llm", IMPORTED: "import"}


@dataclass(frozen=True)
class Outcomes:
    """How the proposals of one source, language, cue or category were answered.

    Accepted, declined, ignored and waiting add up to proposed. An edited proposal is also one of those.
    """

    name: str
    proposed: int
    accepted: int
    edited: int
    declined: int
    waiting: int

    @property
    def ignored(self) -> int:
        return self.proposed - self.accepted - self.declined - self.waiting

    @property
    def acceptance(self) -> Rate:
        """Accepted proposals, out of those that no longer wait for an answer."""
        return Rate(self.accepted, self.proposed - self.waiting)


def count_proposals(period: Period, now: datetime) -> dict[str, list[Outcomes]]:
    """The outcomes of the period's questions, by source, language, cue and category."""
    seen = _proposals(period).filter(shown=True)
    by_cue = _outcomes_by("cue", seen, now, "")
    return {
        "source": _by_source(by_cue),
        "language": _outcomes_by("language", seen, now, UNKNOWN_LANGUAGE),
        "cue": by_cue,
        "category": _outcomes_by("reported_category", seen, now, NEW_CATEGORY),
    }


def count_needs(period: Period, now: datetime) -> Outcomes:
    """The outcomes of all needs that were noticed, also those whose question never went out."""
    found = _outcomes_by("kind", _proposals(period).filter(kind=Kind.NEED), now, "")
    return found[0] if found else Outcomes(Kind.NEED, 0, 0, 0, 0, 0)


def _proposals(period: Period) -> QuerySet[Proposal]:
    return Proposal.objects.filter(period.holds("created_at"), playground=False)


def _outcomes_by(column: str, proposals: QuerySet[Proposal], now: datetime, unnamed: str) -> list[Outcomes]:
    rows = proposals.values_list(column).annotate(
        proposed=Count("*"),
        accepted=Count("pk", filter=Q(status=Status.CONFIRMED)),
        changed=Count("pk", filter=Q(edited=True)),
        declined=Count("pk", filter=Q(status=Status.DECLINED)),
        waiting=Count("pk", filter=Q(status=Status.PENDING, expires_at__gt=now)),
    )
    return [Outcomes(name or unnamed, *counts) for name, *counts in rows.order_by("-proposed", column)]


def _by_source(by_cue: list[Outcomes]) -> list[Outcomes]:
    rows: defaultdict[str, list[tuple[int, ...]]] = defaultdict(list)
    for each in by_cue:
        rows[_SOURCES.get(each.name, "cue")].append(astuple(each)[1:])
    return [Outcomes(source, *map(sum, zip(*counts, strict=True))) for source, counts in rows.items()]
