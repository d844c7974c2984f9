"""What the reader makes of the model's marks. How well the model marks is scored in test_accuracy.py."""

import pytest

from tests.support.reading import gist, only, read


def test_what_only_the_model_found_is_inferred_and_never_as_sure_as_always():
    found = only("can't stand cilantro")
    assert (found.cue, found.polarity, found.value) == ("inferred", "avoid", "cilantro")
    assert 0.7 <= found.confidence <= 0.9


def test_each_thing_takes_its_own_cue():
    found = read("I always book aisle seats and I never use Spirit. olives are disgusting")
    assert [(one.value, one.cue) for one in found] == [
        ("aisle seats", "always"),
        ("Spirit", "never"),
        ("olives", "inferred"),
    ]


def test_a_thing_that_is_said_twice_is_one_preference():
    assert gist("I love tacos. Seriously, I love tacos") == "like: tacos"


@pytest.mark.parametrize(
    ("message", "value", "qualifier"),
    [
        ("I prefer cocoa every evening", "cocoa", "evenings"),
        ("On long flights, I prefer the aisle", "aisle", "On long flights"),
        ("Don't ever schedule meetings on Fridays", "meetings", "Fridays"),
        ("I don't drink coffee unless it's decaf", "coffee", "unless it's decaf"),
        ("I avoid any films that involve time travel", "films that involve time travel", None),
        ("I avoid hotels that cost more than $200", "hotels that cost more than $200", None),
    ],
)
def test_the_qualifier_says_when_or_where(message, value, qualifier):
    found = only(message)
    assert (found.value, found.qualifier) == (value, qualifier)


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("window or aisle?", "window, always", [("like", "window", "seat_preference")]),
        ("Any allergies?", "yeah, shellfish", [("avoid", "shellfish", "seafood")]),
        ("window or aisle?", "window", []),
        ("Any allergies?", "nope", []),
    ],
)
def test_an_answer_to_the_chats_question_counts_if_it_lasts(question, answer, expected):
    assert [(found.polarity, found.value, found.key) for found in read(answer, question)] == expected


def test_one_thing_under_two_qualifiers_is_two_preferences():
    found = read("I love coffee in the morning but I hate coffee at night")
    assert [(each.polarity, each.qualifier) for each in found] == [("like", "mornings"), ("avoid", "nights")]


@pytest.mark.parametrize("message", ["I kinda like jazz", "I like jazz, maybe"])
def test_a_hedge_takes_a_mild_liking_below_the_bar(message):
    assert only(message).confidence < 0.7 < only("I like jazz").confidence


def test_each_hedge_lowers_the_confidence_further():
    plain, one, two = (only(f"{cue} jazz").confidence for cue in ("I love", "I think I love", "I think I kinda love"))
    assert plain > one > two
