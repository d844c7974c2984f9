"""Staff open the dashboard every day for two years. The counts are drawn at random, and the product judges them."""

from collections import Counter
from datetime import UTC, datetime
from itertools import islice

import numpy as np
import pytest

from capabilities.models import Hint, wording_digest
from metrics.counting import events
from metrics.counting.counts import Cohort, Counts, Of
from metrics.measures import intervals
from metrics.measures.annoying import texts_to_stop
from metrics.measures.capability import Capability
from metrics.measures.verdicts import TOLERABLE_ANNOYANCE
from metrics.measures.wordings import Wording, WordingTest

DAYS, WINDOW, DAYS_KEPT, RUNS = 730, 7, 400, 40
HINT = Hint(pk=1, slug="hint", text="A", variants={"b": "B", "c": "C", "d": "D"}, holdout_percent=20)
DIGESTS = [wording_digest(text) for text in HINT.wordings.values()]
COHORTS = [str(Cohort(HINT.lineup, wording_digest(text), name)) for name, text in HINT.wordings.items()]
CLAIMS = {"Works", "Backfires", "Annoys"}


def daily_looks(random, *, users_a_day, rates=0.2, annoyance=TOLERABLE_ANNOYANCE):
    """`rates` and `annoyance` are those of a, b, c, d and the control group. Events are pruned as by default."""
    users = random.poisson(users_a_day / 5, (DAYS, 5))
    daily = np.stack([users, random.binomial(users, rates), random.binomial(users, annoyance)], axis=1)
    totals = np.concatenate([np.zeros((1, 3, 5), int), daily.cumsum(axis=0)])
    for today in range(1, DAYS + 1):
        first = max(today - DAYS_KEPT, 0)
        shown, _, annoyed = (totals[today] - totals[first]).tolist()
        closed, adopted, _ = (totals[max(today - WINDOW, first)] - totals[first]).tolist()
        yield Capability(HINT, Counts(), counts_of(shown, annoyed, closed, adopted), datetime.min.replace(tzinfo=UTC))


def counts_of(shown, annoyed, closed, adopted):
    counts = {}
    for hinted, held_out, amounts in [
        (Of.ALL_HINTED, Of.ALL_HELD_OUT, shown),
        (Of.HINTED, Of.HELD_OUT, closed),
        (Of.HINTED_ADOPTERS, Of.HELD_OUT_ADOPTERS, adopted),
    ]:
        counts |= {(hinted, "20"): sum(amounts[:4]), (held_out, "20"): amounts[4]}
    for what, details, amounts in [
        (Of.TEXT_SHOWN, DIGESTS, shown),
        (Of.TEXT_USERS, DIGESTS, shown),
        (Of.TEXT_ANNOYED, DIGESTS, annoyed),
        (Of.COHORT_USERS, COHORTS, shown),
        (Of.COHORT_OPEN, COHORTS, [each - over for each, over in zip(shown, closed, strict=True)]),
        (Of.COHORT_SHOWN, COHORTS, shown),
        (Of.COHORT_ANNOYED, COHORTS, annoyed),
        (Of.COHORT_CLOSED, COHORTS, closed),
        (Of.COHORT_ADOPTERS, COHORTS, adopted),
    ]:
        counts |= {(what, detail): amount for detail, amount in zip(details, amounts, strict=False)}
    return Counts({(HINT.slug, *key): amount for key, amount in counts.items()})


def share_of_runs(happens, *, runs=RUNS, days=DAYS, **world):
    random = np.random.default_rng(0)
    return np.mean([any(map(happens, islice(daily_looks(random, **world), days))) for _ in range(runs)])


def claims_something(look):
    return look.verdict.label in CLAIMS or look.test.winner or look.test.behind or look.lopsided


NO_EFFECT = pytest.mark.parametrize(
    "world",
    [
        pytest.param({"users_a_day": 10, "rates": 0.5}, id="few users, common use"),
        pytest.param({"users_a_day": 5000, "rates": 0.02}, id="many users, rare use"),
    ],
)


@NO_EFFECT
def test_with_no_effect_at_most_5_runs_in_100_ever_show_a_verdict_a_winner_or_a_warning(world):
    assert share_of_runs(claims_something, **world) <= 0.05


@NO_EFFECT
def test_an_interval_for_one_look_would_fail_that(world, monkeypatch):
    monkeypatch.setattr(intervals, "anytime_z", lambda size, risk: intervals.ONE_LOOK_Z)
    assert share_of_runs(lambda look: look.verdict.label in CLAIMS, runs=20, **world) > 0.15


@pytest.mark.parametrize(
    ("rates", "is_found"),
    [
        pytest.param([0.3, 0.3, 0.3, 0.3, 0.2], lambda look: look.verdict.label == "Works", id="lift"),
        pytest.param([0.2, 0.2, 0.2, 0.2, 0.3], lambda look: look.verdict.label == "Backfires", id="harm"),
        pytest.param([0.2, 0.2, 0.3, 0.2, 0.2], lambda look: look.test.winner is look.wordings[2], id="wording"),
    ],
)
def test_a_true_10_points_is_found_in_90_days(rates, is_found):
    assert share_of_runs(is_found, days=90, users_a_day=100, rates=rates) >= 0.95


def test_the_guard_stops_a_harmless_wording_in_at_most_1_run_in_100():
    assert share_of_runs(texts_to_stop, runs=100, users_a_day=500) <= 0.01


def test_the_guard_soon_stops_a_wording_that_annoys_and_only_that(monkeypatch):
    def stops_b(look):
        def count_users(slug, text):  # Here each user has one showing.
            return [look.lifetime[slug, what, wording_digest(text)] for what in (Of.TEXT_ANNOYED, Of.TEXT_USERS)]

        monkeypatch.setattr(events, "count_annoyed_users", count_users)
        return list(texts_to_stop(look)) == [DIGESTS[1]]

    assert share_of_runs(stops_b, days=7, users_a_day=100, annoyance=[0.02, 0.4, 0.02, 0.02, 0]) >= 0.95


def test_about_4_tests_in_5_are_settled_by_the_users_forecast():
    random, settled = np.random.default_rng(0), []

    def with_each(users, adopters):
        counts = [Counter({Of.COHORT_CLOSED: users, Of.COHORT_ADOPTERS: int(each)}) for each in adopters]
        return WordingTest([Wording(name, name, {"": one}) for name, one in zip("ab", counts, strict=True)], "")

    for lead, seen in [(0.03, 500), (0.05, 200), (0.05, 600), (0.1, 100), (0.1, 200)] * 60:
        rates = [0.2, 0.2 + lead]
        adopters = random.binomial(seen, rates)
        if needed := with_each(seen, adopters).users_needed:
            step = needed // 2 // 20 + 1
            later = enumerate(adopters + random.binomial(step, rates, (20, 2)).cumsum(axis=0), 1)
            settled.append(any(with_each(seen + step * look, so_far).is_settled for look, so_far in later))
    assert 0.75 <= np.mean(settled) <= 0.87


@pytest.mark.parametrize(("sizes", "shares"), [([1, 9], [0.001, 0.999]), ([9, 1], [0.5, 0.5]), ([0] * 8, [1 / 8] * 8)])
def test_a_handful_of_users_is_never_a_lopsided_split(sizes, shares):
    assert not intervals.is_lopsided(sizes, shares)
