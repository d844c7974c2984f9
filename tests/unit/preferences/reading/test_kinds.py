"""Needs, styles, and requests to remember."""

import pytest

from preferences.defaults import shipped_categories
from preferences.reading import Cue, PreferenceReader
from tests.support.reading import gist, only, read, shipped_reader


@pytest.mark.parametrize(
    ("message", "expected", "note"),
    [
        ("I am allergic to peanuts", "avoid: peanuts", "allergy"),
        ("I'm lactose intolerant", "avoid: lactose", "intolerance"),
        ("im diabetic", "like: diabetic", "medical"),
        ("remember i get migraines from red wine so dont let me order it", "avoid: red wine", "medical"),
        ("im vegan", "like: vegan", "diet"),
        ("I can't do stairs", "avoid: stairs", "access"),
    ],
)
def test_a_need_says_why(message, expected, note):
    assert gist(message) == expected
    assert {(found.kind, found.note) for found in read(message)} == {("need", note)}


@pytest.mark.parametrize(
    ("message", "value", "whose"),
    [
        ("my son has a severe nut allergy", "nut", "for my son"),
        ("my wife and I are allergic to shellfish", "shellfish", "for my wife and I"),
        ("remember my son is allergic to shellfish", "shellfish", "for my son"),
    ],
)
def test_a_need_says_whose_it_is(message, value, whose):
    found = only(message)
    assert (found.value, found.polarity, found.note, found.qualifier) == (value, "avoid", "allergy", whose)


def test_not_drinking_is_about_alcohol():
    assert gist("I don't drink, so skip the bar") == "avoid: alcohol"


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
    ("message", "value"),
    [
        ("remember that I have two kids", "I have two kids"),
        ("don't forget that I live in Leeds", "I live in Leeds"),
        ("I work nights, keep that in mind", "I work nights"),
        ("Remember that I like jazz", "jazz"),
        ("I like trams, remember that", "trams"),
    ],
)
def test_a_request_keeps_a_preference_or_else_a_fact_as_it_was_said(message, value):
    found = only(message)
    assert (found.value, found.kind, found.requested, found.confidence) == (value, "taste", True, 1.0)


def test_reminiscing_is_no_request():
    assert not any(found.requested for found in read("I remember that I like jazz"))


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (("peanuts", "avoid", "personal.food", "ingredients", "allergy"), ("need", "allergy")),
        (("peanuts", "avoid", "personal.food", "ingredients", ""), ("taste", "")),
        (("shellfish", "like", "personal.food", "allergies", ""), ("need", "allergy")),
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
