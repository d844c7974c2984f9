"""How soon a crowd of callers gets its 503."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.results import Result
from benchmarks.rig import Rig, rig
from tests.support.load import at_once
from tests.support.locks import holding, sqlite_write_lock
from tests.support.postgres import Postgres
from tests.support.servers import wait_until


def outages(postgres_url: str) -> Iterator[Result]:
    if not postgres_url:
        with rig("") as few:
            yield _refusals("The write lock is held", few, sqlite_write_lock(few.server))
        return
    with Postgres() as postgres, rig(postgres.url) as few:
        yield _refusals("The server is stopped", few, postgres.stopped())
        yield _refusals("The server is frozen", few, postgres.frozen())
        yield _refusals("A table is locked", few, holding(few.database_url, "LOCK TABLE capability_hint_cooldowns"))


def _refusals(name: str, few: Rig, outage: Any) -> Result:
    with outage:
        slowest = max(max(at_once(24, partial(_seconds_to_refusal, few))) for _ in range(5))
    wait_until(lambda: few.server.http.get("/readyz").is_success)
    return Result(name, f"{slowest:.2f} s", "within 2 s", slowest <= 2)


def _seconds_to_refusal(few: Rig, user_id: int) -> float:
    started = time.perf_counter()
    answer = few.server.post("turns", user_id=user_id, message="planning a vacation to italy")
    return time.perf_counter() - started if answer.status_code == 503 else float("inf")
