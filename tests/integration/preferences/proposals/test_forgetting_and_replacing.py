"""The chat's LLM proposes to forget or replace what is saved. The consent rule holds for both."""

import pytest

ALLERGY = {"value": "peanuts", "polarity": "avoid", "kind": "need", "note": "allergy"}


@pytest.fixture
def answer(chat, clock):
    def answer(message):
        clock.advance(seconds=5)
        return chat.turn(message)

    return answer


def propose(chat, **fields):
    return chat.send("post", "proposals", **{"ask": True} | fields)


def save(chat, **fields):
    return chat.confirm(propose(chat, **{"polarity": "like"} | fields, ask=False).proposals[0]).preference


@pytest.mark.parametrize(("reply", "left"), [("yes", []), ("no", ["jazz"]), ("what's the weather", ["jazz"])])
def test_a_taste_is_forgotten_on_a_yes(chat, answer, reply, left):
    assert "jazz" in propose(chat, forget=save(chat, value="jazz").id).bubbles[-1]
    assert chat.saved_values() == ["jazz"]
    answer(reply)
    assert chat.saved_values() == left


def test_a_need_takes_the_word(chat, answer):
    propose(chat, forget=save(chat, **ALLERGY).id)
    answer("yes")
    assert chat.saved_values() == ["peanuts"]
    answer("forget")
    assert chat.saved_values() == []


def test_several_in_one_turn_are_one_question_that_takes_the_word(chat, answer):
    for preference in [save(chat, value=value) for value in ("jazz", "sushi")]:
        question = propose(chat, forget=preference.id, message_id="m1").bubbles[-1]
    assert ("jazz" in question, "sushi" in question) == (True, True)
    answer("yes")
    assert len(chat.saved()) == 2
    answer("forget")
    assert chat.saved() == []


def test_what_replaces_an_allergy_is_one_and_takes_the_word(chat, answer):
    question = propose(chat, value="pecans", polarity="avoid", replaces=save(chat, **ALLERGY).id).bubbles[-1]
    assert ("peanuts" in question, "pecans" in question) == (True, True)
    answer("yes")
    assert chat.saved_values() == ["peanuts"]
    answer("replace")
    assert [(one.value, one.kind, one.note) for one in chat.saved()] == [("pecans", "need", "allergy")]


def test_a_retry_asks_the_same_question_and_a_dry_run_asks_none(chat, answer):
    fields = {"forget": save(chat, value="jazz").id, "message_id": "m1"}
    propose(chat, **fields, dry_run=True)
    answer("yes")
    assert chat.saved_values() == ["jazz"]
    assert propose(chat, **fields) == propose(chat, **fields)


@pytest.mark.parametrize("fields", [{"forget": None}, {"replaces": None, "value": "pecans", "polarity": "avoid"}])
def test_another_users_id_is_as_unknown_as_a_wrong_one(chat, fields):
    name = next(iter(fields))
    for id in (save(chat.as_user("ben"), **ALLERGY).id, "no id"):
        assert propose(chat, **fields | {name: id}, status=404).error.field == name


@pytest.mark.parametrize(
    ("fields", "field"),
    [({}, "value"), ({"forget": "7", "ask": False}, "ask"), ({"forget": "7", "value": "jazz"}, "forget")],
)
def test_bad_input_names_its_field(chat, fields, field):
    assert propose(chat, **fields, status=400).error.field == field
