import pytest

from hintsite.language.text import Text
from preferences.reading import RELEVANT
from tests.support.reading import only, shipped_reader

SAID = [
    "I always drink English Breakfast tea in the morning",
    "I prefer Marriott",
    "I want high floors at hotels",
    "I always book aisle seats",
    "I'm vegetarian",
    "I can't stand cilantro",
    "I love jazz",
    "I always use fountain pens",
]


def recalled(message):
    saved = [only(said) for said in SAID]
    scores = shipped_reader().relevance(Text.of(message), saved)
    ranked = sorted(zip(scores, saved, strict=True), key=lambda pair: -pair[0])
    return [preference.value for score, preference in ranked if score >= RELEVANT]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("find me a hotel in Denver", {"Marriott", "high floors"}),
        ("book me a flight to Oslo", {"aisle seats"}),
        ("plan a trip to Oslo", {"Marriott", "high floors", "aisle seats"}),
        ("what should I have for dinner", {"vegetarian", "cilantro"}),
        ("any good pasta recipes?", {"vegetarian", "cilantro"}),
        ("I'm thirsty", {"English Breakfast tea"}),
        ("make me a playlist", {"jazz"}),
        ("my pen has run dry", {"fountain pens"}),
    ],
)
def test_a_message_recalls_the_preferences_on_its_subject(message, expected):
    assert set(recalled(message)) == expected


@pytest.mark.parametrize("message", ["", "good morning!", "thanks, that works", "17 x 4 =", "nice one, cheers"])
def test_small_talk_recalls_nothing(message):
    assert recalled(message) == []


def test_the_thing_that_is_named_comes_first():
    assert recalled("does this recipe need cilantro?") == ["cilantro", "vegetarian"]


def test_a_question_at_the_end_of_a_long_message_counts():
    assert recalled("blah " * 3000 + "so which hotel?") == ["Marriott", "high floors"]
