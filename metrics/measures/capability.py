"""All that is known of one hint in one period."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.functional import cached_property

from capabilities.models import Hint
from metrics.counting.counts import Counts, Of
from metrics.measures.lift import ControlSplit, Lift, lopsided_control_groups, measure_lift
from metrics.measures.rates import Rate, Tally
from metrics.measures.verdicts import DELETED, Verdict, verdict_on
from metrics.measures.wordings import Wording, WordingTest, cohorts_in
from metrics.records import FinishedTest

_FIELDS = (
    "slug",
    "name",
    "enabled",
    "text",
    "variants",
    "translations",
    "holdout_percent",
    "audience",
    "rollout_percent",
)


def hints_without_examples() -> QuerySet[Hint]:
    """Every hint, with only the fields that metrics need loaded."""
    return Hint.objects.only(*_FIELDS).prefetch_related("stops")


def deleted_hints(slugs: list[str]) -> dict[str, Hint]:
    """Rebuild deleted hints from their history, with no primary key, since events outlive a hint."""
    last = Hint.history.filter(slug__in=slugs, history_type="-").order_by("history_id").values(*_FIELDS)
    return {slug: Hint(slug=slug) for slug in slugs} | {fields["slug"]: Hint(**fields) for fields in last}


@dataclass(frozen=True, eq=False)
class Capability:
    """One hint, with its figures for a period. Its verdict, lift and tests do not depend on that period."""

    hint: Hint
    counts: Counts
    lifetime: Counts
    first_used: datetime | None
    lineups: Collection[str] = ()  # Those of its running test.
    test_started_at: datetime | None = None
    finished_tests: Sequence[FinishedTest] = ()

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
        """Whether it has been shown, yet the chat server has never reported a use."""
        return bool(self.tally.hints_shown) and not self.ever_used

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.counts)

    @cached_property
    def lift(self) -> Lift | None:
        """The lift over the control group, or None if there is none. One with no results yet gives an empty lift."""
        return measure_lift(self.slug, self.lifetime) or (Lift.of([]) if self.hint.holdout_percent else None)

    @cached_property
    def annoyance(self) -> Rate:
        """Of all showings of its present texts. Stopped ones count only if no other is left."""
        digests = self.hint.texts.keys() - (() if self.hint.is_stopped else self.hint.stopped)
        counts = (sum(self.lifetime[self.slug, of, one] for one in digests) for of in (Of.TEXT_ANNOYED, Of.TEXT_SHOWN))
        return Rate(*counts)

    @cached_property
    def verdict(self) -> Verdict:
        if self.deleted:
            return DELETED
        lopsided = bool(self.lopsided_control_groups)
        return verdict_on(self.hint, self.annoyance, self.lift, ever_used=self.ever_used, lopsided=lopsided)

    @cached_property
    def test(self) -> WordingTest | None:
        """The running wording test, if any."""
        if not (hint := self.hint).is_testing or self.deleted:
            return None
        counts = cohorts_in(self.lifetime, {hint.lineup, *self.lineups})
        return WordingTest.among(hint.wordings, hint.lineup, counts, hint.stopped)

    @property
    def wordings(self) -> list[Wording]:
        return self.test.wordings if self.test else []

    @property
    def lopsided_control_groups(self) -> list[ControlSplit]:
        return lopsided_control_groups(self.slug, self.lifetime)

    @property
    def lopsided(self) -> bool:
        """Whether a control group or a wording is far from its intended share of users."""
        return bool(self.lopsided_control_groups or (self.test and self.test.is_lopsided))
