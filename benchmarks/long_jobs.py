"""What a caller who wants hints notices of someone else's long job."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from benchmarks.results import Result
from benchmarks.rig import Rig, rig


def long_jobs(postgres_url: str) -> Iterator[Result]:
    with rig(postgres_url) as few:
        server = few.server

        def call(method: str, path: str, user: str, body: object = None) -> Callable[[], object]:
            return lambda: server.call(method, path, params={"user_id": user}, json=body).raise_for_status()

        def say(*messages: str) -> Callable[[], object]:
            return lambda: [server.post("turns", user_id="large", message=one).raise_for_status() for one in messages]

        def keys(name: str) -> dict[str, list[str]]:
            return {f"k{key}": [f"thing {name}{key} {number}" for number in range(99)] for key in range(50)}

        seats = {"travel": {"airlines": {"seat_preference": [f"row {number}" for number in range(800)]}}}
        rows = "".join(f"{uuid4()},trip_planner,2026-01-09 09:00:00+00\n" for _ in range(50_000))
        (cooldowns := server.folder / "cooldowns.csv").write_text(f"user_id,capability,last_shown_at\n{rows}")
        jobs = {
            "Importing 800 values under one key": call("POST", "preferences/import", "seats", {"preferences": seats}),
            "Importing 4,950 preferences": call(
                "POST", "preferences/import", "large", {"preferences": {"a": keys("a")}}
            ),
            "Importing as many more": call("POST", "preferences/import", "large", {"preferences": {"b": keys("b")}}),
            "Exporting them all": call("GET", "preferences/export", "large"),
            "Downloading that user's data": call("GET", "user-data", "large"),
            "That user saving one more": say("I love sushi", "yes"),
            "Erasing that user": call("DELETE", "user-data", "large"),
            "Importing 50,000 cooldowns": lambda: server.manage("import_cooldowns", cooldowns).check_returncode(),
        }
        for name, job in jobs.items():
            yield _beside(few, name, job)


def _beside(few: Rig, name: str, job: Callable[[], object]) -> Result:
    slowest, refused = 0.0, 0
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(job)
        while not running.done():
            started = time.perf_counter()
            refused += few.server.post("turns", user_id=str(uuid4()), message="planning a vacation to italy").is_error
            slowest = max(slowest, time.perf_counter() - started)
            time.sleep(0.03)
        running.result()
    return Result(name, f"{slowest:.2f} s" + (f", {refused} refused" if refused else ""), "none refused", not refused)
