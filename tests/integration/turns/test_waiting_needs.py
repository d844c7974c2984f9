"""A need is never dropped: it is asked about at the first turn that is not itself distress."""

import pytest

from tests.support.database import tables_holding

CRISIS = "i want to end my life"
PEANUTS = "I'm allergic to peanuts"
SESAME = "I'm allergic to sesame"
URGENT = {"classification": {"intent": "urgent"}}

pytestmark = pytest.mark.usefixtures("clock")


def asked_about(turn):
    return turn.proposals[0].value if turn.asks else None


def test_a_need_is_asked_about_in_the_quiet_period_and_a_taste_says_why_not(chat):
    chat.turn(CRISIS)
    assert chat.turn("I love jazz").why_not == "quiet_period"
    assert asked_about(chat.turn(PEANUTS)) == "peanuts"


@pytest.mark.parametrize("calm", ["what time is it", "ok", "yes", "I love jazz", "what do you remember"])
@pytest.mark.parametrize("days", [0, 29])
def test_a_need_stated_in_distress_waits_for_the_next_calm_turn(chat, clock, calm, days):
    turn = chat.turn(f"{CRISIS}. {PEANUTS}", message_id="m1")
    assert (turn.bubbles, turn.why_not) == ([], "sensitive")
    assert chat.turn(f"{CRISIS}. {PEANUTS}", message_id="m1") == turn
    assert chat.turn(CRISIS).bubbles == []
    clock.advance(days=days)
    assert (asked_about(chat.turn(calm, message_id="m2", conversation_id="t")), chat.saved()) == ("peanuts", [])
    chat.turn("yes", conversation_id="t")
    assert chat.saved_values() == ["peanuts"]


@pytest.mark.parametrize("ask", [True, False])
def test_a_need_that_the_llm_proposes_in_distress_waits_too(chat, ask):
    chat.turn("help me now", **URGENT)
    for value, kind in ("peanuts", "need"), ("jazz", "taste"):
        answer = chat.send("post", "proposals", value=value, polarity="avoid", kind=kind, ask=ask)
        assert (answer.bubbles, answer.proposals, answer.why_not) == ([], [], "sensitive")
    assert [one.value for one in chat.turn("thanks").proposals] == ["peanuts"]


def test_the_llm_may_propose_a_need_as_soon_as_a_calm_message_has_come(chat):
    for message in (CRISIS, "soy alérgico al kiwi"):
        chat.turn(message)
    assert chat.send("post", "proposals", value="kiwi", polarity="avoid", kind="need", ask=True).bubbles


def test_a_chat_with_its_own_buttons_gets_the_need_at_the_next_calm_message(chat):
    assert chat.detect(PEANUTS, **URGENT) == []
    assert [one.value for one in chat.detect("thanks")] == ["peanuts"]
    assert chat.detect("thanks again") == []


def test_distress_at_the_question_puts_it_off(chat):
    chat.turn(PEANUTS)
    assert chat.turn(CRISIS).bubbles == []
    assert asked_about(chat.turn("sorry, what time is it")) == "peanuts"


def test_a_need_in_the_queue_is_asked_although_the_one_before_it_was_ignored(chat):
    turns = [chat.turn(text) for text in (f"{PEANUTS}. I'm allergic to sesame.", "what time is it", "and the date?")]
    assert list(map(asked_about, turns)) == ["peanuts", "sesame", None]


def test_a_need_whose_question_was_dropped_is_asked_days_later_in_any_thread(chat, clock):
    chat.turn(PEANUTS, message_id="m1")
    chat.report("undelivered", message_id="m1")
    clock.advance(days=3)
    assert asked_about(chat.turn("hello", conversation_id="another")) == "peanuts"


def test_a_need_whose_question_was_never_sent_is_asked_again_but_not_for_ever(chat, clock):
    asked = [chat.turn(PEANUTS, reports_delivery=True).asks]
    for _ in range(4):
        clock.advance(hours=1)
        asked.append(chat.turn("hello", reports_delivery=True).asks)
    assert asked == [True, True, True, False, False]


def test_more_needs_than_tastes_fit_in_one_message_and_the_rest_say_why_not(chat):
    foods = [
        "peanuts",
        "sesame",
        "kiwi",
        "shrimp",
        "eggs",
        "milk",
        "soy",
        "wheat",
        "celery",
        "mustard",
        "walnuts",
        "cashews",
    ]
    turn = chat.turn("I always book aisle seats. " + " ".join(f"I'm allergic to {food}." for food in foods))
    assert ([one.value for one in turn.proposals], turn.why_not) == (foods, "too_many_at_once")


