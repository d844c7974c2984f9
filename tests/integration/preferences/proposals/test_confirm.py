"""Confirming, declining and editing by buttons."""

import pytest

from preferences.models import Category, Preference
from tests.support.chat import Answer
from tests.support.database import everything_stored, tables_holding

TEA = "I always drink English Breakfast tea in the morning"


@pytest.fixture
def tea(chat, clock):
    return chat.detect(TEA, message_id="m1")[0]


def test_confirming_saves_what_was_previewed_with_its_source_and_times(chat, tea):
    reply = chat.confirm(tea)
    assert reply.message == "✓ Saved to preferences. I'll remember your tea preference."
    assert reply.preference == {
        "id": reply.preference.id,
        **{name: tea[name] for name in ("category", "key", "value", "polarity", "qualifier", "confidence", "cue")},
        "kind": "taste",
        "note": None,
        "expires_at": None,
        "sources": ["explicit:2026-01-09"],
        "created_at": "2026-01-09T10:30:00Z",
        "updated_at": "2026-01-09T10:30:00Z",
    }
    assert chat.saved() == [reply.preference]


@pytest.mark.parametrize(("statement", "subject"), [("I always book aisle seats", "seat"), ("I prefer Hyatt", "hotel")])
def test_the_reply_names_the_subject_in_plain_words(chat, statement, subject):
    assert chat.confirm(chat.detect(statement)[0]).message.endswith(f"your {subject} preference.")


def test_confirming_twice_returns_the_same_preference_even_days_later(chat, clock, tea):
    first = chat.confirm(tea)
    clock.advance(days=3)
    assert chat.confirm(tea) == first
    assert len(chat.saved()) == 1


def test_a_late_repeat_does_not_bring_back_a_forgotten_preference(chat, tea):
    chat.send("delete", f"preferences/{chat.confirm(tea).preference.id}")
    assert "forgotten" in chat.confirm(tea, status=409).error.message
    assert chat.saved() == []


def test_two_proposals_edited_into_one_thing_save_it_once(chat):
    sushi, pizza = chat.detect("I love sushi. I love pizza.")
    chat.edit(pizza, value="Sushi")
    assert chat.confirm(sushi).preference.id == chat.confirm(pizza).preference.id
    assert chat.saved_values() == ["sushi"]


def test_declining_wipes_the_words(chat, tea):
    assert chat.decline(tea).message == "No problem, I won't store that."
    assert tables_holding("English Breakfast tea") == tables_holding("mornings") == []
    assert chat.saved() == chat.detect(TEA, message_id="m1") == []


def test_a_declined_thing_is_not_proposed_again_for_90_days(chat, clock, tea):
    chat.decline(tea)
    clock.advance(days=89)
    assert chat.detect("i love english breakfast tea") == []
    assert chat.as_user("u2").detect(TEA)
    clock.advance(days=2)
    assert chat.detect(TEA)


def test_remember_that_overrides_a_decline(chat, tea):
    chat.decline(tea)
    assert chat.detect(f"remember that {TEA}")[0].value == "English Breakfast tea"


def test_a_decline_outlasts_a_change_of_secret_key(chat, tea, settings):
    chat.decline(tea)
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new secret", [settings.SECRET_KEY]
    assert chat.detect(TEA) == []


def test_an_answer_is_final(chat):
    sushi, wasabi = chat.detect("I love sushi but hate wasabi")
    chat.confirm(sushi)
    assert chat.decline(wasabi) == chat.decline(wasabi)
    chat.decline(sushi, status=409)
    chat.edit(sushi, value="ramen", status=409)
    chat.confirm(wasabi, status=409)
    assert chat.saved_values() == ["sushi"]


def test_an_edit_gives_a_new_prompt_and_saves_nothing_until_confirmed(chat, tea):
    edited = chat.edit(tea, value="green tea", qualifier="", polarity="avoid")
    assert "• Preference: avoid green tea\n" in edited.prompt
    assert (edited.id, edited.status, edited.qualifier) == (tea.id, "pending", None)
    assert chat.saved() == []
    assert chat.confirm(edited).preference.value == "green tea"


@pytest.mark.parametrize(
    ("statement", "changes", "key"),
    [
        (TEA, {"value": "espresso"}, "coffee"),
        (TEA, {"value": "espresso", "key": "Morning Drink"}, "morning_drink"),
        ("I always book aisle seats", {"value": "12C"}, "seat_preference"),
        ("I always book aisle seats", {"category": "travel.hotels", "value": "Zorblat"}, "primary_chain"),
        (TEA, {"category": "crafts", "value": "pottery"}, "pottery"),
    ],
)
def test_the_key_follows_an_edit_unless_it_is_given(chat, statement, changes, key):
    assert chat.edit(chat.detect(statement)[0], **changes).key == key


