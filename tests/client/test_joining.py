import pytest

from hintsite_client import Client, Invalid, Unavailable
from tests.client.stub import PATIENT, TURN, answer, hang_up, refusal

ASKING = TURN | {"bubbles": ["Saved.", "Remember this too?"], "asks": True, "hint": None, "question_id": "q1"}


def reports(stub):
    """A closing client may send one twice."""
    return [dict(report) for report in dict.fromkeys(tuple(body.items()) for body in stub.bodies("hints/events"))]


def joined(stub, turn, reply, **options):
    stub.on("turns", answer(turn))
    with Client(stub.url, "key", **PATIENT) as client:
        return client.turn("hi", "u1", message_id="m1").join(reply, **options)


@pytest.mark.parametrize("own", [["which dates?"], ["which dates?! tell me", "ok"], ["いつ？明日"], ['"where?"']])
def test_a_reply_that_asks_drops_our_question_and_reports_it(stub, own):
    assert joined(stub, ASKING, own) == [*own, "Saved."]
    assert reports(stub) == [{"type": "undelivered", "user_id": "u1", "message_id": "m1", "question_id": "q1"}]


@pytest.mark.parametrize(
    ("reply", "own"),
    [("noted", ["noted"]), ("see example.com/?q=1", ["see example.com/?q=1"]), ("", []), (None, [])],
)
def test_any_other_reply_is_followed_by_all_our_bubbles(stub, reply, own):
    assert joined(stub, ASKING, reply) == [*own, "Saved.", "Remember this too?"]
    assert stub.undelivered() == set()


def test_a_hint_may_follow_a_question(stub):
    assert joined(stub, TURN, "which dates?") == ["which dates?", "a hint"]
    assert stub.undelivered() == set()


def test_the_chat_may_say_whether_its_reply_asks(stub):
    assert joined(stub, ASKING, "who knew?", reply_asks=False) == ["who knew?", "Saved.", "Remember this too?"]
    assert joined(stub, ASKING, "want me to book it", reply_asks=True) == ["want me to book it", "Saved."]


def test_bubbles_that_were_all_lost_are_reported_without_the_question(stub):
    stub.on("turns", answer(ASKING))
    with Client(stub.url, "key", **PATIENT) as client:
        client.turn("hi", "u1", message_id="m1").report_undelivered()
    assert reports(stub) == [{"type": "undelivered", "user_id": "u1", "message_id": "m1"}]


PROPOSED = {"proposals": [], "bubbles": ["Remember tea?"], "question_id": "q2"}


def test_a_proposed_question_joins_a_reply_as_a_turns_does(stub):
    stub.on("proposals", answer(PROPOSED))
    with Client(stub.url, "key", **PATIENT) as client:
        proposed = client.propose("u1", "tea", ask=True, message_id="m1")
        assert (proposed.join("noted"), proposed.join("why?")) == (["noted", "Remember tea?"], ["why?"])
    assert reports(stub) == [{"type": "undelivered", "user_id": "u1", "message_id": "m1", "question_id": "q2"}]


@pytest.mark.parametrize(("turn", "kept"), [(ASKING, "Saved."), (TURN, "a hint")])
def test_it_takes_the_place_of_the_turns_own_question(stub, turn, kept):
    stub.on("turns", answer(turn))
    stub.on("proposals", answer({"proposals": [], "why_not": "saved"}), answer(PROPOSED))
    with Client(stub.url, "key", **PATIENT) as client:
        turn = client.turn("hi", "u1")
        assert turn.with_question(client.propose("u1", "tea", ask=True)) == turn
        turn = turn.with_question(client.propose("u1", "tea", ask=True))
    assert (turn.join("noted"), turn.question_id) == (["noted", kept, "Remember tea?"], "q2")


@pytest.mark.parametrize(
    ("failure", "ask", "error", "lost"),
    [(hang_up, True, Unavailable, {"m1"}), (hang_up, False, Unavailable, set()), (refusal(400), True, Invalid, set())],
)
def test_a_question_that_may_have_been_opened_unseen_is_reported(stub, failure, ask, error, lost):
    stub.on("proposals", failure)
    with Client(stub.url, "key", **PATIENT) as client, pytest.raises(error):
        client.propose("u1", "tea", ask=ask, message_id="m1")
    assert stub.undelivered() == lost
