import pytest

from preferences.defaults import shipped_categories
from preferences.reading import RESERVED_KEYS, comparison_key
from tests.support.reading import only, read, shipped_reader

ONE_OF_EACH = {
    "travel.airlines": "I don't like overnight flights",
    "travel.hotels": "I never eat hotel breakfast",
    "travel.transport": "I prefer to travel by train",
    "travel.destinations": "I love small islands",
    "personal.food": "I'm vegetarian",
    "personal.beverages": "I never drink cola",
    "personal.entertainment": "i luv jazz",
    "personal.activities": "I enjoy kayaking",
    "personal.style": "my favourite colour is teal",
    "personal.animals": "I adore otters",
    "personal.routine": "I usually wake up at 6",
    "shopping": "I always buy refurbished laptops",
    "work": "I hate long meetings",
    "communication": "I prefer email to phone calls",
    "personal.health": "I'm allergic to penicillin",
}


def test_the_shipped_categories_are_these():
    assert [category.slug for category in shipped_categories()] == list(ONE_OF_EACH)


@pytest.mark.parametrize(("category", "message"), ONE_OF_EACH.items())
def test_each_shipped_category_takes_its_own(category, message):
    assert (only(message).category, only(message).new_category) == (category, False)


@pytest.mark.parametrize(
    ("message", "value", "category"),
    [
        ("I love eating gyoza", "gyoza", "personal.food"),
        ("I always drink horchata", "horchata", "personal.beverages"),
        ("I like listening to Khruangbin", "Khruangbin", "personal.entertainment"),
        ("I never wear culottes", "culottes", "personal.style"),
        ("I love visiting Ljubljana", "Ljubljana", "travel.destinations"),
        ("I like to whittle", "whittle", "personal.activities"),
        ("My favourite dessert is kulfi", "kulfi", "personal.food"),
        ("I adore hedgehogs", "hedgehogs", "personal.animals"),
    ],
)
def test_a_thing_that_no_list_names_is_placed_by_its_sentence_or_meaning(message, value, category):
    listed = {comparison_key(line) for each in shipped_categories() for key in each.keys for line in key.vocabulary}
    assert comparison_key(value) not in listed
    assert (only(message).value, only(message).category) == (value, category)


@pytest.mark.parametrize(
    ("message", "key"), [("I always fly Icelandair", "primary"), ("I always stay at the Kimpton", "primary_chain")]
)
def test_an_unknown_name_takes_the_key_that_holds_names(message, key):
    assert only(message).key == key


@pytest.mark.parametrize(
    ("message", "key"),
    [("I always use fountain pens", "pens"), ("I love thunderstorms", "thunderstorms"), ("I love 寿司", "general")],
)
def test_where_none_fits_the_category_is_new(message, key):
    found = only(message)
    assert (found.category, found.key, found.new_category) == ("personal.other", key, True)


@pytest.mark.parametrize("word", ["confidence", "details"])
def test_a_key_never_takes_the_name_of_a_field_in_the_export(word):
    assert only(f"I like tiny {word}").key not in RESERVED_KEYS


@pytest.mark.parametrize(
    ("message", "recent", "category"),
    [
        ("I prefer Delta", "any flights to Denver on Monday?", "travel.airlines"),
        ("I prefer Zephyra", "any flights to Denver on Monday?", "travel.airlines"),
        ("I prefer Zephyra", "find me a hotel in Denver", "travel.hotels"),
        ("I like orange", "which colour for the shirt?", "personal.style"),
        ("I like orange", "what fruit do you eat?", "personal.food"),
        ("I love sushi", "find me a hotel in Denver", "personal.food"),
    ],
)
def test_recent_messages_decide_only_what_the_value_leaves_open(message, recent, category):
    assert only(message, recent).category == category


def test_the_rest_of_the_message_is_context_too():
    assert only("Find me a hotel for the week. I prefer Zephyra").category == "travel.hotels"


def test_the_latest_subject_counts_most():
    assert only("I prefer Zephyra", "which flight?", "which hotel?").category == "travel.hotels"
    assert only("I prefer Zephyra", "which hotel?", "which flight?").category == "travel.airlines"


def test_only_the_last_ten_recent_messages_count():
    assert only("I prefer Zephyra", "which hotel?", *["ok"] * 9).category == "travel.hotels"
    assert only("I prefer Zephyra", "which hotel?", *["ok"] * 10).new_category


def test_nothing_is_extracted_from_recent_messages():
    assert read("I love it", "I always book aisle seats") == []


def test_a_typed_value_is_classified_only_when_sure():
    assert shipped_reader().classify("green tea") == ("personal.beverages", "tea")
    assert shipped_reader().classify("thunderstorms") is None
    assert shipped_reader().classify("green tea", "work") == ("work", "tea")


@pytest.mark.parametrize("thing", ["window tables", "window desks", "window shopping"])
def test_a_word_that_only_describes_takes_no_key_of_one_value(thing):
    assert only(f"I prefer {thing}").category != "travel.airlines"


@pytest.mark.parametrize(
    ("one", "other", "place"),
    [
        ("my favorite drink is lemonade", "Zorblat is my fave drink", ("personal.beverages", "favorite_drink")),
        ("my favourite film is Chocolat", "my favorite movie is Alien", ("personal.entertainment", "favorite_movie")),
        ("my favorite season is autumn", "my favorite season is spring", ("personal.other", "favorite_season")),
        ("my favorite airline is Delta", "I prefer United", ("travel.airlines", "primary")),
        ("my favorite seat is the aisle", "I prefer window seats", ("travel.airlines", "seat_preference")),
    ],
)
def test_favourites_of_one_kind_share_a_key_of_one_value(one, other, place):
    assert {(found.category, found.key) for found in (only(one), only(other))} == {place}
    assert shipped_reader().takes_one_value(*place)


@pytest.mark.parametrize(
    "message", ["one of my favorite drinks is mead", "my favorite drinks are mead", "my least favorite drink is mead"]
)
def test_one_favourite_among_several_leaves_room_for_more(message):
    assert not shipped_reader().takes_one_value(only(message).category, only(message).key)


def test_a_seat_takes_one_value_and_a_dish_many():
    assert shipped_reader().takes_one_value("travel.airlines", "seat_preference")
    assert not shipped_reader().takes_one_value("personal.food", "dishes")


@pytest.mark.parametrize(
    ("one", "other"), [("Aisle seats", "an aisle seat"), ("crème brûlée", "Creme Brulee"), ("red-eyes", "red eye")]
)
def test_two_wordings_of_one_thing_compare_equal(one, other):
    assert comparison_key(one) == comparison_key(other) != comparison_key("window seats")


@pytest.mark.parametrize("drink", ["coffee", "tea"])
def test_a_drink_taken_black_is_no_colour(drink):
    statement = only(f"I take my {drink} black")
    assert (statement.category, statement.key) == ("personal.beverages", drink)
