from datetime import UTC, datetime

import pytest

from capabilities.models import Hint
from hintsite.core.message import Message
from hintsite.core.models import UserKey
from hintsite.language.text import Text
from hintsite.turns.engine import take_turn
from tests.support.planting import CALENDAR, TRIP, edit_hint, start_sending_used

pytestmark = pytest.mark.usefixtures("clock", "either_way")

RATES = ["shown_rate", "adoption_rate", "repeat_rate", "annoyance_rate"]


def test_no_data_is_null_and_every_hint_is_listed(metrics):
    answer = metrics()
    assert list(answer.capabilities) == list(Hint.objects.values_list("slug", flat=True))
    for block in (answer.total, *answer.capabilities.values()):
        assert (block.relevant_messages, block.hints_shown) == (0, 0)
        assert [block[rate] for rate in RATES] == [None] * 4


def test_only_one_to_one_messages_on_the_topic_of_a_hint_with_text_are_relevant(chat, metrics):
    chat.say(TRIP)
    chat.say(TRIP)
    chat.say(TRIP, is_group=True)
    chat.say(TRIP, dry_run=True)
    chat.say("i'm going to bed")
    chat.say("remind me to call the vet")
    total = metrics().total
    assert (total.relevant_messages, total.hints_shown, total.shown_rate) == (2, 1, 0.5)
    assert total.held_back == {"cooldown": 1, "group_chat": 1, "off_topic": 1, "no_hint_text": 1}


def test_a_message_about_two_hints_counts_for_each_but_once_in_the_total(chat, metrics, set_rules):
    set_rules(skip_off_topic=False)
    chat.say(f"{TRIP}. {CALENDAR}")
    answer = metrics()
    assert answer.total.relevant_messages == 1
    assert answer.capabilities.trip_planner.shown_rate == 1
    assert answer.capabilities.calendar_connect.shown_rate == 0
    assert metrics(capability="calendar_connect").total.relevant_messages == 1


def test_the_control_group_is_not_relevant(chat, metrics):
    edit_hint(holdout_percent=100)
    chat.say(TRIP)
    assert metrics().total.relevant_messages == 0


def test_an_undelivered_hint_is_relevant_but_in_no_rate(chat, clock, metrics):
    chat.report("undelivered", hint_id=chat.say(TRIP).hint.id)
    chat.report("used", capability="trip_planner")
    clock.advance(days=8)
    assert [metrics().total[rate] for rate in RATES] == [0, None, None, None]


def test_the_playground_is_in_no_figure(metrics):
    before = metrics()
    for words in (TRIP, "stop suggesting that", "I always book aisle seats"):
        turn = take_turn(Message(user=UserKey("visitor", playground=True), text=Text.of(words)))
    assert turn.reply.asks
    assert metrics() == before


def test_adoption_waits_until_the_seven_days_are_over(chat, clock, metrics):
    chat.say(TRIP)
    chat.report("used", capability="trip_planner")
    clock.advance(days=7, seconds=-1)
    assert (metrics().total.adoption_rate, metrics().total.open_windows) == (None, 1)
    clock.advance(seconds=1)
    assert (metrics().total.adoption_rate, metrics().total.open_windows) == (1, 0)


def test_use_after_the_window_or_of_another_feature_is_no_adoption(chat, clock, metrics):
    start_sending_used()
    chat.say(TRIP)
    chat.report("used", capability="bill_split")
    clock.advance(days=7, seconds=1)
    chat.report("used", capability="trip_planner")
    assert metrics().total.adoption_rate == 0


def test_adoption_counts_a_user_once_however_often_they_were_hinted(chat, clock, metrics):
    start_sending_used("calendar_connect")
    chat.as_user("other").say(CALENDAR)
    for _ in range(3):
        assert chat.say(CALENDAR).hint
        clock.advance(days=3)
    chat.report("used", capability="calendar_connect")
    clock.advance(days=7)
    total = metrics().total
    assert (total.hints_shown, total.closed_pairs, total.adopted_pairs, total.adoption_rate) == (4, 2, 1, 0.5)


def test_use_after_the_range_still_credits_a_showing_in_it(chat, clock, metrics):
    chat.say(TRIP)
    clock.advance(days=5)
    chat.report("used", capability="trip_planner")
    clock.advance(days=5)
    assert metrics("2026-01-09", "2026-01-09").total.adoption_rate == 1


def test_complaints_and_prompt_opt_outs_annoy_but_dismissals_and_late_opt_outs_do_not(chat, clock, metrics):
    complains, leaves, dismisses, leaves_later = users = [chat.as_user(name) for name in "abcd"]
    for user in users:
        user.say(TRIP)
    complains.say("stop suggesting that")
    complains.report("opted_out")
    leaves.report("opted_out")
    dismisses.report("dismissed", capability="trip_planner")
    clock.advance(minutes=61)
    leaves_later.report("opted_out")
    assert metrics().total.annoyance_rate == 0.5


def test_it_says_whether_used_was_ever_sent_whatever_the_range(chat, clock, metrics):
    chat.report("used", capability="bill_split")
    clock.advance(days=100)
    assert [slug for slug, block in metrics().capabilities.items() if block.ever_used] == ["bill_split"]


def test_figures_outlive_an_erased_user_and_a_deleted_hint(chat, metrics):
    chat.say(TRIP)
    chat.send("delete", "user-data")
    Hint.objects.filter(slug="trip_planner").delete()
    assert metrics().capabilities.trip_planner.hints_shown == 1


@pytest.mark.parametrize(
    ("zone", "moment", "day"),
    [
        ("UTC", datetime(2026, 1, 9, 23, 59, 59, 999999, tzinfo=UTC), 9),
        ("UTC", datetime(2026, 1, 10, tzinfo=UTC), 10),
        ("America/New_York", datetime(2026, 1, 10, 4, 59, tzinfo=UTC), 9),
        ("Asia/Kolkata", datetime(2026, 1, 9, 18, 30, tzinfo=UTC), 10),
    ],
)
def test_the_tile_and_the_chart_put_a_hint_in_the_same_local_day(
    chat, clock, metrics, staff, settings, zone, moment, day
):
    settings.TIME_ZONE = zone
    clock.move_to(moment.timestamp())
    chat.say(TRIP)
    assert [each for each in (8, 9, 10, 11) if metrics(*[f"2026-01-{each:02}"] * 2).total.hints_shown] == [day]
    report = staff("Metrics viewers").get("/metrics/").context["report"]
    assert [period.first.day for period, tally in report.totals_over_time.items() if tally.hints_shown] == [day]
