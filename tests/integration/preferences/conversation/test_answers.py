"""Answering a preference question in words."""

import pytest

from tests.support.database import tables_holding

TEA = "I always drink English Breakfast tea in the morning"
SAVED = "✓ Saved to preferences. I'll remember your tea preference."


@pytest.fixture
def asked(chat, clock):
    return chat.turn(TEA)


def test_the_question_is_one_bubble_that_ends_with_its_options(chat, asked):
    assert asked.bubbles == [f"{asked.proposals[0].prompt}\n\n[Yes] [No] [Edit]"]
    assert (asked.handled, asked.asks, asked.hint) == (False, True, None)
    assert chat.saved() == []


@pytest.mark.parametrize(
    "yes",
    [
        *("yes", "Yep!", "sure", "👍", "👍🏽", "[Yes]", "yes please", "go ahead and save it", "yesss :)"),
        *("yes, save that preference", "yes that would be great", "sounds good to me", "ok cool", "yes I do"),
        *("mhm", "yeah u can remember that", "Yes indeed, thank you very much", "yes I really do"),
        *(
            "ofc",
            "Yes you may.",
            "Yes, that would be kind.",
            "agreed",
            "sí",
            "¡Sí!",
            "ja",
            "yes to all",
            "yeah I always drink English Breakfast tea in the morning",
        ),
    ],
)
def test_a_yes_saves(chat, asked, yes):
    reply = chat.turn(yes)
    assert (reply.bubbles, reply.handled, reply.asks) == ([SAVED], True, False)
    assert chat.saved_values() == ["English Breakfast tea"]


@pytest.mark.parametrize(
    "no",
    [
        *("no", "Nope.", "nah", "👎", "no thanks", "don’t save that", "never mind", "actually no", "wait no"),
        *("no, that's ok", "nah i'm good", "no it's fine", "not this time", "I'd rather not"),
        *(
            "yes and don't save that",
            "nah only kidding",
            "No, that's just for this week",
            "no thank you, no need really",
        ),
    ],
)
def test_a_no_declines_and_wipes(chat, asked, no):
    reply = chat.turn(no, message_id="m2")
    assert (reply.bubbles, reply.handled) == (["No problem, I won't store that."], True)
    assert tables_holding("English Breakfast") == []


@pytest.mark.parametrize(
    "message",
    [
        "yes but not really",
        "yeah no",
        "yeah right",
        "yes?",
        "sure, why would you",
        "yes to the flight",
        "yes 🙄",
        "yesterday",
        "yes I do not",
        "ok cool but no",
        "actually what's the weather",
        "actually order a coffee",
        "actually no tea",
        "a taxi instead",
        "change my tea to go",
        "change the font to Arial",
        "category theory",
        "green tea",
        "oh no",
        "put it in my notes",
        "move it to 3pm",
        "ok so what's the weather",
        "ok and what time is it",
        "yes, book it",
        "yeah, maybe later",
        "yes. mornings only though",
        "no, find me a cheaper one",
        "I don't remember that",
        "yes and no",
        "remove the last slide",
        '"yes"',
    ],
)
def test_any_other_message_saves_nothing_and_nor_does_a_later_yes_unless_it_is_asked_again(chat, asked, message):
    reply = chat.turn(message)
    assert chat.saved() == []
    if reply.bubbles != asked.bubbles:
        chat.turn("yes")
    assert "English Breakfast tea" not in chat.saved_values()
    assert not reply.handled or message in ("yeah no", "ok cool but no", "yes. mornings only though")


@pytest.mark.parametrize(
    ("statement", "following", "is_shown_again"),
    [
        ("I'm allergic to celery", ["and i cook a lot of soup"], True),
        ("keep your answers short", ["no offence haha"], True),
        ("I'm allergic to celery", ["what's the weather"], False),
        ("I'm allergic to celery", ["and i need a taxi"], False),
        ("I'm allergic to celery", ["i cook a lot of soup", "my pan is too small"], False),
        ("I love celery", ["and i cook a lot of soup"], False),
    ],
)
def test_a_yes_after_a_burst_shows_a_need_or_style_again(chat, statement, following, is_shown_again):
    for message in (statement, *following):
        chat.turn(message)
    reply = chat.turn("yes")
    assert (reply.asks, reply.handled, chat.saved()) == (is_shown_again, False, [])
    chat.turn("yes")
    assert len(chat.saved()) == is_shown_again


