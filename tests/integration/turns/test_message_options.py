"""Private chats, the user's own time, and leaving the noticing to the chat's LLM."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

TRIP, AISLE = "planning a vacation to italy", "I always book aisle seats"
TUESDAY_EVENING_IN_CALIFORNIA = datetime(2026, 1, 14, 3, tzinfo=UTC)
UNTIL_WEDNESDAY = "I never drink coffee until Wednesday"


def test_a_private_chat_recalls_and_writes_nothing(chat):
    chat.save(AISLE)
    chat.turn("I always drink green tea")
    private = {"private": True, "message_id": "m1"}
    with CaptureQueriesContext(connection) as queries:
        turns = [
            chat.turn(message, recall=True, **private)
            for message in (f"{TRIP}, which seat?", "I never eat pork", "yes", "I want to die", "forget everything")
        ]
        assert chat.say(TRIP, **private).reason == "private"
        assert chat.detect("I never eat pork", **private) == []
        assert chat.send("post", "proposals", value="jazz", polarity="like", ask=True, **private).why_not == "private"
    assert not [query for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]
    assert {(turn.reason, turn.why_not, len(turn.bubbles)) for turn in turns} == {("private", "private", 0)}
    assert "aisle seats" in turns[0].prompt


def test_an_end_is_worked_out_and_shown_in_the_users_zone(chat, clock):
    clock.move_to(TUESDAY_EVENING_IN_CALIFORNIA)
    turn = chat.turn(UNTIL_WEDNESDAY, time_zone="America/Los_Angeles")
    assert turn.proposals[0].expires_at == "2026-01-15T07:59:59Z"
    assert chat.as_user("u2").turn(UNTIL_WEDNESDAY).proposals[0].expires_at == "2026-01-21T23:59:59Z"
    in_tokyo = chat.as_user("u3").turn("I never drink coffee until March", time_zone="Asia/Tokyo")
    assert "until 1 Mar 2026" in in_tokyo.bubbles[-1]


def test_an_end_counts_from_when_the_message_was_sent(chat, clock):
    clock.move_to(TUESDAY_EVENING_IN_CALIFORNIA)
    assert chat.turn(UNTIL_WEDNESDAY, sent_at="2026-01-13T23:00:00Z").proposals[0].expires_at == "2026-01-14T23:59:59Z"
    assert chat.as_user("u2").turn(UNTIL_WEDNESDAY, sent_at="2026-01-05T10:00:00Z").proposals == []


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../etc/passwd", "America", 7])
def test_an_unknown_zone_is_named(chat, zone):
    assert chat.turn("hello", time_zone=zone, status=400).error.field == "time_zone"


def test_without_detect_answers_and_requests_still_work(chat, clock):
    def turn(message):
        clock.advance(seconds=5)
        return chat.turn(message, detect=False)

    assert (turn(AISLE).proposals, turn(TRIP).reason) == ([], "shown")
    chat.send("post", "proposals", value="jazz", polarity="like", ask=True)
    turn("yes")
    assert "jazz" in turn("what do you remember about me?").bubbles[0]
    turn("forget jazz")
    turn("yes")
    assert chat.saved() == []


def test_an_empty_zone_counts_as_none(chat):
    assert chat.turn(UNTIL_WEDNESDAY, time_zone="").asks
