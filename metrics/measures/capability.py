"""All that is known of one hint in one period."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.functional import cached_property

from capabilities.models import Hint
from metrics.counting.counts import Counts
from metrics.measures.lift import ControlSplit, Lift, lopsided_control_groups, measure_lift
from metrics.measures.rates import Tally
from metrics.measures.verdicts import DELETED, Verdict, verdict_on
from metrics.measures.wordings import Wording, WordingTest

_FIELDS = ("slug", "name", "enabled", "text", "variants", "holdout_percent", "audience", "rollout_percent")


def hints_without_examples() -> QuerySet[Hint]:
    return Hint.objects.only(*_FIELDS)


def deleted_hints(slugs: list[str]) -> dict[str, Hint]:
    """Events outlive a hint. Each is as it last stood, with no primary key."""
    last = Hint.history.filter(slug__in=slugs, history_type="-").order_by("history_id").values(*_FIELDS)
    return {slug: Hint(slug=slug) for slug in slugs} | {fields["slug"]: Hint(**fields) for fields in last}


@dataclass(frozen=True, eq=False)
class Capability:
    hint: Hint
    counts: Counts
    first_used: datetime | None

    @property
    def slug(self) -> str:
        return self.hint.slug

    @property
    def name(self) -> str:
        return str(self.hint)

    @property
    def deleted(self) -> bool:
        return self.hint.pk is None

    @property
    def ever_used(self) -> bool:
        return self.first_used is not None

    @property
    def awaits_used(self) -> bool:
        return bool(self.tally.hints_shown) and not self.ever_used

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.counts)

    @cached_property
    def lift(self) -> Lift | None:
        """A control group that has no results yet is not the same as none."""
        return measure_lift(self.slug, self.counts) or (Lift.of([]) if self.hint.holdout_percent else None)

    @cached_property
    def verdict(self) -> Verdict:
        return DELETED if self.deleted else verdict_on(self.hint, self.tally, self.lift, ever_used=self.ever_used)

    @cached_property
    def test(self) -> WordingTest | None:
        return WordingTest.of(self.hint, self.counts) if self.hint.is_testing else None

    @property
    def wordings(self) -> list[Wording]:
        return self.test.wordings if self.test else []

    @property
    def lopsided_control_groups(self) -> list[ControlSplit]:
        return lopsided_control_groups(self.slug, self.counts)

    @property
    def lopsided(self) -> bool:
        return bool(self.lopsided_control_groups or (self.test and self.test.is_lopsided))
