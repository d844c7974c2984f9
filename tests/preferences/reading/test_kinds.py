"""Needs, styles, and requests to remember."""

import pytest

from preferences.defaults import shipped_categories
from preferences.reading import Cue, PreferenceReader
from tests.preferences.reading.shorthand import gist, only, read, shipped_reader


@pytest.mark.parametrize(
    ("message", "expected", "note"),
    [
        ("I am allergic to peanuts", "avoid: peanuts", "allergy"),
        ("allergic to lupin btw", "avoid: lupin", "allergy"),
        ("I have a severe tree nut allergy", "avoid: tree nut", "allergy"),
        ("i have soy and sesame allergies", "avoid: soy; avoid: sesame", "allergy"),
        ("I avoid strawberries because of an allergy", "avoid: strawberries", "allergy"),
        ("I also have a kiwi allergy", "avoid: kiwi", "allergy"),
        ("I strictly follow a paleo diet", "like: paleo diet", "diet"),
        ("I'm lactose intolerant", "avoid: lactose", "intolerance"),
        ("can't do gluten, celiac", "avoid: gluten", "medical"),
        ("i have type 2 diabetes", "like: type 2 diabetes", "medical"),
        ("i cant have dairy it wrecks me", "avoid: dairy", "diet"),
        ("im diabetic", "like: diabetic", "medical"),
        ("i have coeliac disease", "like: coeliac disease", "medical"),
        ("no dairy for me", "avoid: dairy", "diet"),
        ("I can't eat shellfish", "avoid: shellfish", "diet"),
        ("I don't eat pork", "avoid: pork", "diet"),
        ("I only eat halal", "like: halal", "diet"),
        ("im vegan", "like: vegan", "diet"),
        ("I use a wheelchair so I need step-free places", "like: wheelchair; like: step-free places", "access"),
        ("I'm visually impaired", "like: visually impaired", "access"),
        ("I can't do stairs", "avoid: stairs", "access"),
    ],
)
def test_a_need_says_why(message, expected, note):
    assert gist(message) == expected
    assert {(found.kind, found.note) for found in read(message)} == {("need", note)}


@pytest.mark.parametrize(
    "message",
    [
        "i don't like peanuts",
        "I hate pork",
        "I never eat mushrooms",
        "I love vegan brownies",
        "I love Spanish",
        "I hate cilantro and I'm allergic to nuts",
        "I hate prawns, though I'm not allergic",
    ],
)
def test_a_plain_liking_or_dislike_is_a_taste(message):
    assert (read(message)[0].kind, read(message)[0].note) == ("taste", "")


@pytest.mark.parametrize(
    ("message", "expected", "key"),
    [
        ("from now on answer in Spanish", "like: Spanish", "language"),
        ("can you talk to me in German?", "like: German", "language"),
        ("keep your answers short", "like: answers short", "length"),
        ("I prefer detailed answers", "like: detailed answers", "length"),
        ("please call me Doc", "like: Doc", "name"),
        ("i go by sam", "like: sam", "name"),
        ("stop calling me buddy", "avoid: buddy", "name"),
        ("don't text me before 9am", "avoid: text me before 9am", "hours"),
        ("no emojis please", "avoid: emojis", "tone"),
        ("I want you to always use metric units", "like: metric units", "units"),
        ("From now on use Celsius", "like: Celsius", "temperature"),
    ],
)
def test_a_style_is_filed_by_what_it_governs(message, expected, key):
    found = only(message)
    assert gist(message) == expected
    assert (found.kind, found.category, found.key, found.note) == ("style", "communication", key, key)


@pytest.mark.parametrize("key", ["language", "name", "length", "units"])
def test_a_second_style_of_one_sort_conflicts(key):
    assert shipped_reader().takes_one_value("communication", key)


@pytest.mark.parametrize(
    "message",
    [
        "I'm allergic to mondays",
        "allergic to drama",
        "I'm allergic to meetings",
        "can't eat now, I'm driving",
        "I can't eat lunch with the team",
        "can't do Tuesdays",
        "I can't do coffee at 3",
        "I'm off to the bakery",
        "I'm not allergic to peanuts",
        "I have no food allergies",
        "im not vegetarian anymore",
        "he has a peanut allergy",
        "I'm deaf to criticism",
        "answer in Spanish this time",
        "what's the capital of Peru? answer in Spanish",
        "I also speak Spanish",
        "do you speak Spanish",
        "call me a taxi",
        "call me later",
        "call me crazy but this works",
    ],
)
def test_what_only_sounds_like_a_need_or_a_style_gives_nothing(message):
    assert gist(message) == ""


