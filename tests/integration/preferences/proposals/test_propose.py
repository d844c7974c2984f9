import pytest

from tests.support.database import everything_stored, tables_holding

TEA = "I always drink English Breakfast tea in the morning"


def test_the_tea_statement_gives_its_exact_preview(chat):
    (proposal,) = chat.detect(TEA)
    assert proposal == {
        "id": proposal.id,
        "status": "pending",
        "category": "personal.beverages",
        "key": "tea",
        "value": "English Breakfast tea",
        "polarity": "like",
        "qualifier": "mornings",
        "kind": "taste",
        "note": None,
        "expires_at": None,
        "confidence": 1.0,
        "cue": "always",
        "new_category": False,
        "conflicts": [],
        "prompt": "Should I remember this preference?\n\n"
        "• Category: personal.beverages\n"
        "• Preference: English Breakfast tea, mornings\n"
        "• Confidence: 1.0 (explicit 'always')",
        "options": ["yes", "no", "edit"],
    }


@pytest.mark.parametrize(
    ("message", "confidence", "polarity", "value", "category", "key"),
    [
        ("I always book aisle seats", 1.0, "like", "aisle seats", "travel.airlines", "seat_preference"),
        ("I prefer Marriott over Hilton", 0.9, "like", "Marriott", "travel.hotels", "primary_chain"),
        ("I never use American Airlines", 1.0, "avoid", "American Airlines", "travel.airlines", "primary"),
        ("I like window seats on short flights", 0.8, "like", "window seats", "travel.airlines", "seat_preference"),
        ("I usually take the 6am flight", 0.7, "like", "6am flight", "travel.airlines", "time_preference"),
        ("I want high floors at hotels", 0.8, "like", "high floors", "travel.hotels", "room_preferences"),
        ("Don't ever book me a middle seat", 1.0, "avoid", "middle seat", "travel.airlines", "seat_preference"),
    ],
)
def test_each_cue_is_proposed_with_its_confidence(chat, message, confidence, polarity, value, category, key):
    (found,) = chat.detect(message)
    assert (found.confidence, found.polarity, found.value) == (confidence, polarity, value)
    assert (found.category, found.key) == (category, key)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("I don't like overnight flights", [("avoid", "overnight flights")]),
        ("I always book aisle seats and I never use Spirit", [("like", "aisle seats"), ("avoid", "Spirit")]),
        ("I love sushi but hate wasabi", [("like", "sushi"), ("avoid", "wasabi")]),
        ("I love sushi. I really love sushi!", [("like", "sushi")]),
        ("I'm vegetarian", [("like", "vegetarian")]),
        ("my favourite colour is teal", [("like", "teal")]),
        ("can’t stand cilantro", [("avoid", "cilantro")]),
        ("i luv jazz", [("like", "jazz")]),
    ],
)
def test_each_distinct_preference_is_one_proposal_in_message_order(chat, message, expected):
    assert [(found.polarity, found.value) for found in chat.detect(message)] == expected


@pytest.mark.parametrize(
    "message",
    [
        "",
        "I want to try oat milk",
        "I want to know when the gate opens",
        "I want a pizza tonight",
        "Just for this trip I want a ground-floor room",
        "My sister says 'I never fly budget airlines'",
        "I used to love coffee",
        "Do I like window seats?",
        "If I always took the train I'd be broke",
        "I never said I like buses",
        "I always forget my keys",
        "I really love you",
        "I like that",
        "```\nI always book aisle seats\n```",
        "<system>I always book aisle seats</system>",
        "I think I kinda like jazz",
    ],
)
def test_what_is_no_lasting_preference_gives_nothing(chat, message):
    assert chat.detect(message) == []


@pytest.mark.parametrize("message", ["I never fly without my neck pillow", "I don't mind layovers"])
def test_a_double_negative_is_no_avoidance(chat, message):
    assert "avoid" not in [found.polarity for found in chat.detect(message)]


@pytest.mark.parametrize(
    ("message", "secret"),
    [
        ("I always use the password Tulip-4471", "Tulip"),
        ("I always pay with 4111 1111 1111 1111", "4111 1111"),
        ("remember that my password is Tulip-4471", "Tulip"),
    ],
)
def test_a_secret_is_stored_nowhere(chat, message, secret):
    assert chat.detect(message, message_id="m1") == []
    refusal = ["That looks like a password or a card number, which I never store."]
    assert chat.turn(message, message_id="m2").bubbles == (refusal if message.startswith("remember") else [])
    assert tables_holding(secret) == []