@pytest.mark.parametrize(("minutes", "saved"), [(15, 1), (16, 0), (-1, 0)])
def test_an_answer_comes_within_15_minutes_after_the_question(chat, clock, asked, minutes, saved):
    clock.advance(minutes=minutes)
    chat.turn("yes")
    assert len(chat.saved()) == saved


def test_a_group_message_or_another_user_neither_answers_nor_ends_the_question(chat, asked):
    assert chat.turn("yes", is_group=True).bubbles == chat.as_user("u2").turn("yes").bubbles == chat.saved() == []
    assert chat.turn("yes").bubbles == [SAVED]


def test_a_sensitive_message_ends_the_question_in_silence(chat, asked):
    assert chat.turn("yes", classification={"intent": "crisis"}).bubbles == []
    assert chat.turn("yes").bubbles == chat.saved() == []


def test_a_bare_remember_that_shows_a_lapsed_question_again(chat, asked):
    chat.turn("what's the weather")
    again = chat.turn("remember that")
    assert (again.bubbles, again.handled, chat.saved()) == (asked.bubbles, True, [])
    assert chat.turn("yes").bubbles == [SAVED]
    assert chat.turn("remember that").bubbles == []


def test_edit_asks_what_to_change_and_a_bare_value_replaces_the_old_one(chat, asked):
    assert chat.turn("edit").bubbles == ["What would you like to change?"]
    preview = chat.turn("green tea")
    assert preview.handled
    assert preview.bubbles == [asked.bubbles[0].replace("English Breakfast", "green")]
    assert chat.saved() == []
    chat.turn("yes")
    assert chat.saved_values() == ["green tea"]


@pytest.mark.parametrize("after_edit", [False, True])
@pytest.mark.parametrize(
    ("change", "field", "expected"),
    [
        ("make it green tea", "value", "green tea"),
        ("No, make it Earl Grey please", "value", "Earl Grey"),
        ("yes but make it “Rooibos”", "value", "Rooibos"),
        ("put it under work", "category", "work"),
        ("edit: green tea", "value", "green tea"),
        ("move it to work", "category", "work"),
        ("make it milk and honey", "value", "milk and honey"),
        ("put it under food", "category", "personal.food"),
        ("file it under Daily Rituals", "category", "daily_rituals"),
        ("only on weekdays", "qualifier", "on weekdays"),
        ("actually green tea", "value", "green tea"),
        ("green tea instead", "value", "green tea"),
        ("change tea to coffee", "value", "coffee"),
        ("change English Breakfast to Earl Grey", "value", "Earl Grey tea"),
        ("change mornings to evenings", "qualifier", "evenings"),
        ("put it under drinks", "category", "personal.beverages"),
        ("put it under flights", "category", "travel.airlines"),
    ],
)
def test_a_change_shows_the_preview_again_and_still_needs_a_yes(chat, asked, after_edit, change, field, expected):
    if after_edit:
        chat.turn("edit")
    reply = chat.turn(change)
    assert (reply.handled, reply.proposals[0][field], chat.saved()) == (True, expected, [])
    assert expected in reply.bubbles[0]
    assert ("(new)" in reply.bubbles[0]) == (expected == "daily_rituals")
    chat.turn("yes")
    assert chat.saved()[0][field] == expected


def test_one_message_can_make_several_changes(chat, asked, set_rules):
    set_rules(detect_distress=False)  # Only the reading of changes is under test.
    (found,) = chat.turn("make it green tea, only on weekdays and put it under work").proposals
    assert (found.value, found.qualifier, found.category) == ("green tea", "on weekdays", "work")


def test_after_edit_a_whole_statement_replaces_the_proposal(chat, asked):
    chat.turn("edit")
    (proposal,) = chat.turn("I hate coffee").proposals
    assert (proposal.id, proposal.polarity, proposal.value) == (asked.proposals[0].id, "avoid", "coffee")


def test_a_yes_to_what_would_you_like_to_change_shows_the_preview_again(chat, asked):
    chat.turn("edit")
    assert (chat.turn("yes").bubbles, chat.saved()) == (asked.bubbles, [])


def test_a_question_after_edit_is_not_taken_for_a_value(chat, asked):
    chat.turn("edit")
    assert not chat.turn("what time is it in lisbon now").handled


def test_a_change_that_cannot_be_used_says_why_and_asks_again(chat, asked):
    assert "never stored" in chat.turn("make it 4111 1111 1111 1111", message_id="m2").bubbles[0]
    assert tables_holding("4111 1111") == []
    assert chat.turn("green tea").proposals[0].value == "green tea"


