"""Whether each kind of turn fits in the clients' deadline, through a PgBouncer that is 40 ms away."""

import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measures import SAMPLES, Result
from tests.distance import Relay
from tests.postgres import Postgres
from tests.servers import Preloading, Server

ROUND_TRIP_SECONDS, DEADLINE_SECONDS = 0.04, 0.5
CONVERSATION = [  # Each turn's name, message, and a word of its answer.
    ("hint", "planning a vacation to italy", "trips"),
    ("question", "I always book aisle seats", "[Yes]"),
    ("yes", "yes", "Saved"),
    ("conflict", "I always book window seats", "[Replace]"),
    ("replace", "replace", "Saved"),
]


def afar(postgres_url: str) -> Iterator[Result]:
    for name, kind in (("serve", Server), ("gunicorn", Preloading)) if postgres_url else ():
        with (
            TemporaryDirectory() as folder,
            Postgres() as postgres,
            postgres.behind_pgbouncer() as url,
            Relay(url) as relay,
            kind(folder, relay.url, workers=2) as server,
        ):
            relay.round_trip = ROUND_TRIP_SECONDS
            slowest = list(map(max, zip(*(_converse(server, user) for user in range(2 * SAMPLES)), strict=True)))
        figure = ", ".join(f"{turn[0]} {seconds:.2f}" for turn, seconds in zip(CONVERSATION, slowest, strict=True))
        yield Result(f"Slowest turns from afar, under {name}", figure, " within 0.5 s", max(slowest) < DEADLINE_SECONDS)


def _converse(server: Any, user: int) -> list[float]:
    seconds = []
    for name, message, expected in CONVERSATION:
        started = time.perf_counter()
        answer = server.post("turns", user_id=user, message=message, message_id=name)
        seconds.append(time.perf_counter() - started)
        if expected not in answer.text:
            raise SystemExit(f"The {name} did not come: {answer.text}")
    return seconds
