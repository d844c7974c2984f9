import pytest
from django.utils import timezone

from capabilities.engine.react import clear_cooldown
from hintsite.core.models import ChatUser
from tests.support.planting import CALENDAR, TRIP, edit_hint, lose_cooldowns, plant

pytestmark = pytest.mark.usefixtures("clock", "either_way")

WARNING = "came within a cooldown"


def test_a_lost_cooldown_shows_as_a_repeat_and_a_warning(chat, clock, metrics, viewer):
    chat.say(TRIP)
    assert WARNING not in viewer.get("/metrics/").text
    lose_cooldowns()
    clock.advance(days=7, seconds=-1)
    chat.say(TRIP)
    assert metrics().total.repeat_rate == 0.5
    assert f"1 hint {WARNING}" in viewer.get("/metrics/").text


@pytest.mark.parametrize("days", [7, 0.1, 1 / 3, 0])
def test_a_showing_just_as_the_cooldown_ends_is_no_repeat(chat, clock, metrics, days):
    edit_hint(cooldown_days=days)
    chat.say(TRIP)
    clock.advance(days=days)
    assert chat.say(TRIP).hint
    assert metrics().total.repeat_rate == 0


def test_other_users_and_other_hints_are_no_repeats(chat, metrics):
    chat.say(TRIP)
    chat.say(CALENDAR)
    chat.as_user("other").say(TRIP)
    assert (metrics().total.hints_shown, metrics().total.repeats) == (3, 0)


def test_two_showings_at_one_instant_are_one_repeat(metrics):
    plant("u1")
    plant("u1")
    assert metrics().total.repeats == 1


def test_the_repeated_showing_may_lie_long_before_the_range(metrics):
    plant("u1", days_ago=201, cooldown_days=365)
    plant("u1", days_ago=200, cooldown_days=365)
    plant("u1", cooldown_days=365)
    assert (metrics().total.hints_shown, metrics().total.repeats) == (1, 1)


def test_the_cooldown_then_in_force_decides(chat, clock, metrics):
    chat.say(TRIP)
    edit_hint(cooldown_days=1)
    clock.advance(days=2)
    assert chat.say(TRIP).hint
    edit_hint(cooldown_days=30)
    assert metrics().total.repeats == 0


def test_a_showing_after_an_undelivered_one_is_no_repeat(chat, metrics):
    chat.report("undelivered", hint_id=chat.say(TRIP).hint.id)
    assert chat.say(TRIP).hint
    assert metrics().total.repeat_rate == 0


def test_clearing_a_cooldown_excuses_the_next_showing_of_that_hint_alone(chat, metrics):
    chat.say(TRIP)
    chat.say(CALENDAR)
    clear_cooldown(ChatUser.objects.get(), "trip_planner", timezone.now())
    assert chat.say(TRIP).hint
    assert metrics().total.repeats == 0
    lose_cooldowns()
    chat.say(TRIP)
    chat.say(CALENDAR)
    assert {slug: block.repeats for slug, block in metrics().capabilities.items() if block.repeats} == {
        "trip_planner": 1,
        "calendar_connect": 1,
    }