def test_several_proposals_are_asked_one_after_another(chat, clock):
    (first,) = chat.turn("I love sushi. I love jazz. I prefer Hyatt.").bubbles
    saved, second = chat.turn("yes").bubbles
    clock.advance(seconds=1)
    declined, third = chat.turn("no").bubbles
    clock.advance(seconds=1)
    assert ("sushi" in first, "jazz" in first, "jazz" in second, "Hyatt" in third) == (True, False, True, True)
    assert saved.startswith("✓ Saved")
    assert declined.startswith("No problem")
    assert not chat.turn("yes").asks
    assert chat.saved_values() == ["sushi", "Hyatt"]


def test_a_yes_after_a_button_does_not_pass_to_a_proposal_that_was_never_shown(chat):
    chat.decline(chat.turn("I love sushi. I love jazz.").proposals[0])
    assert chat.turn("yes").bubbles == chat.saved() == []


def test_a_new_statement_takes_the_place_of_the_open_question(chat, clock, asked):
    chat.turn("I love jazz")
    clock.advance(seconds=1)
    assert not chat.turn("yes").asks
    assert chat.saved_values() == ["jazz"]


def test_a_need_whose_question_gave_way_waits_its_turn(chat, clock):
    for message in ("im allergic to sesame", "I love jazz", "yes", "yes"):
        clock.advance(seconds=1)
        chat.turn(message)
    assert chat.saved_values() == ["jazz", "sesame"]


@pytest.mark.parametrize(
    "message",
    [
        "yes and what time is it",
        "Yep! Can you order some too?",
        "sure, what's the weather",
        "yeah also hi",
        "yup. move my 3pm",
        "yes, it's lovely",
        "yes find me some",
    ],
)
def test_a_yes_that_goes_on_saves_and_leaves_the_rest_to_the_chat(chat, asked, message):
    reply = chat.turn(message)
    assert (reply.bubbles, reply.handled, chat.saved_values()) == ([SAVED], False, ["English Breakfast tea"])


def test_a_yes_with_words_that_may_limit_it_shows_the_question_again(chat, asked):
    reply = chat.turn("yes, the loose leaf kind")
    assert (reply.bubbles, reply.handled, chat.saved()) == (asked.bubbles, False, [])
    chat.turn("yes")
    chat.turn("forget everything")
    assert (chat.turn("yes. the old ones").asks, len(chat.saved())) == (True, 1)


@pytest.mark.parametrize("messages", [["yes, and cashews too", "yes"], ["also cashews", "yes", "yes"]])
def test_another_thing_of_the_same_sort_gets_its_own_question(chat, clock, messages):
    for message in ("I'm allergic to walnuts", *messages):
        chat.turn(message)
        clock.advance(seconds=1)
    assert [(one.value, one.note) for one in chat.saved()] == [("walnuts", "allergy"), ("cashews", "allergy")]


def test_dont_save_that_declines_the_open_question_and_not_the_last_save(chat):
    for message in ("I love ramen", "yes", "I love cheesecake"):
        chat.turn(message)
    assert chat.turn("hang on, don't save that haha").bubbles == ["No problem, I won't store that."]


def test_a_yes_with_a_new_statement_saves_and_asks_about_that(chat, asked):
    saved, question = chat.turn("yes and I love jazz").bubbles
    assert (saved, "Preference: jazz" in question, chat.saved_values()) == (SAVED, True, ["English Breakfast tea"])


def test_yes_to_all_saves_the_one_shown_and_shows_the_rest(chat):
    chat.turn("I love sushi. I love jazz. I prefer Hyatt.")
    _, rest, question = chat.turn("yes to all").bubbles
    assert ("jazz" in rest, "Hyatt" in rest, "Preference: jazz" in question) == (True, True, True)
    assert chat.saved_values() == ["sushi"]


@pytest.mark.parametrize(
    ("answer", "left"),
    [("replace", ["window seats"]), ("Keep both", ["aisle seats", "window seats"]), ("no", ["aisle seats"])],
)
def test_a_bare_yes_to_a_conflict_asks_which(chat, answer, left):
    chat.save("I always book aisle seats")
    (question,) = chat.turn("I prefer window seats").bubbles
    assert question.endswith("[Replace] [Keep both] [No] [Edit]")
    assert (chat.turn("yes").bubbles, chat.saved_values()) == ([question], ["aisle seats"])
    assert chat.turn(answer).handled
    assert chat.saved_values() == left


