"""Servers that hold a chosen number of hints and users, and load on them from wrk."""

import json
import random
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from tests.servers import Server, empty_database

SHIPPED_HINTS = 5
CHECK, TURNS = "/api/v1/hints/check", "/api/v1/turns"

# Every stored user was once shown a hint, which the load does not trigger.
_ADD_USERS = """
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {users})
    INSERT INTO core_chatuser (external_id, playground, opted_out) SELECT CAST(n AS TEXT), false, false FROM numbers;
    INSERT INTO capability_hint_cooldowns
        (id, user_id, capability, last_shown_at, times_shown, times_held_out, recent_showings, exposed)
    SELECT {uuid}, id, 'gmail_connect', '2026-01-01 00:00:00', 1, 0, '[]', true FROM core_chatuser;
    INSERT INTO capabilities_hintevent (user_id, playground, at, kind, capability, message_id, event_id, reason,
        "trigger", relevant, counts_message, text, first_exposure, undelivered)
    SELECT id, false, '2026-01-01 00:00:00', 'shown', 'gmail_connect', 'old', '', 'shown',
        '', true, true, '', true, false
    FROM core_chatuser;
    ANALYZE
"""
_END_COOLDOWNS = "DELETE FROM capability_hint_cooldowns WHERE capability <> 'gmail_connect'"


@dataclass(frozen=True)
class Sample:
    requests: int
    seconds: float
    shown: int
    refused: int
    lost: int
    p50_ms: float
    p99_ms: float

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


@dataclass
class Rig:
    server: Any
    database_url: str
    users: int
    sent: int = 0

    def execute(self, script: str) -> None:
        if self.database_url:
            with psycopg.connect(self.database_url) as postgres:
                postgres.execute(script)
        else:
            with closing(sqlite3.connect(self.server.folder / "data" / "hintsite.sqlite3")) as sqlite:
                sqlite.executescript(script)

    def load(
        self, path: str, one_in: int = 0, *, seconds: int = 2, connections: int = 8, chat: str | Path = "ordinary"
    ) -> Sample:
        """Messages from the stored users, of which one in `one_in` must get a hint. A file's may get any."""
        if one_in:
            self.execute(_END_COOLDOWNS)
        options = ["-t1", f"-c{connections}", f"-d{seconds}", "-s", Path(__file__).with_name("load.lua")]
        command = ["wrk", *options, self.server.url, "--", self.server.key, path, one_in, self.users, chat, self.sent]
        output = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout
        sample = Sample(**json.loads(output.splitlines()[-1]))
        self.sent += sample.requests
        expected = sample.shown if isinstance(chat, Path) else sample.requests / one_in if one_in else 0
        if sample.refused or sample.lost or abs(sample.shown - expected) > 0.02 * expected + connections:
            raise SystemExit(f"{path} did not answer as it should: {sample}")
        return sample

    def worker_megabytes(self) -> float:
        pid = self.server.process.pid
        (worker,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return int(Path(f"/proc/{worker}/status").read_text().split("VmRSS:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def rig(postgres_url: str, *, hints: int = SHIPPED_HINTS, users: int = 100_000, commit: str = "") -> Iterator[Rig]:
    """One worker on a new database: on that PostgreSQL server, or on SQLite if the URL is empty."""
    with TemporaryDirectory() as folder, empty_database(postgres_url) as url:
        server = Server(folder, url, DJANGO_SETTINGS_MODULE="benchmarks.settings")
        if commit:
            archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
            subprocess.run(["tar", "-xC", folder], input=archive, check=True)
            server.program = [sys.executable, f"{folder}/manage.py"]
        (hints_file := Path(folder, "hints.json")).write_text(json.dumps(_made_up_hints(hints - SHIPPED_HINTS)))
        server.manage("import_hints", hints_file).check_returncode()
        ready = Rig(server, url, users)
        ready.execute(_ADD_USERS.format(users=users, uuid="gen_random_uuid()" if url else "lower(hex(randomblob(16)))"))
        with server:
            yield ready


class _BareServer(Server):  # type: ignore[misc]
    @property
    def command(self) -> list[str]:
        options = ["--interface=wsgi", "--http=1", "--no-ws", "--blocking-threads=4", f"--port={self.port}"]
        return [sys.executable, "-m", "granian", *options, f"--working-dir={Path(__file__).parent}", "bare:application"]


@contextmanager
def bare_rig() -> Iterator[Rig]:
    with TemporaryDirectory() as folder, _BareServer(folder) as server:
        yield Rig(server, "", users=100_000)


def made_up_words(chance: random.Random, count: int) -> list[str]:
    return ["".join(chance.choices("bcdfgklmnprstvaeiou", k=8)) for _ in range(count)]


def _made_up_hints(count: int) -> dict[str, dict[str, Any]]:
    """Three triggers each, shaped like the shipped ones, with an example of each kind."""
    chance = random.Random(0)

    def definition() -> dict[str, Any]:
        words = made_up_words(chance, 8)
        triggers = [rf"\b({'|'.join(words[:5])})\b", rf"\b({words[5]} to|{words[6]})\s+\w+", rf"\b{words[7]}(ing)?\b"]
        examples = {"examples": [f"can you help me with my {words[0]}"], "counter_examples": [f"{words[0]} is a band"]}
        return {"hint": f"btw i can help with {words[0]}", "triggers": triggers, **examples}

    return {f"made_up_{number}": definition() for number in range(count)}
