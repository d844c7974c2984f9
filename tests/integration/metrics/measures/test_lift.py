import numpy as np
import pytest

from capabilities.models import Hint
from metrics.measures.lift import Finding, Lift, Trial
from metrics.measures.rates import Rate
from tests.support.planting import TRIP, edit_hint

RUNS = 2000


def simulated_lifts(seasons, effect):
    """Each season is its users, its holdout share and the adoption that it would have with no hint."""
    random = np.random.default_rng(0)

    def trial(users, share, base):
        held_out = int(random.binomial(users, share))
        sizes = {"hinted": (users - held_out, base + effect), "held_out": (held_out, base)}
        return Trial(**{name: Rate(int(random.binomial(size, rate)), size) for name, (size, rate) in sizes.items()})

    return [Lift.of([trial(*season) for season in seasons]) for _ in range(RUNS)]


@pytest.mark.parametrize("effect", [0, 0.1])
@pytest.mark.parametrize(
    "seasons",
    [
        pytest.param([(2000, 0.1, 0.2)], id="large"),
        pytest.param([(150, 0.4, 0.2)], id="small"),
        pytest.param([(3000, 0.2, 0.02)], id="rare"),
        pytest.param([(1000, 0.05, 0.3), (1000, 0.5, 0.1)], id="share and season changed together"),
    ],
)
def test_the_interval_covers_the_true_effect_about_95_times_in_100(seasons, effect):
    covered = [lift.estimate.low <= effect <= lift.estimate.high for lift in simulated_lifts(seasons, effect)]
    assert 0.935 <= np.mean(covered) <= 0.975


def test_no_effect_shows_as_none_and_a_real_one_is_found():
    def share(finding, effect):
        return np.mean([lift.finding == finding for lift in simulated_lifts([(2000, 0.2, 0.2)], effect)])

    assert share(Finding.NO_CLEAR_EFFECT, 0) > 0.93
    assert share(Finding.RAISES_ADOPTION, 0.1) > 0.95
    assert share(Finding.LOWERS_ADOPTION, -0.1) > 0.95


def test_a_change_of_share_does_not_pass_for_an_effect():
    lift = Lift.of([Trial(Rate(360, 900), Rate(40, 100)), Trial(Rate(50, 500), Rate(50, 500))])
    assert lift.hinted.value - lift.held_out.value > 0.14
    assert (lift.estimate.value, lift.finding) == (pytest.approx(0), Finding.NO_CLEAR_EFFECT)


def test_users_with_nobody_to_be_compared_with_are_left_out():
    compared = Trial(Rate(30, 100), Rate(10, 100))
    assert Lift.of([compared, Trial(Rate(0, 0), Rate(500, 500))]) == Lift.of([compared])


def test_a_group_under_thirty_is_not_enough_data():
    assert Lift.of([Trial(Rate(900, 1000), Rate(0, 29))]).finding == Finding.NOT_ENOUGH_DATA
    assert Lift.of([Trial(Rate(900, 1000), Rate(0, 30))]).finding == Finding.RAISES_ADOPTION


def test_lift_counts_first_exposures_under_a_holdout_whose_windows_closed_undelivered_or_not(chat, clock, metrics):
    chat.as_user("before the test").say(TRIP)
    edit_hint(holdout_percent=50)
    hint, users = Hint.objects.get(slug="trip_planner"), [chat.as_user(f"user-{n}") for n in range(100)]
    hinted = [user for user in users if not hint.holds_out(user.user_id)][:40]
    held_out = [user for user in users if hint.holds_out(user.user_id)][:30]
    for user in hinted + held_out:
        user.say(TRIP, message_id="first")
    hinted[-1].report("undelivered", message_id="first")
    for user in hinted[:20] + held_out[:3]:
        user.report("used", capability="trip_planner")
    assert metrics().capabilities.trip_planner.lift.finding == "not_enough_data"

    clock.advance(days=8)
    for user in hinted[20:] + held_out[3:]:
        assert user.say(TRIP).reason in ("shown", "holdout")
        user.report("used", capability="trip_planner")
    clock.advance(days=8)
    chat.as_user("too recent").say(TRIP)

    lift = metrics().capabilities.trip_planner.lift
    assert (lift.hinted_adopters, lift.hinted_users, lift.held_out_adopters, lift.held_out_users) == (20, 40, 3, 30)
    assert (lift.finding, lift.difference) == ("raises_adoption", pytest.approx(0.4))
    assert (lift.low, lift.high) == pytest.approx((0.1848, 0.5618), abs=0.0001)
    assert lift.anytime_low < lift.low < lift.high < lift.anytime_high < 1
    assert metrics().capabilities.bill_split.lift is None
