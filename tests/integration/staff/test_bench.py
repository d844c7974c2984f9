import pytest

from capabilities.models import Hint, HintEvent
from hintsite.core.models import ChatUser
from tests.support.hints import edit, set_trip
from tests.support.messages import TRIP


@pytest.fixture
def bench(staff):
    editor = staff("Hint editors")
    return lambda message, **buttons: editor.post("/admin/bench/", {"message": message, **buttons})


def test_it_shows_the_matched_words_the_score_and_the_verdict(bench):
    response = bench("Planning a VACATION to italy")
    assert "<mark>VACATION</mark>" in response.text
    assert response.context["shown"].hint.slug == "trip_planner"
    assert response.context["shown"].score > 0.5
    assert (ChatUser.objects.count(), HintEvent.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("message", "reason"), [("going to bed", "off_topic"), ("my dad just died", "sensitive"), ("hello", "no_match")]
)
def test_it_gives_the_reason_for_silence(bench, message, reason):
    assert f"<code>{reason}</code>" in bench(message).text


def test_it_shows_the_strength_of_distress(bench):
    assert "A strong signal" in bench("my dad died last night").text
    assert "A weak signal" in bench("i'm kind of stressed").text
    assert " signal:" not in bench("hello").text


def test_it_shows_proposals(bench):
    assert "travel.airlines" in bench("I always book aisle seats").text


def test_markup_in_a_message_stays_text(bench):
    assert "<script>alert" not in bench(f"{TRIP} </textarea><script>alert(1)</script>").text


def test_one_click_teaches_and_another_unteaches(bench, chat):
    message = "vacation in\nlisbon, then a hotel in porto"
    bench(message, should_not="trip_planner")
    assert chat.say(message).reason == "off_topic"
    bench(message, should="trip_planner")
    assert chat.say(message).reason == "shown"
    hint = Hint.objects.get(slug="trip_planner")
    assert "then a hotel in porto" not in hint.counter_examples
    assert hint.history.first().history_user.username == "staff0"


def test_it_says_when_an_example_alone_cannot_bring_the_hint(bench):
    Hint.objects.create(slug="recipes", text="i can find recipes", triggers="recipe")
    assert "still gets no hint" in bench("how do i make soup", should="recipes").text


def test_a_message_with_no_words_is_not_added(bench):
    assert "Not added" in bench("???", should="trip_planner").text
    assert Hint.objects.get(slug="trip_planner").history.count() == 1


def test_it_needs_the_permission_to_edit_hints(staff):
    assert staff("Metrics viewers").get("/admin/bench/").status_code == 403


def test_it_warns_that_an_example_is_kept(bench):
    assert "<strong>is kept</strong> as written, in the hint's history too" in bench(TRIP).text


def test_it_still_judges_while_hints_are_paused(bench, set_rules):
    set_rules(paused=True)
    response = bench(TRIP)
    assert response.context["shown"].hint.slug == "trip_planner"
    assert "judges as if they were not" in response.text
    assert bench("going to bed").context["reason"] == "off_topic"


@pytest.mark.parametrize(
    ("percent", "plan", "reason", "words"),
    [
        (10, "", "not_in_audience", "No plan was sent."),
        (10, "free", "not_in_audience", "plan is “free”."),
        (0, "pro", "not_rolled_out", "Its rollout is at 0%."),
        (10, "Pro", "shown", "gets it if their id falls in that share"),
    ],
)
def test_it_judges_the_topic_and_says_apart_who_gets_it(bench, percent, plan, reason, words):
    set_trip(audience={"Plan": ["pro"]}, rollout_percent=percent, variants={"b": "shall i plan it?"})
    response = bench(TRIP, **{"attribute:plan": plan})
    assert (response.context["shown"].hint.slug, response.context["reason_today"]) == ("trip_planner", reason)
    for expected in (words, f"{percent}% of users with Plan pro", "b: “shall i plan it?”"):
        assert expected in response.text


@pytest.mark.parametrize("where", ["the bench", "the form"])
def test_a_new_example_reaches_the_history_with_no_email_or_long_number(bench, admin_client, where):
    message = "2 seats on 2027-03-01 14:30 for ann.lee@mail.test, call +1 (415) 555-2671, card 4111 1111 1111 1111"
    trip = Hint.objects.get(slug="trip_planner")
    if where == "the bench":
        bench(message, should="trip_planner")
    else:
        edit(admin_client, trip, examples=f"{trip.examples}\n{message}")
    masked = "2 seats on 2027-03-01 14:30 for someone@example.com, call +0 (000) 000-0000, card 0000 0000 0000 0000"
    assert trip.history.first().examples.split("\n") == [*trip.examples.split("\n"), masked]
