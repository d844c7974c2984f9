"""Several texts for one hint."""

from collections import Counter

import pytest

from capabilities.models import Hint, HintEvent, wording_digest
from tests.support.hints import USERS, set_trip
from tests.support.messages import TRIP


@pytest.fixture
def seen(chat, set_rules):
    """What each of a few users gets if they write now."""
    set_rules(lifetime_cap=0, daily_cap=0)
    set_trip(text="one", cooldown_days=0)
    return lambda: {user: chat.as_user(user).say(TRIP).hint for user in USERS[:20]}


def variants(hints):
    return {user: hint.variant for user, hint in hints.items()}


@pytest.mark.parametrize("names", ["b", "bc", "bcdefgh"])
def test_users_are_split_evenly(names):
    counts = Counter(map(Hint(slug="trip", variants=dict.fromkeys(names, "text")).variant_for, USERS))
    assert counts == pytest.approx(dict.fromkeys(f"a{names}", len(USERS) / (len(names) + 1)), rel=0.08)


def test_the_answer_and_the_event_name_the_variant_only_during_a_test(seen):
    assert not any("variant" in hint for hint in seen().values())
    set_trip(variants={"b": "two"})
    assert {(hint.variant, hint.text) for hint in seen().values()} == {("a", "one"), ("b", "two")}
    assert set(HintEvent.objects.values_list("variant", "wording", "text")) == {
        ("", "", "one"),
        ("a", wording_digest("one"), "one"),
        ("b", wording_digest("two"), "two"),
    }


def test_users_keep_theirs_when_others_come_go_or_change(seen):
    set_trip(variants={"b": "two", "c": "three"})
    first = variants(seen())
    set_trip(variants={"b": "two, edited", "c": "three", "d": "four", "e": "five"})
    assert variants(seen()) == first
    set_trip(variants={"c": "three", "d": "four"})
    last = variants(seen())
    assert {first[user] for user in first if last[user] != first[user]} == {"b"}


def test_a_retry_gives_the_same_wording_even_once_the_test_is_over(chat):
    set_trip(variants={"b": "two"})
    user = chat.as_user(next(user for user in USERS if Hint.objects.get(slug="trip_planner").variant_for(user) == "b"))
    assert user.turn(TRIP, dry_run=True).hint.variant == "b"
    first = user.turn(TRIP, message_id="m1")
    set_trip(variants={})
    assert user.turn(TRIP, message_id="m1") == first
    assert first.bubbles == ["two"]


def test_a_hold_out_notes_the_wording_that_it_would_have_been(chat):
    set_trip(variants={"b": "two"}, holdout_percent=100)
    assert chat.say(TRIP).hint is None
    event, hint = HintEvent.objects.get(), Hint.objects.get(slug="trip_planner")
    assert (event.text, event.wording) == ("", wording_digest(hint.wordings[event.variant]))


def test_an_adopted_wording_goes_to_everyone(seen):
    set_trip(variants={"b": "two", "c": "three"})
    seen()
    hint = Hint.objects.get(slug="trip_planner")
    hint.adopt("b")
    hint.save()
    assert {(hint.get("variant"), hint.text) for hint in seen().values()} == {(None, "two")}
