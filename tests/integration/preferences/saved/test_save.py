"""Listing, editing and forgetting."""

import pytest

from tests.support.database import everything_stored, tables_holding


def test_the_list_is_filtered_by_a_category_prefix(chat):
    for statement in ("I prefer Hyatt", "I love sushi", "I always book aisle seats"):
        chat.save(statement)
    assert [found.value for found in chat.saved(category="travel")] == ["Hyatt", "aisle seats"]
    assert [found.value for found in chat.saved(category="travel.hotels")] == ["Hyatt"]
    assert chat.saved(category="%") == chat.as_user("u2").saved() == []


@pytest.mark.parametrize("user_id", ["+14155550100", "users/12", "auth0|x", "ü & ?#", "x" * 255], ids=ascii)
def test_following_next_visits_each_preference_once_while_others_are_deleted(chat, user_id):
    chat, dishes = chat.as_user(user_id), [f"dish {number}" for number in range(230)]
    chat.import_file({"preferences": {"food": {"dishes": dishes}, "work": {"tools": ["vim"]}}})
    page = chat.send("get", "preferences", category="food")
    seen = [found.value for found in page.results]
    assert len(seen) == 100
    chat.send("delete", f"preferences/{page.results[0].id}")
    while page["next"]:
        page = chat.client.get(page["next"]).json()
        seen += [found["value"] for found in page["results"]]
    assert seen == dishes


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": "many"}, {"cursor": 2**63}, {"user_id": ""}])
def test_a_bad_query_names_its_field(chat, query):
    assert [chat.send("get", "preferences", status=400, **query).error.field] == list(query)


def test_an_integer_user_id_means_its_digits(chat):
    chat.as_user(12).save("I love sushi")
    assert chat.as_user("12").saved_values() == ["sushi"]


def test_an_edit_keeps_the_earlier_wording_in_the_history(chat, clock):
    sushi = chat.save("I love sushi")
    clock.advance(days=1)
    edited = chat.send("patch", f"preferences/{sushi.id}", value="salmon nigiri")
    assert (edited.id, edited.created_at, edited.updated_at) == (sushi.id, sushi.created_at, "2026-01-10T10:30:00Z")
    assert edited.sources == ["explicit:2026-01-09", "edited:2026-01-10"]
    (old,) = chat.send("get", f"preferences/{sushi.id}").history
    assert (old.action, old.value, old.at) == ("edited", "sushi", "2026-01-10T10:30:00Z")


def test_an_edit_that_changes_nothing_writes_nothing(chat):
    sushi = chat.save("I love sushi")
    before = everything_stored()
    assert chat.send("patch", f"preferences/{sushi.id}", value="sushi", qualifier=None) == sushi
    assert everything_stored() == before


def test_an_edit_cannot_make_a_duplicate(chat):
    sushi, jazz = chat.save("I love sushi"), chat.save("I love jazz")
    assert chat.send("patch", f"preferences/{jazz.id}", value="Sushi", status=409).conflicts == [sushi]


def test_one_imported_value_under_two_keys_can_be_moved_but_not_onto_the_other(chat):
    chat.import_file({"preferences": {"home": {"smoking": "no", "pets": "no"}}})
    path = f"preferences/{chat.saved()[0].id}"
    assert chat.send("patch", path, key="vaping").key == "vaping"
    chat.send("patch", path, key="pets", status=409)


def test_forgetting_takes_the_history_and_every_copy_of_the_words(chat):
    for number, message in enumerate(
        ["I prefer Zorblat hotels", "make it Quuxley", "yes", "what do you know about me"]
    ):
        assert chat.turn(message, message_id=number).bubbles
    path = f"preferences/{chat.saved()[0].id}"
    chat.send("patch", path, value="Frobnitz")
    jazz = chat.save("I love jazz")
    chat.send("delete", path)
    assert chat.saved() == [jazz]
    assert [tables_holding(word) for word in ("Zorblat", "Quuxley", "Frobnitz")] == [[], [], []]
    chat.send("delete", path, status=404)


def test_forgetting_takes_the_words_of_what_it_replaced(chat):
    chat.save("I prefer Hyatt")
    for number, message in enumerate(["I prefer Marriott", "replace"]):
        chat.turn(message, message_id=number)
    chat.send("delete", f"preferences/{chat.saved()[0].id}")
    assert tables_holding("Hyatt") == tables_holding("Marriott") == []


@pytest.mark.parametrize("method", ["get", "patch", "delete"])
def test_another_users_preference_is_unknown(chat, method):
    sushi, other = chat.save("I love sushi"), chat.as_user("u2")
    other.save("I love jazz")
    assert other.send(method, f"preferences/{sushi.id}", value="mine", status=404).error.field == "id"
    assert chat.saved() == [sushi]
