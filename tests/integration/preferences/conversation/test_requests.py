"""What a user can ask at any time."""

import pytest

EVERYTHING = ["Hyatt", "high floors", "Spirit", "green tea"]


@pytest.fixture(autouse=True)
def _saved(chat):
    for statement in ("I prefer Hyatt", "I want high floors at hotels", "I never use Spirit", "I love green tea"):
        chat.save(statement)


@pytest.mark.parametrize(
    "question",
    [
        *("what do you know about me", "What do u remember about me?", "show my prefs", "what have you saved"),
        *("what do you remember", "what have you learned about me", "so what's in your memory?"),
    ],
)
def test_what_do_you_know_about_me_lists_what_is_saved(chat, question):
    reply = chat.turn(question)
    assert reply.handled
    assert reply.bubbles[0].splitlines()[2:] == [
        "• Hyatt (travel.hotels)",
        "• high floors (travel.hotels)",
        "• avoid Spirit (travel.airlines)",
        "• green tea (personal.beverages)",
    ]
    assert chat.as_user("u2").turn(question).bubbles == ["I haven't saved any preferences for you."]


@pytest.mark.parametrize("request_", ["what do you know about me", "forget my hotel preferences"])
def test_nothing_is_disclosed_in_a_group(chat, request_):
    assert chat.turn(request_, is_group=True).bubbles == []


@pytest.mark.parametrize(
    ("request_", "forgotten"),
    [
        ("forget my hotel preferences", ["Hyatt", "high floors"]),
        ("please delete my travel preferences", ["Hyatt", "high floors", "Spirit"]),
        ("forget my flight preferences", ["Spirit"]),
        ("forget my tea preference", ["green tea"]),
        ("forget that I like tea", ["green tea"]),
        ("forget what I said about hotels", ["Hyatt", "high floors"]),
        ("forget about Hyatt", ["Hyatt"]),
        ("forget everything you know about me", EVERYTHING),
    ],
)
def test_forgetting_shows_what_would_go_and_waits_for_a_yes(chat, request_, forgotten):
    question = chat.turn(request_)
    assert question.handled
    assert [value for value in EVERYTHING if value in question.bubbles[0]] == forgotten
    assert chat.saved_values() == EVERYTHING
    assert chat.turn("forget" if forgotten[1:] else "yes").bubbles == ["✓ Forgotten."]
    assert chat.saved_values() == [value for value in EVERYTHING if value not in forgotten]


@pytest.mark.parametrize("message", ["no", "yes but keep Hyatt", "save it", "what's the weather"])
def test_anything_but_a_yes_forgets_nothing(chat, message):
    chat.turn("forget my hotel preferences")
    chat.turn(message)
    chat.turn("yes")
    assert chat.saved_values() == EVERYTHING


def test_only_what_was_shown_is_forgotten(chat):
    chat.turn("forget everything")
    chat.save("I love jazz")
    chat.turn("forget")
    assert chat.saved_values() == ["jazz"]


def test_forgetting_what_is_not_saved_says_so(chat):
    assert chat.turn("forget my work preferences").bubbles == ["I have nothing like that saved."]


@pytest.mark.parametrize(
    "message",
    ["forget it", "forget the meeting", "forget what I said about Bob", "forget Hyatt, find me a hostel", "delete it"],
)
def test_other_uses_of_forget_are_left_to_the_chat(chat, message):
    assert not chat.turn(message).handled


def test_one_subject_can_be_listed(chat):
    (listed,) = chat.turn("what are my hotel preferences?").bubbles
    assert [value for value in EVERYTHING if value in listed] == ["Hyatt", "high floors"]
    assert chat.turn("what are my work preferences").bubbles == ["I have nothing like that saved."]


def test_a_request_to_remember_what_is_saved_says_so(chat):
    reply = chat.turn("remember that I prefer Hyatt hotels")
    assert (reply.bubbles, reply.handled) == (["I already remember that:\n\n• Hyatt (travel.hotels)"], True)
    assert not chat.turn("remember that I prefer Hyatt. what time is it?").handled
    assert chat.turn("I prefer Hyatt").bubbles == []


@pytest.mark.parametrize("verdict", ["are best", "are the best", "are my favorite", "are better", "work best for me"])
def test_a_request_to_remember_a_verdict_asks(chat, verdict):
    (proposal,) = chat.turn(f"remember that window seats {verdict}").proposals
    assert (proposal.value, proposal.polarity, proposal.confidence) == ("window seats", "like", 1.0)


@pytest.mark.parametrize("statement", ["I prefer Hyatt", "I love jazz"])
def test_a_request_to_remember_is_answered_in_the_quiet_period_but_not_in_a_crisis(chat, statement):
    assert chat.turn(f"remember that {statement}", classification={"intent": "crisis"}).bubbles == []
    assert statement.split()[-1] in chat.turn(f"remember that {statement}").bubbles[0]
