import pytest

from preferences.reading import Statement
from tests.support.reading import gist, only, read


@pytest.fixture(autouse=True, params=["model", "no_model"])
def with_the_model_and_without(request):
    request.getfixturevalue(request.param)


def test_the_tea_example_is_read_in_full():
    assert only("I always drink English Breakfast tea in the morning") == Statement(
        category="personal.beverages",
        key="tea",
        value="English Breakfast tea",
        polarity="like",
        qualifier="mornings",
        confidence=1.0,
        cue="always",
        language="en",
    )


@pytest.mark.parametrize(
    ("message", "cue", "confidence", "polarity", "value", "qualifier"),
    [
        ("I always book aisle seats", "always", 1.0, "like", "aisle seats", None),
        ("I prefer Marriott over Hilton", "prefer", 0.9, "like", "Marriott", None),
        ("I never use American Airlines", "never", 1.0, "avoid", "American Airlines", None),
        ("I like window seats on short flights", "like", 0.8, "like", "window seats", "on short flights"),
        ("I usually take the 6am flight", "usually", 0.7, "like", "6am flight", None),
        ("I want high floors at hotels", "want", 0.8, "like", "high floors", None),
        ("Don't ever book me a middle seat", "don't ever", 1.0, "avoid", "middle seat", None),
    ],
)
def test_each_of_the_seven_cues_has_its_exact_confidence(message, cue, confidence, polarity, value, qualifier):
    found = only(message)
    assert (found.cue, found.confidence) == (cue, confidence)
    assert (found.polarity, found.value, found.qualifier) == (polarity, value, qualifier)


@pytest.mark.parametrize(
    ("message", "category", "key"),
    [
        ("I always book aisle seats", "travel.airlines", "seat_preference"),
        ("I prefer Marriott over Hilton", "travel.hotels", "primary_chain"),
        ("I prefer Marriott", "travel.hotels", "primary_chain"),
        ("I never use American Airlines", "travel.airlines", "primary"),
        ("I like window seats on short flights", "travel.airlines", "seat_preference"),
        ("I usually take the 6am flight", "travel.airlines", "time_preference"),
        ("I want high floors at hotels", "travel.hotels", "room_preferences"),
        ("Don't ever book me a middle seat", "travel.airlines", "seat_preference"),
    ],
)
def test_each_example_is_filed_where_readers_of_preferences_json_look(message, category, key):
    found = only(message)
    assert (found.category, found.key, found.new_category) == (category, key, False)


def test_never_is_the_opposite_of_always():
    assert gist("I always fly Delta") == "like: Delta"
    assert gist("I never fly Delta") == "avoid: Delta"


def test_wanting_to_try_something_is_no_preference():
    assert read("I want to try oat milk") == []


@pytest.mark.parametrize(
    "message",
    [
        "I always forget my keys",
        "Do I like window seats?",
        "I like that",
        "I want a pizza tonight",
        "Suppose I like opera",
    ],
)
def test_a_cue_alone_is_no_preference(message):
    assert read(message) == []


def test_a_cue_and_a_listed_thing_need_no_more():
    assert gist("I prefer an Aisle Seat.") == "like: Aisle Seat"
