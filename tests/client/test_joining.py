import pytest

from hintsite_client import Client
from tests.client.stub import PATIENT, TURN, answer

ASKING = TURN | {"bubbles": ["Saved.", "Remember this too?"], "asks": True, "hint": None}


def joined(stub, turn, reply, **options):
    stub.on("turns", answer(turn))
    with Client(stub.url, "key", **PATIENT) as client:
        return client.turn("hi", "u1", message_id="m1").join(reply, **options)


@pytest.mark.parametrize("own", [["which dates?"], ["which dates?! tell me", "ok"], ["いつ？明日"], ['"where?"']])
def test_a_reply_that_asks_drops_our_question_and_reports_it(stub, own):
    assert joined(stub, ASKING, own) == [*own, "Saved."]
    assert stub.undelivered() == {"m1"}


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