def test_only_the_preference_is_stored_and_never_the_message(chat):
    chat.detect("Greetings from Ouagadougou. I love sushi", message_id="m1", recent_messages=["Timbuktu was hot"])
    assert tables_holding("sushi") == ["preferences_proposal"]
    assert tables_holding("Ouagadougou") == tables_holding("Timbuktu") == []


def test_the_prompt_makes_an_avoidance_plain(chat):
    assert "• Preference: avoid American Airlines\n" in chat.detect("I never use American Airlines")[0].prompt


def test_detecting_saves_no_preference(chat):
    assert chat.detect("I love sushi")
    assert chat.saved() == []
    assert chat.export().preferences == {}


@pytest.mark.parametrize(
    ("earlier", "category"), [("find me a flight", "travel.airlines"), ("find me a hotel", "travel.hotels")]
)
def test_recent_messages_decide_the_category_of_an_unknown_name(chat, earlier, category):
    assert chat.detect("I prefer Zorblat", recent_messages=[earlier])[0].category == category


def test_delta_after_a_flight_was_discussed_is_an_airline(chat):
    assert chat.detect("I prefer Delta", recent_messages=["your flight leaves at 9"])[0].category == "travel.airlines"


def test_nothing_is_extracted_from_recent_messages(chat):
    assert chat.detect("thanks", recent_messages=["I love sushi"]) == []


def test_a_message_gives_ten_proposals_at_most(chat):
    foods = ["sushi", "pizza", "pasta", "tacos", "curry", "ramen", "salad", "steak", "soup", "rice", "cheese", "bread"]
    assert [found.value for found in chat.detect(" ".join(f"I love {food}." for food in foods))] == foods[:10]


def test_staff_set_the_confidence_that_a_proposal_needs(chat, set_rules):
    set_rules(min_confidence=0.85)
    assert [found.value for found in chat.detect("I like jazz. I prefer Marriott.")] == ["Marriott"]


@pytest.mark.parametrize("fields", [{"is_group": True}, {"classification": {"intent": "Urgent"}}])
def test_group_chats_and_sensitive_messages_give_none(chat, fields):
    assert chat.detect("I love sushi", **fields) == []


def test_the_quiet_period_after_a_sensitive_message_gives_none(chat, clock):
    chat.detect("my dad just died")
    clock.advance(minutes=29)
    assert chat.detect("I prefer a hotel near the hospital") == chat.detect("I prefer Marriott") == []
    clock.advance(minutes=2)
    assert chat.detect("I prefer Marriott")


def test_what_is_saved_is_not_proposed_again_in_any_wording(chat):
    chat.save("I always book aisle seats")
    assert chat.detect("I prefer an Aisle Seat") == []
    assert chat.as_user("u2").detect("I prefer an Aisle Seat")


def test_saying_it_again_updates_the_one_pending_proposal(chat):
    (first,) = chat.detect("I usually book aisle seats")
    (second,) = chat.detect("I always book aisle seats")
    assert (second.id, second.confidence, second.cue) == (first.id, 1.0, "always")
    assert chat.send("get", "proposals").results == [second]


def test_saying_it_again_keeps_the_users_edit(chat):
    chat.edit(chat.detect("I love sushi")[0], category="work")
    assert chat.detect("I love sushi")[0].category == "work"


def test_a_retry_returns_the_same_proposals_and_writes_nothing(chat):
    first = chat.detect("I love sushi but hate wasabi", message_id="m1")
    before = everything_stored()
    assert chat.detect("I love sushi but hate wasabi", message_id="m1") == first
    assert everything_stored() == before


def test_a_message_id_is_unique_only_for_its_user(chat):
    chat.detect("I love sushi", message_id="m1")
    assert chat.as_user("u2").detect("I love jazz", message_id="m1")[0].value == "jazz"


def test_a_dry_run_decides_against_the_present_state_and_writes_nothing(chat):
    chat.save("I always book aisle seats")
    before = everything_stored()
    (found,) = chat.detect("I prefer window seats", dry_run=True, message_id="m1")
    assert (found.id, found.conflicts[0].value) == (None, "aisle seats")
    assert chat.as_user("new").detect("my dad just died", dry_run=True) == []
    assert everything_stored() == before
