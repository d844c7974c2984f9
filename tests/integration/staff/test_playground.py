import pytest
from django.test import Client

from capabilities.models import HintEvent
from hintsite.core.models import ChatUser
from preferences.models import Proposal, VoiceLine
from tests.support.hints import set_trip
from tests.support.playground import Window

TRIP, AISLE = "planning a vacation to italy", "I always book aisle seats"


@pytest.fixture
def window(staff):
    return Window(staff())


@pytest.mark.parametrize("action", ["say", "answer", "edit/1", "react", "reset"])
def test_only_staff_may_act(api, client, django_user_model, action):
    client.force_login(django_user_model.objects.create(username="visitor"))
    for outsider in (Client(), api, client):
        Window(outsider).do(action, message=TRIP, status=403)
        assert outsider.get("/playground/").url == "/admin/login/?next=/playground/"
    assert not ChatUser.objects.exists()


def test_an_action_needs_the_pages_csrf_token(admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    assert "CSRF" in Window(client).do("reset", status=403).error.message


def test_each_staff_member_has_a_user_of_their_own(window, staff):
    assert [window.say(TRIP).why.reason, window.say(TRIP).why.reason] == ["shown", "cooldown"]
    assert Window(staff()).say(TRIP).why.reason == "shown"


def test_a_real_user_with_the_same_id_is_never_touched(window, chat):
    window.say(TRIP)
    namesake = chat.as_user(ChatUser.objects.get().external_id)
    assert namesake.say(TRIP).reason == "shown"
    namesake.save("I love green tea")
    (pending,) = namesake.detect("I always stay at Marriott hotels")
    before = namesake.send("get", "user-data")

    assert window.say(AISLE, user_id=namesake.user_id).saved == []
    window.click("Yes")
    window.do(f"edit/{pending.id}", value="Hilton", status=404)
    window.do("reset")
    assert namesake.send("get", "user-data") == before


def test_nothing_reaches_the_metrics_or_the_mirror_folder(
    window, chat, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.HINTSITE_PREFERENCES_DIR, metrics = tmp_path, chat.send("get", "metrics")
    with django_capture_on_commit_callbacks(execute=True):
        window.do("react", type="used", hint_id=window.say(TRIP).bubbles[0].hint_id)
        window.say(AISLE)
        assert window.click("Yes").saved
    assert chat.send("get", "metrics") == metrics
    assert list(tmp_path.iterdir()) == []


def test_a_reset_leaves_no_row_behind(window):
    window.say(TRIP)
    window.say(AISLE)
    window.click("Yes")
    assert window.do("reset").saved == []
    assert not any(model.objects.exists() for model in (ChatUser, HintEvent, Proposal))


def test_an_edit_that_makes_a_conflict_is_settled_with_one_click(window):
    window.say(AISLE)
    window.click("Yes")
    proposal = window.say("I love green tea").bubbles[0].proposal
    changes = {"value": "window seats", "category": "travel.airlines"}
    (question,) = window.do(f"edit/{proposal.id}", **changes).bubbles
    assert list(question.options.values()) == ["Replace", "Keep both", "No", "Edit"]
    assert window.click("Replace", question_id=question.question_id).saved == [
        {"text": "window seats", "category": "travel.airlines"}
    ]


def test_a_bad_edit_names_its_field_and_leaves_the_question_open(window):
    proposal = window.say(AISLE).bubbles[0].proposal
    assert window.do(f"edit/{proposal.id}", category="a.b.c", status=400).error.field == "category"
    assert window.click("Yes").saved == [{"text": "aisle seats", "category": "travel.airlines"}]


def test_a_click_on_a_lapsed_question_or_in_another_tab_says_so(clock, window):
    older = window.say(AISLE).bubbles[0]
    clock.advance(minutes=16)
    assert "no longer open" in window.click("Yes", question_id=older.question_id).bubbles[0].text
    window.say("I love jazz")
    assert window.click("Yes", question_id=older.question_id).saved == []


def test_the_options_become_buttons_in_any_voice(window):
    assert window.say(AISLE).bubbles[0].text.endswith("(explicit 'always')")
    assert window.say("edit").bubbles[0].options is None
    VoiceLine.objects.filter(name="option").update(text="")
    (question,) = window.say("window seats").bubbles
    assert (question.text[-9:], list(question.options)) == ("'always')", ["yes", "no", "edit"])


@pytest.mark.parametrize(
    ("before", "message", "switches", "cause"),
    [
        ([AISLE, "no"], AISLE, {}, "the user declined it"),
        ([AISLE, "hello"], AISLE, {}, "the user ignored this question"),
        (["stop asking"], AISLE, {}, "the user said “stop asking”"),
        (["I love jazz", "I love tea", "I love sushi"], AISLE, {}, "the day's questions are used up"),
        (["i want to end my life"], AISLE, {}, "the user is in the quiet period"),
        ([], AISLE, {"is_group": True}, "this is a group chat"),
        ([], AISLE, {"classification": {"intent": "urgent"}}, "the message is sensitive"),
        ([], "I think I kind of like jazz, maybe", {}, "its confidence is under the threshold"),
        ([], "I always use the password Tulip-4471", {}, "secrets are never stored"),
        ([], "what time is it", {}, "no lasting preference was found in it"),
    ],
)
def test_it_names_the_one_cause_when_it_asks_nothing(window, before, message, switches, cause):
    for earlier in before:
        window.say(earlier)
    lines = window.say(message, **switches).why.details
    assert [line.rpartition(": ")[2] for line in lines if line.startswith(("Did not ask", "No question"))] == [
        f"{cause}."
    ]


def test_the_explanation_covers_an_unasked_question_and_what_was_recalled(window):
    window.say(AISLE)
    window.click("Yes")
    details = window.say(AISLE).why.details
    assert "Did not ask about “aisle seats”: it is already saved." in details
    assert "Recalled for your assistant: aisle seats" in details


def test_it_explains_audience_rollout_wording_and_the_time_between_hints(window, set_rules):
    def why(message, **fields):
        return " ".join(window.say(message, **fields).why.details)

    set_rules(minutes_between_hints=90)
    set_trip(audience={"plan": ["pro"]}, rollout_percent=0, variants={"b": "two"})
    assert "This user's plan is “free”." in why(TRIP, attributes={"plan": "free"})
    assert "Its rollout is at 0%." in why(TRIP, attributes={"plan": "pro"})
    set_trip(rollout_percent=1)
    shown = why(TRIP, attributes={"plan": "pro"})
    assert "It goes to 1% of users with plan pro." in shown
    assert f"This is wording {HintEvent.objects.get(kind='shown').variant} " in shown
    assert "90 minutes apart" in why("can we split the bill for dinner")
