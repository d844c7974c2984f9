"""An allergy to a class of things conflicts with a taste for one of them."""

import pytest


@pytest.mark.parametrize(
    ("allergen", "liked", "conflicts"),
    [
        ("nuts", "walnuts", True),
        ("Tree nuts", "roasted pecans", True),
        ("shellfish", "garlic prawns", True),
        ("fish", "anchovies", True),
        ("soy", "tofu", True),
        ("frutos secos", "almendras", True),
        ("shellfish", "camarão", True),
        ("tree nuts", "peanut butter", False),
        ("walnuts", "cashews", False),
        ("nuts", "coconut", False),
        ("nuts", "almond-free cake", False),
        ("fish", "shrimp", False),
        ("shellfish", "oyster mushrooms", False),
        ("shellfish", "Squid Game", False),
        ("nuts", "walnut furniture", False),
        ("nuts", "cake without almonds", False),
    ],
)
@pytest.mark.parametrize("allergy_first", [True, False])
def test_an_allergy_and_a_taste(chat, allergen, liked, conflicts, allergy_first):
    both = [{"value": allergen, "polarity": "avoid", "kind": "need", "note": "allergy"}, {"value": liked}]
    first, second = both if allergy_first else both[::-1]
    chat.confirm(chat.propose(**first))
    assert bool(chat.propose(**second).conflicts) == conflicts


def test_disliking_a_class_leaves_room_for_one_of_them(chat):
    chat.save("I hate soy")
    assert chat.propose(value="tofu").conflicts == []


def test_a_yes_to_the_taste_never_gives_up_the_allergy(chat):
    chat.save("I'm allergic to nuts")
    assert [one.value for one in chat.turn("I love walnuts").proposals[0].conflicts] == ["nuts"]
    chat.turn("yes")
    assert "nuts" in chat.saved_values()