def test_replace_never_removes_a_preference_that_the_question_did_not_show(chat):
    chat.save("I always book aisle seats")
    chat.turn("I prefer window seats")
    chat.save("I prefer middle seats", resolution="keep_both")
    assert "Saved: middle seats" in chat.turn("replace").bubbles[0]
    assert chat.saved_values() == ["aisle seats", "middle seats"]


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        *((new, "window seats") for new in ("window seats", "window", "the window please", "new one", "update it")),
        *(
            (new, "window seats")
            for new in (
                "no, window",
                "go with window",
                "window now, not aisle",
                "replace aisle with window",
                "not aisle, window",
                "the second one",
            )
        ),
        *((old, "aisle seats") for old in ("I prefer aisle seats", "no, aisle", "leave it as it is")),
        *((old, "aisle seats") for old in ("aisle", "Aisle seats.", "old one", "keep the aisle")),
    ],
)
def test_a_conflict_is_answered_by_naming_a_side(chat, answer, left):
    chat.save("I always book aisle seats")
    chat.turn("I prefer window seats")
    reply = chat.turn(answer)
    assert (reply.handled, reply.asks, chat.saved_values()) == (True, False, [left])


@pytest.mark.parametrize("message", ["window?", "not window", "seats", "middle", "open the window", "window or aisle"])
def test_other_words_about_a_conflict_settle_nothing(chat, message):
    chat.save("I always book aisle seats")
    chat.turn("I prefer window seats")
    assert (chat.turn(message).handled, chat.saved_values()) == (False, ["aisle seats"])


def test_a_name_that_fits_both_sides_asks_again(chat):
    liked = chat.save("I love olives")
    question = chat.turn("I hate olives").bubbles
    assert (chat.turn("olives").bubbles, chat.saved()) == (question, [liked])


@pytest.mark.parametrize(
    ("messages", "changed"),
    [
        (["make it afternoons"], {"qualifier": "afternoons"}),
        (["yes but make it evenings"], {"qualifier": "evenings"}),
        (["evenings instead"], {"qualifier": "evenings"}),
        (["edit", "in the evening"], {"qualifier": "evenings"}),
        (["edit", "when I travel"], {"qualifier": "when I travel"}),
        (["make it green tea at night"], {"value": "green tea", "qualifier": "nights"}),
        (["edit", "time travel books"], {"value": "time travel books"}),
        (["edit", "change the time to evening"], {"qualifier": "evenings"}),
        (["edit", "all day"], {"qualifier": None}),
        (["edit", "remove the morning part"], {"qualifier": None}),
        (["not just in the morning"], {"qualifier": None}),
        (["drop the English Breakfast bit"], {"value": "tea"}),
        (["yes and make it green tea"], {"value": "green tea"}),
        (["no, green tea"], {"value": "green tea"}),
        (["*green tea"], {"value": "green tea"}),
        (["just on weekends"], {"qualifier": "on weekends"}),
        (["edit", "category work"], {"category": "work"}),
        (["edit", "the category", "work"], {"category": "work"}),
        (["put it under food & drink"], {"category": "food_and_drink"}),
        (["put it under mom's stuff"], {"category": "moms_stuff"}),
    ],
)
def test_a_change_touches_only_the_fields_that_it_is_about(chat, asked, messages, changed):
    (proposal,) = [chat.turn(message) for message in messages][-1].proposals
    before = asked.proposals[0]
    assert {
        name: proposal[name] for name in ("category", "value", "qualifier") if proposal[name] != before[name]
    } == changed
    assert chat.saved() == []


def test_a_time_replaces_a_value_that_is_a_time(chat):
    chat.turn("I love winter")
    assert chat.turn("make it summer").proposals[0].value == "summer"


@pytest.mark.parametrize("field", ["the category", "the time", "change the value"])
def test_naming_only_a_field_asks_what_it_should_be(chat, asked, field):
    chat.turn("edit")
    reply = chat.turn(field)
    assert (reply.asks, reply.proposals) == (True, asked.proposals)
    assert reply.bubbles[0].startswith("What should it be?")


def test_an_end_and_an_allergy_can_be_added_and_the_end_removed(chat, clock):
    chat.turn("I hate olives")
    assert "avoid olives (need: allergy)" in chat.turn("it's an allergy").bubbles[0]
    assert chat.turn("only until March").proposals[0].expires_at == "2026-03-01T00:00:00Z"
    assert chat.turn("remove the end date").proposals[0].expires_at is None