@pytest.mark.parametrize(
    ("message", "value", "kind"),
    [
        ("remember my son is allergic to shellfish", "my son is allergic to shellfish", "need"),
        ("remember that I have two kids", "I have two kids", "taste"),
        ("Save this to your memory: I'm left-handed", "left-handed", "taste"),
        ("note that my wife hates olives", "my wife hates olives", "taste"),
        ("don't forget that I live in Leeds", "I live in Leeds", "taste"),
        ("I work nights, keep that in mind", "I work nights", "taste"),
        ("remember that I love my cat", "I love my cat", "taste"),
    ],
)
def test_a_request_keeps_whose_fact_it_is(message, value, kind):
    found = only(message)
    assert (found.value, found.kind, found.requested) == (value, kind, True)


def test_a_fact_is_not_lost_to_a_preference_beside_it():
    found = read("remember my son is vegan and I hate olives")
    assert [(each.value, each.kind, each.requested) for each in found] == [
        ("my son is vegan", "need", True),
        ("olives", "taste", True),
    ]


def test_a_denied_allergy_is_no_need():
    assert only("remember I'm not allergic to peanuts").kind == "taste"


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (("peanuts", "avoid", "personal.food", "ingredients", "allergic"), ("need", "allergy")),
        (("drama", "avoid", "personal.entertainment", "movies", "allergic"), ("taste", "")),
        (("peanuts", "avoid", "personal.food", "ingredients", "hate"), ("taste", "")),
        (("shellfish", "like", "personal.food", "allergies", "imported"), ("need", "allergy")),
        (("Vegetarian", "like", "personal.food", "diet", ""), ("need", "diet")),
        (("short answers", "like", "communication", "length", ""), ("style", "length")),
        (("email", "like", "communication", "channels", ""), ("taste", "")),
    ],
)
def test_the_kind_is_inferred_without_a_sentence(stored, expected):
    assert shipped_reader().kind_of(*stored) == expected


def test_staff_can_add_a_cue_for_a_need():
    cue = Cue("react", ("i react badly to",), "avoid", 0.9, kind="need", note="reaction")
    found = only("I react badly to codeine", reader=PreferenceReader([cue], shipped_categories()))
    assert (found.value, found.kind, found.note) == ("codeine", "need", "reaction")


@pytest.mark.parametrize(
    ("message", "kind", "expected"),
    [
        ("I'm allergic to all nuts except cashews", "need", "avoid: nuts"),
        ("no satay please, peanut allergy", "need", "avoid: peanut"),
        ("im like super allergic to lupin", "need", "avoid: lupin"),
        ("btw badly allergic to mustard", "need", "avoid: mustard"),
        ("heads up, allergic to latex", "need", "avoid: latex"),
        ("milk upsets my stomach, lactose intolerant", "need", "avoid: lactose"),
        ("hold the walnuts please, I'm allergic", "need", "avoid: walnuts"),
        ("got a sesame allergy", "need", "avoid: sesame"),
        ("I have asthma as well", "need", "like: asthma"),
        ("dairy free here", "need", "like: dairy free"),
        ("diabetic here, any snack ideas", "need", "like: diabetic"),
        ("pork is off limits for me", "need", "avoid: pork"),
        ("I can't have soy unfortunately", "need", "avoid: soy"),
        ("I don't drink, so skip the bar", "need", "avoid: alcohol"),
        ("I don't eat fish", "need", "avoid: fish"),
        ("I hate pollen", "taste", "avoid: pollen"),
        ("I don't smoke", "taste", "avoid: smoking"),
        ("I never drink on weekdays", "need", "avoid: alcohol"),
        ("I usually train in the evening", "taste", "like: training"),
        ("I always take the train", "taste", "like: train"),
        ("remember: no capers or anchovies", "taste", "avoid: capers; avoid: anchovies"),
        ("oops meant Marriott, I always stay at Marriott", "taste", "like: Marriott"),
        ("call me Liz, nobody says Elizabeth", "style", "like: Liz"),
        ("answer in Dutch from here on out", "style", "like: Dutch"),
        ("don't send me reminders before 7am", "style", "avoid: reminders before 7am"),
        ("bullet points only from now on", "style", "like: bullet points"),
        ("kiwi makes my lips swell", "need", "avoid: kiwi"),
        ("my gp told me to cut out caffeine", "need", "avoid: caffeine"),
        ("Almost forgot, my wife is allergic to soy. Please remember that", "need", "like: my wife is allergic to soy"),
        ("going forward just show the steps", "style", "like: just show the steps"),
        ("I would prefer that you call me Captain", "style", "like: Captain"),
        ("remember that I retired in June", "taste", "like: I retired in June"),
        ("remember to never book me a middle seat", "taste", "avoid: middle seat"),
        ("I eat porridge every morning", "taste", "like: porridge"),
    ],
)
def test_roundabout_wordings_keep_their_kind(message, kind, expected):
    assert ({statement.kind for statement in read(message)}, gist(message)) == ({kind}, expected)


@pytest.mark.parametrize(
    "message",
    [
        "my son spits it out, allergic to eggs",
        "is it vegetarian here?",
        "that room is off limits for me",
        "no, dad said, I always drink tea",
        "draft a profile for my brother. I love sailing",
    ],
)
def test_near_wordings_state_nothing_of_the_user(message):
    assert read(message) == []
