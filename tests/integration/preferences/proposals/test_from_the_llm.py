"""POST /proposals: the chat's LLM proposes, under the same consent."""

import pytest

from tests.support.database import everything_stored, tables_holding


@pytest.fixture
def propose(chat, clock):
    return lambda value, polarity="like", **fields: chat.send(
        "post", "proposals", value=value, polarity=polarity, **fields
    )


def test_it_saves_nothing_and_a_yes_in_the_next_turn_does(chat, propose):
    asked = propose("window seats", ask=True)
    (proposal,) = asked.proposals
    assert (proposal.category, proposal.key, proposal.kind) == ("travel.airlines", "seat_preference", "taste")
    assert (asked.bubbles, asked.why_not, chat.saved()) == ([f"{proposal.prompt}\n\n[Yes] [No] [Edit]"], None, [])
    assert chat.turn("sí", question_id=asked.question_id).handled
    assert chat.saved_values() == ["window seats"]


def test_without_ask_only_a_button_confirms_it(chat, propose):
    answer = propose("Fensterplätze", category="travel.airlines")
    assert (answer.bubbles, answer.question_id, chat.turn("yes").bubbles) == ([], None, [])
    assert chat.confirm(answer.proposals[0]).preference.value == "Fensterplätze"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"value": "cacahuetes", "polarity": "avoid", "note": "allergy"}, {"kind": "need", "note": "allergy"}),
        ({"value": "vegan"}, {"kind": "need", "note": "diet", "category": "personal.food"}),
        ({"value": "vegan", "kind": "taste"}, {"kind": "taste", "note": None}),
        ({"value": "12C", "key": "seat_preference"}, {"category": "travel.airlines"}),
        ({"value": "Catan", "category": "Board games"}, {"category": "board_games", "new_category": True}),
        ({"value": "tea", "qualifier": "mornings", "confidence": 0.9}, {"qualifier": "mornings", "confidence": 0.9}),
        ({"value": "tea", "expires_at": "2026-02-01T00:00:00Z"}, {"expires_at": "2026-02-01T00:00:00Z"}),
    ],
)
def test_what_is_given_stands_and_the_rest_is_inferred(propose, given, expected):
    (proposal,) = propose(**given).proposals
    assert {name: proposal[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("before", "fields", "why_not"),
    [
        (["I love sushi", "yes"], {}, "saved"),
        (["I love sushi", "no"], {}, "declined"),
        (["I love sushi", "what time is it"], {}, "ignored"),
        (["stop asking"], {}, "questions_off"),
        (["I love jazz", "I love tea", "I prefer Hyatt"], {}, "daily_limit"),
        (["i want to end my life"], {}, "sensitive"),
        (["i want to end my life", "what time is it"], {}, "quiet_period"),
        ([], {"is_group": True}, "group_chat"),
        ([], {"confidence": 0.2}, "low_confidence"),
        ([], {"qualifier": "card 4111 1111 1111 1111"}, "secret"),
        ([], {"key": "password"}, "secret"),
    ],
)
def test_it_says_why_nothing_is_proposed(chat, propose, before, fields, why_not):
    for message in before:
        chat.turn(message)
    answer = propose("sushi", ask=True, **fields)
    assert (answer.proposals, answer.bubbles, answer.question_id, answer.why_not) == ([], [], None, why_not)
    assert tables_holding("4111 1111") == []


def test_a_refusal_leaves_the_open_question_open(chat, propose):
    chat.save("I love jazz")
    chat.turn("I love sushi")
    assert propose("jazz", ask=True).why_not == "saved"
    chat.turn("yes")
    assert chat.saved_values() == ["jazz", "sushi"]


def test_the_proposals_of_one_message_are_asked_one_at_a_time(chat, clock, propose, set_rules):
    set_rules(daily_questions=1)
    turn = chat.turn("I love sushi, y también me encanta el jazz", message_id="m1")
    answers = [propose(value, ask=True, message_id="m1") for value in ("sushi", "jazz")]
    assert {(*answer.bubbles, answer.question_id) for answer in answers} == {(*turn.bubbles, turn.question_id)}
    assert chat.turn("yes").asks
    clock.advance(seconds=1)
    assert (chat.turn("yes").asks, chat.saved_values()) == (False, ["sushi", "jazz"])


def test_a_retry_and_a_dry_run_write_nothing(propose):
    empty = everything_stored()
    trial = propose("sushi", ask=True, dry_run=True)
    assert (trial.proposals[0].id, trial.question_id, everything_stored()) == (None, None, empty)
    first, before = propose("sushi", ask=True, message_id="m1"), everything_stored()
    assert (propose("sushi", ask=True, message_id="m1"), everything_stored()) == (first, before)


def test_its_question_can_go_undelivered(chat, propose):
    asked = propose("sushi", ask=True, message_id="m1")
    chat.report("undelivered", message_id="m1", question_id=asked.question_id)
    assert (chat.turn("yes").bubbles, chat.saved()) == (asked.bubbles, [])


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("value", ""),
        ("value", "x" * 201),
        ("polarity", "love"),
        ("polarity", None),
        ("kind", "wish"),
        ("category", "a.b.c"),
        ("confidence", 2),
        ("expires_at", "2020-01-01"),
        ("ask", "perhaps"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(propose, field, value):
    before = everything_stored()
    assert propose(**{"value": "sushi", field: value}, status=400).error.field == field
    assert everything_stored() == before


def test_declining_a_dislike_does_not_hold_back_an_allergy_to_the_same_thing(chat):
    chat.decline(*chat.send("post", "proposals", value="peanuts", polarity="avoid").proposals)
    assert chat.send("post", "proposals", value="peanuts", polarity="avoid").why_not == "declined"
    assert chat.send("post", "proposals", value="peanuts", polarity="avoid", note="allergy").proposals[0].kind == "need"


@pytest.mark.parametrize("kind", ["need", "taste"])
@pytest.mark.parametrize(
    "note", ["allergy", "Allergy", "severe allergy, no traces", "No nuts, allergic", "anafilaxia", "Nussallergie"]
)
def test_an_allergy_is_guarded_however_the_llm_words_it(chat, propose, kind, note):
    chat.confirm(propose("peanuts", "avoid", kind="need", note="diet").proposals[0])
    chat.confirm(propose("peanuts", "avoid", kind=kind, note=note).proposals[0])
    assert [(one.kind, one.note) for one in chat.saved()] == [("need", note)]
    assert [one.value for one in propose("peanut butter").proposals[0].conflicts] == ["peanuts"]


@pytest.mark.parametrize("note", ["not an allergy", "keine Allergie", "pas d'allergie", "não é alergia"])
def test_a_note_that_denies_an_allergy_is_none(propose, note):
    assert propose("olives", "avoid", kind="taste", note=note).proposals[0].kind == "taste"


def test_an_end_with_no_offset_is_in_the_users_zone(propose):
    end = {"expires_at": "2027-03-01T18:00:00"}
    assert propose("tea", time_zone="America/Los_Angeles", **end).proposals[0].expires_at == "2027-03-02T02:00:00Z"
    assert propose("jazz", **end).proposals[0].expires_at == "2027-03-01T18:00:00Z"
    assert propose("jazz", time_zone=["Mars"], status=400, **end).error.field == "time_zone"
