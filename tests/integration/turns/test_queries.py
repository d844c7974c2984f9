import re

import pytest
from django.db import connection

from hintsite.core.db.snapshot import Snapshot
from hintsite.turns import engine
from tests.support.messages import CONVERSATION


@pytest.fixture
def queries_for(chat, monkeypatch):
    queries = []

    def note(execute, sql, params, *rest):
        queries.append((sql, params))
        return execute(sql, params, *rest)

    def capture(message, **fields):
        chat.as_user("u2").turn("hello")  # Loads the configuration.
        monkeypatch.setattr(Snapshot, "max_age", 3600)
        with connection.execute_wrapper(note):
            assert chat.turn(message, **fields).bubbles == []
        return queries

    return capture


@pytest.mark.parametrize("earlier", [[], ["I love sushi", "yes"], ["I love sushi", "hello"]])
@pytest.mark.parametrize("message", ["what's the weather doing", "ok", "no", "make it quick", "I like that", ""])
def test_a_turn_with_nothing_matching_makes_one_query(chat, queries_for, earlier, message):
    for number, text in enumerate(earlier):
        chat.turn(text, message_id=number)
    assert len(queries_for(message, message_id="m1")) == 1


def test_a_group_turn_with_nothing_matching_makes_none(queries_for):
    assert queries_for("what's the weather doing", is_group=True) == []


@pytest.mark.parametrize("message", ["what's the weather doing", "ok"])
def test_that_query_reads_no_whole_table(queries_for, message):
    ((sql, params),) = queries_for(message, message_id="m1")
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")  # It would rightly scan tables this small.
        cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}", params)
        plan = str(cursor.fetchall())
    assert "index" in plan.lower()
    assert not re.search("Seq Scan|SCAN (?!CONSTANT)", plan)


def test_deciding_takes_no_query(chat, monkeypatch):
    decide, decided = engine._decide, []

    def refuse(*_):
        raise AssertionError("a query while deciding")

    def guarded(*arguments):
        with connection.execute_wrapper(refuse):
            decided.append(decide(*arguments))
        return decided[-1]

    chat.turn("I prefer aisle seats, and I am planning a vacation to italy")
    chat.turn("yes")
    monkeypatch.setattr(Snapshot, "max_age", 3600)
    monkeypatch.setattr(engine, "_decide", guarded)
    messages = ["I prefer window seats", "replace", *CONVERSATION, "remember that I love jazz", "put it under work"]
    for message in messages:
        assert chat.turn(message).bubbles
    assert len(decided) == len(messages)
