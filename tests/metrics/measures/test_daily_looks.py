"""Staff open the dashboard every day for 90 days. The counts are drawn at random, and the product judges them."""

from datetime import UTC, datetime

import numpy as np
import pytest

from capabilities.models import Hint, wording_digest
from metrics.counting.counts import Cohort, Counts, Of
from metrics.measures import intervals
from metrics.measures.capability import Capability
from metrics.measures.verdicts import TOLERABLE_ANNOYANCE

DAYS, WINDOW, RUNS = 90, 7, 100
HINT = Hint(pk=1, slug="hint", text="A", variants={"b": "B", "c": "C", "d": "D"}, holdout_percent=20)
COHORTS = [str(Cohort(HINT.lineup, wording_digest(text), name)) for name, text in HINT.wordings.items()]
CLAIMS = {"Works", "Backfires", "Annoys"}


def daily_looks(random, *, users_a_day, rates, days_in_view):
    """`rates` are the adoption of a, b, c, d and the control group. Annoyance is as high as is tolerable."""
    users = random.poisson(users_a_day / 5, (DAYS, 5))
    daily = np.stack([users, random.binomial(users, rates), random.binomial(users, TOLERABLE_ANNOYANCE)], axis=1)
    totals = np.concatenate([np.zeros((1, 3, 5), int), daily.cumsum(axis=0)])
    for today in range(1, DAYS + 1):
        first = max(today - days_in_view, 0)
        shown, _, annoyed = (totals[today] - totals[first]).tolist()
        closed, adopted, _ = (totals[max(today - WINDOW, first)] - totals[first]).tolist()
        yield Capability(HINT, counts_of(shown, annoyed, closed, adopted), first_used=datetime.min.replace(tzinfo=UTC))


def counts_of(shown, annoyed, closed, adopted):
    counts = {(Of.SHOWN, ""): sum(shown[:4]), (Of.ANNOYED, ""): sum(annoyed[:4])}
    for hinted, held_out, amounts in [
        (Of.ALL_HINTED, Of.ALL_HELD_OUT, shown),
        (Of.HINTED, Of.HELD_OUT, closed),
        (Of.HINTED_ADOPTERS, Of.HELD_OUT_ADOPTERS, adopted),
    ]:
        counts |= {(hinted, "20"): sum(amounts[:4]), (held_out, "20"): amounts[4]}
    for what, amounts in [
        (Of.COHORT_USERS, shown),
        (Of.COHORT_SHOWN, shown),
        (Of.COHORT_ANNOYED, annoyed),
        (Of.COHORT_CLOSED, closed),
        (Of.COHORT_ADOPTERS, adopted),
    ]:
        counts |= {(what, cohort): amount for cohort, amount in zip(COHORTS, amounts, strict=False)}
    return Counts({(HINT.slug, *key): amount for key, amount in counts.items()})


def share_of_runs(happens, *, runs=RUNS, days_in_view=DAYS, **world):
    random = np.random.default_rng(0)
    return np.mean([any(map(happens, daily_looks(random, days_in_view=days_in_view, **world))) for _ in range(runs)])


def claims_something(look):
    return look.verdict.label in CLAIMS or look.test.winner or look.test.behind or look.lopsided


NO_EFFECT = pytest.mark.parametrize(
    "world",
    [
        pytest.param({"users_a_day": 10, "rates": 0.02}, id="few users, rare use"),
        pytest.param({"users_a_day": 20, "rates": 0.5, "days_in_view": 30}, id="few users, common use, last 30 days"),
        pytest.param({"users_a_day": 5000, "rates": 0.3}, id="many users, common use"),
        pytest.param({"users_a_day": 1000, "rates": 0.02, "days_in_view": 30}, id="many users, rare use, last 30 days"),
    ],
)


@NO_EFFECT
def test_with_no_effect_at_most_5_runs_in_100_ever_show_a_verdict_a_winner_or_a_warning(world):
    assert share_of_runs(claims_something, **world) <= 0.05


@NO_EFFECT
def test_an_interval_for_one_look_would_fail_that(world, monkeypatch):
    monkeypatch.setattr(intervals, "anytime_z", lambda size, risk: intervals.ONE_LOOK_Z)
    assert share_of_runs(lambda look: look.verdict.label in CLAIMS, runs=40, **world) > 0.15


@pytest.mark.parametrize(
    ("rates", "is_found"),
    [
        pytest.param([0.3, 0.3, 0.3, 0.3, 0.2], lambda look: look.verdict.label == "Works", id="lift"),
        pytest.param([0.2, 0.2, 0.2, 0.2, 0.3], lambda look: look.verdict.label == "Backfires", id="harm"),
        pytest.param([0.2, 0.2, 0.3, 0.2, 0.2], lambda look: look.test.winner is look.wordings[2], id="wording"),
    ],
)
def test_a_true_10_points_is_found(rates, is_found):
    assert share_of_runs(is_found, runs=40, users_a_day=100, rates=rates) >= 0.95


@pytest.mark.parametrize("lead", [0.03, 0.1, 0.2])
def test_if_the_lead_holds_the_users_forecast_settle_the_test_and_three_quarters_of_them_do_not(lead):
    def with_each(users):
        adopters = [round(users * rate) for rate in (0.2, 0.1, 0.2 + lead, 0.2, 0)]
        return Capability(HINT, counts_of([users] * 5, [0] * 5, [users] * 5, adopters), first_used=None).test

    more = with_each(100).users_needed // 4
    assert with_each(100 + more).winner.name == "c"
    assert not with_each(100 + more * 3 // 4).winner


@pytest.mark.parametrize(("sizes", "shares"), [([1, 9], [0.001, 0.999]), ([9, 1], [0.5, 0.5]), ([0] * 8, [1 / 8] * 8)])
def test_a_handful_of_users_is_never_a_lopsided_split(sizes, shares):
    assert not intervals.is_lopsided(sizes, shares)
