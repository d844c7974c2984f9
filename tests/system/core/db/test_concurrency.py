"""The cooldown is a guarantee, however many requests, workers and servers there are."""

import random
from collections import Counter
from contextlib import nullcontext

import pytest

from tests.support.load import at_once, two_servers
from tests.support.messages import BILL, CALENDAR, GMAIL, TRIP
from tests.support.servers import Server


def burst(servers, user_id, messages=(TRIP,), **fields):
    def send(number):
        server, message = servers[number % len(servers)], messages[number % len(messages)]
        return server.post("hints/check", user_id=user_id, message=message, **fields).json()

    return at_once(24, send)


def assert_simultaneous_messages_count_once(servers):
    for attempt in range(5):
        assert Counter(answer["reason"] for answer in burst(servers, f"a{attempt}")) == {"shown": 1, "cooldown": 23}
    assert len({answer["hint"]["id"] for answer in burst(servers, "retrying", message_id="m1")}) == 1
    assert sum(bool(answer["hint"]) for answer in burst(servers, "capped", (TRIP, BILL, CALENDAR, GMAIL))) == 3


def test_simultaneous_messages_to_several_workers_give_one_hint(tmp_path, database_url):
    with Server(tmp_path, database_url, workers=3, patient=True) as server:
        assert_simultaneous_messages_count_once([server])


@pytest.mark.parametrize("pooler", [False, True], ids=["direct", "behind PgBouncer"])
def test_two_servers_started_at_once_share_one_postgresql(tmp_path, empty_postgres, pooler):
    with (
        empty_postgres.behind_pgbouncer() if pooler else nullcontext(empty_postgres.url) as url,
        two_servers(tmp_path, url) as servers,
    ):
        assert_simultaneous_messages_count_once(servers)
        assert set().union(*at_once(8, lambda seed: mixed_load(servers, random.Random(seed)))) == {200}
        total = servers[1].call("GET", "metrics").json()["total"]
        assert total["hints_shown"] > 50
        assert total["repeat_rate"] == 0


def mixed_load(servers, chance):
    messages = [TRIP, BILL, CALENDAR, GMAIL, "hello", "I love green tea", "yes", "no"]
    statuses = set()
    for _ in range(60):
        server, route = chance.choice(servers), chance.choice(["turns", "hints/check"])
        statuses.add(server.post(route, user_id=chance.randrange(30), message=chance.choice(messages)).status_code)
    return statuses


def test_several_workers_writing_to_sqlite_never_find_it_locked(tmp_path):
    with Server(tmp_path, workers=4, patient=True) as server:

        def write(client):
            return {server.post("turns", user_id=f"{client}-{n}", message=TRIP).json().get("reason") for n in range(40)}

        assert set().union(*at_once(24, write)) == {"shown"}
        assert "locked" not in server.output
