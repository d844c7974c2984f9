"""What users did with our questions about preferences. No query here reads a user's words."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q

from metrics.counting.periods import Period
from metrics.measures.rates import Rate
from preferences.models import Proposal, Status

# A category that staff did not define is made of the user's own words.
NEW_CATEGORY = "(a new category)"


@dataclass(frozen=True)
class Outcomes:
    """Accepted, declined, ignored and waiting add up to proposed. An edited proposal is also one of those."""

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
        return Rate(self.accepted, self.proposed - self.waiting)


def count_proposals(period: Period, now: datetime) -> dict[str, list[Outcomes]]:
    return {"cue": _by("cue", period, now), "category": _by("reported_category", period, now)}


def _by(column: str, period: Period, now: datetime) -> list[Outcomes]:
    seen = Proposal.objects.filter(period.holds("created_at"), shown=True, playground=False)
    rows = seen.values_list(column).annotate(
        proposed=Count("*"),
        accepted=Count("pk", filter=Q(status=Status.CONFIRMED)),
        changed=Count("pk", filter=Q(edited=True)),
        declined=Count("pk", filter=Q(status=Status.DECLINED)),
        waiting=Count("pk", filter=Q(status=Status.PENDING, expires_at__gt=now)),
    )
    return [Outcomes(name or NEW_CATEGORY, *counts) for name, *counts in rows.order_by("-proposed", column)]
