"""Whether each kind of turn fits in the clients' deadline, through a PgBouncer that is 40 ms away."""

import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.results import SAMPLES, Result
from tests.support.distance import Relay
from tests.support.postgres import Postgres
from tests.support.servers import Server

ROUND_TRIP_SECONDS, DEADLINE_SECONDS = 0.04, 0.5
CONVERSATION = [  # Each turn's name, message, and a word of its answer.
    ("A hint", "planning a vacation to italy", "trips"),
    ("A question", "I always book aisle seats", "[Yes]"),
    ("A yes", "yes", "Saved"),
    ("A question about a conflict", "I always book window seats", "[Replace]"),
    ("A replacement", "replace", "Saved"),
]


def afar(_: str) -> Iterator[Result]:
    with (
        TemporaryDirectory() as folder,
        Postgres() as postgres,
        postgres.behind_pgbouncer() as url,
        Relay(url) as relay,
        Server(folder, relay.url, workers=2) as server,
    ):
        relay.round_trip = ROUND_TRIP_SECONDS
        conversations = [_converse(server, user) for user in range(2 * SAMPLES)]
    for (name, *_rest), seconds in zip(CONVERSATION, map(max, *conversations), strict=True):
        yield Result(name, f"{seconds:.2f} s", f"under {DEADLINE_SECONDS} s", seconds < DEADLINE_SECONDS)


def _converse(server: Any, user: int) -> list[float]:
    seconds = []
    for name, message, expected in CONVERSATION:
        started = time.perf_counter()
        answer = server.post("turns", user_id=user, message=message, message_id=name)
        seconds.append(time.perf_counter() - started)
        if expected not in answer.text:
            raise SystemExit(f"{name} did not come: {answer.text}")
    return seconds
