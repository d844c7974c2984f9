"""A user's page names what the engine would answer, and lifting it changes that answer."""

import re

import pytest

from capabilities.admin.reasons import EXPLANATIONS
from capabilities.models import Hint, Reason
from hintsite.core.models import ChatUser
from tests.support.forms import address
from tests.support.messages import TRIP

BILL = "can we split the bill"


def silences(client):
    page = client.get(address(ChatUser, "change", ChatUser.objects.get().pk)).text
    return re.search(r'<table id="silences".*?</table>', page, re.DOTALL)[0]


def button(client):
    (found,) = re.findall(r'value="(\w*)" formaction="([^"]+)"', silences(client))
    return found[1], {"capability": found[0]}


def reach_the_cap(chat, clock):
    for _ in range(3):
        chat.say(TRIP)
        clock.advance(days=30)


CAUSES = {
    "cooldown": lambda chat, _: chat.say(TRIP),
    "lifetime_cap": reach_the_cap,
    "muted": lambda chat, _: [chat.report(kind, capability="trip_planner") for kind in ("dismissed", "complained")],
    "quiet_period": lambda chat, _: chat.say(TRIP, classification={"intent": "crisis"}),
    "opted_out": lambda chat, _: chat.say("no more tips"),
}


@pytest.mark.parametrize("reason", CAUSES)
def test_a_silence_is_named_and_lifted(staff, chat, clock, reason):
    CAUSES[reason](chat, clock)
    assert chat.say(TRIP).reason == reason
    support = staff("Hint editors", permissions=["change_chatuser"] if reason == "opted_out" else [])
    assert Reason(reason).label in silences(support)
    lift = button(support)
    assert staff(permissions=["view_chatuser", "view_cooldown"]).post(*lift).status_code == 403
    support.post(*lift)
    assert "Nothing." in silences(support)
    assert "no longer applies" in support.post(*lift, follow=True).text
    assert chat.say(TRIP).reason == "shown"


def test_questions_are_turned_on_again_only_with_the_permission_to_change_a_user(staff, chat):
    chat.turn("stop asking")
    editor, support = staff("Hint editors"), staff(permissions=["change_chatuser"])
    assert "Questions turned off" in silences(editor)
    assert "<button" not in silences(editor)
    assert editor.post(*button(support)).status_code == 403
    assert not chat.turn("I love sushi").asks
    support.post(*button(support))
    assert chat.turn("I love jazz").asks


def test_a_mute_ends_on_a_day_unless_it_is_for_good(admin_client, chat, clock):
    chat.report("dismissed", capability="trip_planner")
    assert "Ends on Feb. 8, 2026" in silences(admin_client)
    chat.report("complained", capability="trip_planner")
    assert "Ends on" not in silences(admin_client)


@pytest.mark.parametrize(
    ("reason", "rules", "hint"),
    [
        ("daily_cap", {"daily_cap": 1}, {}),
        ("too_soon", {"minutes_between_hints": 5}, {}),
        ("not_rolled_out", {}, {"rollout_percent": 0}),
        ("holdout", {}, {"holdout_percent": 100}),
    ],
)
def test_what_staff_set_for_everyone_is_explained_too(admin_client, chat, set_rules, reason, rules, hint):
    chat.say(BILL)
    assert Reason(reason).label not in silences(admin_client)
    set_rules(**rules)
    Hint.objects.filter(slug="trip_planner").update(**hint)
    assert EXPLANATIONS[reason] in silences(admin_client)
    assert chat.say(TRIP).reason == reason


def test_a_message_outside_the_audience_is_explained_among_the_events(admin_client, chat):
    Hint.objects.update(audience={"plan": ["pro"]})
    assert chat.say(TRIP).reason == "not_in_audience"
    assert "such as plan or locale" in admin_client.get(address(ChatUser, "change", ChatUser.objects.get().pk)).text


def test_every_reason_for_silence_has_words():
    assert set(EXPLANATIONS) == set(Reason) - {Reason.SHOWN}