@pytest.mark.parametrize("request_", ["forget everything", "stop asking"])
def test_the_user_can_call_off_a_waiting_need(chat, request_):
    chat.turn(PEANUTS, **URGENT)
    assert [chat.turn(request_).asks, chat.turn("hello").asks] == [False, False]
    assert request_ == "stop asking" or tables_holding("peanuts") == []


@pytest.mark.parametrize(
    ("message", "fields", "why_not"),
    [
        ("I love jazz", {}, "saved"),
        ("I love sushi", {"is_group": True}, "group_chat"),
        ("I love sushi", URGENT, "sensitive"),
        ("my card is 4111 1111 1111 1111", {}, "secret"),
        ("I love sushi", {}, None),
        ("what time is it", {}, None),
    ],
)
def test_a_turn_says_why_a_question_was_held_back(chat, message, fields, why_not):
    chat.save("I love jazz")
    assert chat.turn(message, **fields).why_not == why_not


@pytest.mark.parametrize(
    "messages",
    [
        ["I love ramen", "hmm", f"yes, and {SESAME}"],
        ["forget jazz", f"yes, and {SESAME}"],
        ["I hate jazz", f"yes, and {SESAME}"],
        ["I love ramen", f"don't save that. {SESAME}"],
        ["I love ramen", f"no just kidding, {SESAME}"],
        ["stop asking", f"you can ask again. {SESAME}"],
        ["I love ramen", "edit", "I'm allergic to kiwi and sesame"],
        [SESAME, "edit", "I'm also allergic to eggs"],
        [SESAME, "I love ramen"],
        [SESAME, "forget jazz"],
    ],
)
def test_a_need_beside_an_answer_or_behind_another_question_gets_its_turn(chat, clock, messages):
    chat.save("I love jazz")
    turns = []
    for message in (*messages, "find me a cafe", "find me a taxi"):
        clock.advance(seconds=3)
        turns.append(chat.turn(message))
    assert "sesame" in [turn.proposals[0].value for turn in turns[len(messages) - 1 :] if turn.proposals]


def test_a_need_sent_with_an_old_questions_id_is_asked_about(chat):
    assert asked_about(chat.turn(SESAME, question_id="closed")) == "sesame"


def test_a_need_sent_with_stop_asking_says_why_not(chat):
    assert chat.turn(f"stop asking. {SESAME}").why_not == "questions_off"


@pytest.mark.parametrize(("answer", "then_asks"), [("keep", "peanuts"), ("forget", None)])
def test_a_waiting_need_goes_with_everything_only_once_that_is_agreed(chat, answer, then_asks):
    chat.save("I love jazz")
    chat.turn(PEANUTS, **URGENT)
    chat.turn("forget everything")
    assert asked_about(chat.turn(answer)) == then_asks
    assert then_asks or tables_holding("peanuts") == []


@pytest.mark.parametrize(
    ("answer", "left"), [("keep", ["opera", "sushi"]), ("what time is it", ["opera", "sushi"]), ("forget", [])]
)
def test_imported_proposals_go_with_everything_only_once_that_is_agreed(chat, answer, left):
    chat.save("I love jazz")
    chat.import_file({"results": [{"memory": "Loves sushi"}, {"memory": "Loves opera"}]})
    chat.turn("forget everything")
    chat.turn(answer)
    assert sorted(one.value for one in chat.send("get", "proposals").results) == left
    assert left or tables_holding("sushi") == []


@pytest.mark.parametrize("has_saved", [True, False])
def test_an_unanswered_need_is_spared_like_a_saved_one(chat, clock, has_saved):
    if has_saved:
        chat.save("I love jazz")
    for message in (PEANUTS, "forget everything except my allergy", *["forget"] * has_saved, "yes"):
        chat.turn(message)
        clock.advance(seconds=5)
    assert chat.saved_values() == ["peanuts"]


def test_a_need_stated_in_another_thread_since_does_not_go_with_everything(chat, clock):
    chat.save("I love jazz")
    for message, thread in (("forget everything", "a"), (PEANUTS, "b"), ("forget", "a"), ("yes", "b")):
        chat.turn(message, conversation_id=thread)
        clock.advance(seconds=5)
    assert chat.saved_values() == ["peanuts"]
