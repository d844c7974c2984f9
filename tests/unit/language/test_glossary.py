from collections import defaultdict

import pytest

from hintsite.language import packs
from hintsite.language.glossary import in_english, language_of_thing, things


@pytest.mark.parametrize(
    ("language", "words", "english"),
    [
        ("pt", "camarão", "shrimp"),
        ("pt", "CAMARAO", "shrimp"),
        ("fr", "l’arachide", "peanut"),
        ("es", "un asiento de pasillo", "aisle seat"),
        ("de", "Kaffee ohne Zucker", "coffee without sugar"),
        ("es", "te", "tea"),
        ("es", "te quiero", "te quiero"),
        ("it", "il C++", "c++"),
        ("es", "la", "la"),
        ("en", "pain", "pain"),
        ("nl", "garnalen", "garnalen"),
        (None, "camarão", "camarão"),
    ],
)
def test_listed_words_become_english_and_others_stay(language, words, english):
    assert in_english(words, language) == english


@pytest.mark.parametrize(
    ("value", "language"),
    [
        ("camarão", "pt"),
        ("Erdnüsse", "de"),
        ("cacahuetes", "es"),
        ("prosciutto", None),
        ("raisin", None),
        ("tea", None),
    ],
)
def test_a_thing_shows_its_language_unless_english_has_the_word(value, language):
    assert language_of_thing(value) == language


@pytest.mark.parametrize("language", packs.TRANSLATED)
def test_each_allergen_can_be_named(language):
    allergens = {"peanut", "shellfish", "shrimp", "egg", "milk", "wheat", "soy", "fish", "walnut", "hazelnut", "celery"}
    assert allergens <= packs.read(language, "glossary").keys()


@pytest.mark.parametrize("language", packs.TRANSLATED)
def test_no_single_word_stands_for_two_things(language):
    meanings = defaultdict(set)
    for english, forms in packs.read(language, "glossary").items():
        for form in packs.entries(forms):
            if form.isalpha():
                meanings[form] |= {english, things(language).look_up(form)}
    assert {form: found for form, found in meanings.items() if len(found) > 1} == {}
