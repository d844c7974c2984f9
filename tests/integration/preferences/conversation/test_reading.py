"""What /turns does with the model's reading of a message."""

import pytest

from hintsite.turns import engine
from preferences.models import VoiceLine

PEANUTS = "I am allergic to peanuts"


def test_an_inferred_preference_is_not_called_explicit(chat):
    (question,) = chat.turn("can't stand cilantro").bubbles
    assert ("(inferred from what you said)" in question, "explicit" in question) == (True, False)


def test_nor_is_one_that_the_assistant_proposed(chat):
    (proposal,) = chat.send("post", "proposals", value="origami", polarity="like").proposals
    assert proposal.prompt.endswith("(inferred from our conversation)")


def test_nor_in_a_question_that_staff_worded(chat):
    VoiceLine.objects.filter(name="question").update(text="Keep {preference}? (explicit '{cue}')")
    assert chat.detect("can't stand cilantro")[0].prompt == "Keep avoid cilantro? (inferred from what you said)"
    assert chat.detect("I love jazz")[0].prompt == "Keep jazz? (explicit 'love')"


def test_a_decline_holds_however_the_thing_is_found_again(chat):
    chat.decline(chat.detect("I hate cilantro")[0])
    assert chat.turn("can't stand cilantro").why_not == "declined"


@pytest.mark.parametrize("message", ["*pecans not peanuts, autocorrect", "sorry i meant pecans"])
def test_a_correction_asks_to_replace_an_allergy(chat, message):
    chat.save(PEANUTS)
    assert chat.turn(message).proposals[0].options == ["replace", "keep_both", "no", "edit"]
    chat.turn("replace")
    assert [(one.value, one.polarity, one.note) for one in chat.saved()] == [("pecans", "avoid", "allergy")]


def test_a_correction_of_something_else_is_no_preference(chat):
    assert chat.turn("sorry i meant pecans").bubbles == []


@pytest.mark.parametrize(
    ("given", "message", "left"),
    [
        ("I prefer Hyatt", "we switched to Marriott", ["Marriott"]),
        ("I love sushi", "I changed my mind about sushi", []),
        ("I love sushi", "wipe what you have on sushi", []),
    ],
)
def test_a_change_in_other_words(chat, given, message, left):
    chat.save(given)
    assert chat.turn(message).asks
    chat.turn("yes")
    assert chat.saved_values() == left


def test_an_end_of_the_opposite_leaves_a_preference_alone(chat):
    chat.save("I hate olives")
    assert chat.turn("I gave up olives").bubbles == []


@pytest.mark.parametrize(
    ("message", "end"),
    [("no sugar until March", "2026-03-01T00:00:00Z"), ("I don't drink coffee until tomorrow", "2026-01-10T23:59:59Z")],
)
def test_a_pause_is_asked_about_with_its_end(chat, clock, message, end):
    assert [(one.polarity, one.expires_at) for one in chat.turn(message).proposals] == [("avoid", end)]


@pytest.mark.parametrize(
    "message",
    [
        "please don't save this: I always drink whisky",
        "off the record, I love reality shows",
        "two truths and a lie: I love olives, I hate jazz, I always fly first class",
        "a line for my villain: I always drink absinthe",
        "oh i just LOVE sitting in traffic",
    ],
)
def test_what_is_not_meant_draws_no_question(chat, message):
    assert chat.turn(message).bubbles == []


@pytest.mark.parametrize("prefix", ["@helperbot", "[Wed 08:15]", "[Telegram id:5512]"])
def test_a_prefix_changes_nothing(chat, prefix):
    assert chat.turn(f"{prefix} I'm allergic to sesame").asks
    chat.turn(f"{prefix} yes")
    assert [(one.value, one.note) for one in chat.saved()] == [("sesame", "allergy")]


def test_an_opt_out_and_a_request_both_count(chat):
    chat.save("I love sushi")
    opted_out, question = chat.turn("no more tips and forget everything about me").bubbles
    assert ("no more tips" in opted_out, "Should I forget" in question) == (True, True)


def test_a_request_and_a_statement_are_asked_in_turn(chat, clock):
    chat.save("I love sushi")
    for message in ("forget sushi and remember that I love ramen", "yes", "yes"):
        assert chat.turn(message).bubbles
        clock.advance(seconds=2)
    assert chat.saved_values() == ["ramen"]


@pytest.mark.parametrize(
    ("given", "again"),
    [("I love science fiction", "I love sci-fi"), ("keep your answers short", "I prefer brief replies")],
)
def test_another_name_is_the_same_preference(chat, given, again):
    chat.save(given)
    reply = chat.turn(again)
    assert (reply.bubbles, reply.why_not) == ([], "saved")


def test_the_reader_and_the_llm_get_one_question(chat):
    asked = chat.turn("I love sci-fi", message_id="m1")
    again = chat.send("post", "proposals", value="science fiction", polarity="like", ask=True, message_id="m1")
    assert [one.id for one in again.proposals] == [asked.proposals[0].id]


@pytest.mark.parametrize("small_talk", ["good morning", "see you later", "Good night!"])
def test_small_talk_after_edit_is_not_the_new_value(chat, small_talk):
    replies = [chat.turn(message) for message in ("I love jazz", "edit", small_talk)]
    assert (replies[-1].handled, replies[-1].proposals) == (False, [])


@pytest.mark.parametrize(
    "message",
    ["I feel awful about this trip, and I love window seats", "hell yeah", "cut out the self-promotion for good"],
)
def test_the_model_reads_a_message_once_and_never_under_the_lock(chat, read_by_model, monkeypatch, message):
    chat.turn("I love jazz")
    steps, lock = read_by_model, engine.locked_user
    steps.clear()
    monkeypatch.setattr(engine, "locked_user", lambda *args, **kwargs: steps.append("lock") or lock(*args, **kwargs))
    chat.turn(message)
    assert steps == [message, "lock"]


def test_without_the_model_the_documented_conversation_works(chat, clock, no_model):
    for message in ("I always book aisle seats", "make it window seats", "yes"):
        assert chat.turn(message).bubbles
    assert "window seats" in chat.turn("what do you remember").bubbles[0]
    assert (chat.turn("forget everything").asks, chat.turn("forget").bubbles) == (True, ["✓ Forgotten."])