def test_a_new_category_is_shown_as_new_and_made_for_that_user_alone(chat, tea):
    edited = chat.edit(tea, category="Morning Rituals")
    assert edited.new_category
    assert "• Category: morning_rituals (new)\n" in edited.prompt
    chat.confirm(edited)
    assert not chat.edit(chat.detect("I love jazz")[0], category="morning_rituals").new_category
    other = chat.as_user("u2")
    assert other.edit(other.detect("I love jazz")[0], category="morning_rituals").new_category
    assert not Category.objects.filter(slug="morning_rituals").exists()


def test_a_thing_that_fits_no_category_proposes_a_new_one(chat):
    Category.objects.all().delete()
    (found,) = chat.detect("I love sushi")
    assert found.new_category
    assert chat.confirm(found).preference.category == found.category


@pytest.mark.parametrize(
    "changes",
    [
        {"value": ""},
        {"value": " \n"},
        {"value": 7},
        {"value": "x" * 201},
        {"value": "a\0b"},
        {"value": "my password is Tulip-4471"},
        {"polarity": "meh"},
        {"category": "a.b.c"},
        {"category": "../etc"},
        {"key": "confidence"},
        {"qualifier": "x" * 101},
    ],
    ids=lambda changes: ascii(changes)[:30],
)
def test_a_bad_edit_names_its_field_and_changes_nothing(chat, tea, changes):
    before = everything_stored()
    assert [chat.edit(tea, status=400, **changes).error.field] == list(changes)
    assert everything_stored() == before


def test_a_value_cannot_add_a_line_to_the_prompt(chat, tea):
    assert chat.edit(tea, value="tea\n• Confidence: 0").prompt.count("\n") == tea.prompt.count("\n")


def test_only_pending_proposals_are_listed(chat):
    sushi, jazz, hyatt = chat.detect("I love sushi. I love jazz. I prefer Hyatt.")
    chat.confirm(sushi)
    chat.decline(jazz)
    assert chat.send("get", "proposals").results == [hyatt]
    assert chat.as_user("u2").send("get", "proposals").results == []


def test_a_proposal_expires_after_24_hours(chat, clock, tea):
    clock.advance(hours=23, minutes=59)
    assert chat.send("get", "proposals").results == [tea]
    clock.advance(minutes=1)
    assert chat.send("get", "proposals").results == []
    for refusal in (chat.confirm(tea, status=409), chat.decline(tea, status=409), chat.edit(tea, key="x", status=409)):
        assert refusal.error.message == "This proposal has expired."
    assert chat.saved() == []


@pytest.mark.parametrize("action", ["confirm", "decline", "edit"])
@pytest.mark.parametrize("user_id", ["u2", "U1", "u1 ", "never-seen"])
def test_another_users_proposal_is_as_unknown_as_a_wrong_id(chat, tea, action, user_id):
    chat.as_user("u2").detect("I love jazz")
    before = everything_stored()
    refusal = getattr(chat.as_user(user_id), action)(tea, value="mine", status=404)
    assert refusal == getattr(chat, action)(Answer(id="no-such-id"), value="mine", status=404)
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("statement", "remembered"),
    [
        ("I love sushi", "your food preference"),
        ("I love cats", "your animal preference"),
        ("I love hiking", "your activity preference"),
        ("I prefer Hyatt", "your hotel preference"),
        ("I always book aisle seats", "your seat preference"),
        ("remember that I am left-handed", "that"),
    ],
)
def test_the_saved_reply_names_the_subject_in_plain_words(chat, statement, remembered):
    (proposal,) = chat.detect(statement)
    assert chat.confirm(proposal).message == f"✓ Saved to preferences. I'll remember {remembered}."


@pytest.mark.parametrize("weaker", [{"note": "intolerance"}, {"expires_at": "2026-02-01"}])
def test_a_need_is_lessened_only_by_replacing_it(chat, clock, weaker):
    allergy = {"value": "peanuts", "polarity": "avoid", "kind": "need", "note": "allergy"}
    chat.confirm(*chat.send("post", "proposals", **allergy).proposals)

    def details_after(**answer):
        (proposal,) = chat.send("post", "proposals", **allergy | {"value": "shrimp"}).proposals
        chat.send("patch", f"proposals/{proposal.id}", value="peanuts", **weaker)
        chat.send("post", f"proposals/{proposal.id}/confirm", **answer)
        return Preference.objects.values_list("note", "ends_at").get()

    assert details_after(status=409) == details_after(resolution="keep_both") == ("allergy", None)
    assert details_after(resolution="replace") != ("allergy", None)
