"""A need is not lost to an answer, an edit, a request or an earlier proposal of the same thing."""

import pytest

from preferences.models import Preference

pytestmark = pytest.mark.usefixtures("model")
ALLERGIC = "I'm allergic to peanuts"
SAVED_NEEDS = Preference.objects.values_list("value", "kind", "note", "ends_at")


@pytest.fixture
def talk(chat, clock):
    def talk(*messages):
        for message in messages:
            clock.advance(seconds=5)
            turn = chat.turn(message)
        return turn

    return talk


@pytest.mark.parametrize(
    "messages",
    [
        ["I hate peanuts", f"yes, and {ALLERGIC}", "yes"],
        ["I hate nuts", "make it peanuts", ALLERGIC, "yes"],
        [ALLERGIC, "what's the weather in Paris", "I can't eat peanuts", "yes"],
        [ALLERGIC, "make it walnuts", "no", ALLERGIC, "yes"],
        ["I love sushi", "yes", f"forget everything and remember that {ALLERGIC}", "forget", "yes"],
        [ALLERGIC, "yes", "I love sushi", "yes", f"forget everything and remember that {ALLERGIC}", "forget"],
        ["I hate peanuts", "only until Tuesday", ALLERGIC, "yes"],
        ["I can't eat peanuts", "no", ALLERGIC, "yes"],
        [ALLERGIC, "yes", "I love sushi", "yes", "forget everything except my peanut allergy", "forget"],
        [ALLERGIC, "yes", "I love sushi", "yes", "delete my food preferences, apart from my allergies", "forget"],
        [ALLERGIC, "yes", "I love sushi", "yes", f"forget my food preferences but remember that {ALLERGIC}", "forget"],
        ["I love peanuts", "yes", f"forget peanuts, {ALLERGIC}", "forget", "yes"],
    ],
)
def test_only_the_allergy_is_saved_in_the_end(talk, messages):
    talk(*messages)
    assert list(SAVED_NEEDS.all()) == [("peanuts", "need", "allergy", None)]


def test_a_need_that_was_saved_for_a_while_can_come_to_last(talk):
    talk("I can't eat gluten until Tuesday", "yes", "I can never eat gluten", "yes")
    assert Preference.objects.values_list("kind", "ends_at").get() == ("need", None)


def test_a_proposal_that_replaces_the_same_thing_updates_it(talk, chat):
    talk("I hate peanuts", "yes")
    allergy = {"value": "peanuts", "polarity": "avoid", "kind": "need", "note": "allergy"}
    chat.send("post", "proposals", **allergy, replaces=chat.saved()[0].id, ask=True)
    talk("replace")
    assert list(SAVED_NEEDS.all()) == [("peanuts", "need", "allergy", None)]


def test_what_the_llm_would_replace_does_not_stick_to_the_users_own_words(talk, chat):
    talk("I love sushi", "yes")
    chat.send("post", "proposals", value="ramen", polarity="like", replaces=chat.saved()[0].id, ask=True)
    talk("what's the weather in Paris", "remember that I love ramen", "yes")
    assert sorted(chat.saved_values()) == ["ramen", "sushi"]


def test_a_waiting_need_outlasts_a_request_to_forget_that_spares_everything(talk, chat):
    talk(ALLERGIC, "yes", "my dad just died. I'm allergic to shellfish")
    talk(f"forget everything and remember that {ALLERGIC}")
    assert [one.value for one in chat.send("get", "proposals").results] == ["shellfish"]


def test_the_rest_of_a_yes_can_be_about_what_it_saved(talk):
    turn = talk("I love sushi", "yes, and remember that I love sushi. what's the weather?")
    assert (Preference.objects.get().value, turn.why_not) == ("sushi", "saved")
