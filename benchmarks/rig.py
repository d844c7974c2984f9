"""Servers that hold a chosen number of hints and users, and load on them from wrk."""

import json
import os
import random
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg

from tests.support.servers import ROOT, Server, empty_database, wait_until

SHIPPED_HINTS = 5
LOAD_SECONDS = 2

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
    cpu_seconds: float

    @property
    def rate(self) -> float:
        return self.requests / self.seconds

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / self.requests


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

    def load(self, messages: Sequence[str], *, hint_share: float | None = None, connections: int = 8) -> Sample:
        """Send the messages to /turns in a loop, from the stored users. If given, that share must get a hint."""
        if hint_share:
            self.execute(_END_COOLDOWNS)
        (file := self.server.folder / "messages.txt").write_text("".join(f"{json.dumps(one)}\n" for one in messages))
        options = ["-t1", f"-c{connections}", f"-d{LOAD_SECONDS}", "-s", Path(__file__).with_name("load.lua")]
        command = ["wrk", *options, self.server.url, "--", self.server.key, self.users, file, self.sent]
        cpu_before = self._worker_cpu_seconds()
        output = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout
        sample = Sample(**json.loads(output.splitlines()[-1]), cpu_seconds=self._worker_cpu_seconds() - cpu_before)
        self.sent += sample.requests + connections  # wrk does not count the requests that were still under way.
        expected = sample.shown if hint_share is None else hint_share * sample.requests
        if sample.refused or sample.lost or abs(sample.shown - expected) > 0.02 * expected + connections:
            raise SystemExit(f"/turns did not answer as it should: {sample}")
        return sample

    def worker_megabytes(self) -> float:
        return int(self._about_worker("status").split("VmRSS:")[1].split()[0]) * 1024 / 1e6

    def _worker_cpu_seconds(self) -> float:
        user, system = self._about_worker("stat").rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _about_worker(self, name: str) -> str:
        pid = self.server.process.pid
        (worker,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return Path(f"/proc/{worker}/{name}").read_text()


@contextmanager
def rig(postgres_url: str, *, hints: int = SHIPPED_HINTS, users: int = 100_000, commit: str = "") -> Iterator[Rig]:
    """One worker on a new database, on SQLite if the URL is empty. It runs the working tree, or else that commit."""
    with TemporaryDirectory() as folder, empty_database(postgres_url) as url:
        server = Server(folder, url)
        if commit:
            archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
            subprocess.run(["tar", "-xC", folder], input=archive, check=True)
            _install_dropped_packages(folder)
            server.program = [sys.executable, f"{folder}/manage.py"]
        (hints_file := Path(folder, "hints.json")).write_text(json.dumps(_made_up_hints(hints - SHIPPED_HINTS)))
        server.manage("import_hints", hints_file).check_returncode()
        ready = Rig(server, url, users)
        ready.execute(_ADD_USERS.format(users=users, uuid="gen_random_uuid()" if url else "lower(hex(randomblob(16)))"))
        with ExitStack() as stack:
            stack.push(server.launch())
            # The first start with many hints encodes their examples, which can take minutes.
            wait_until(lambda: "is serving" in server.output or server.process.poll() is not None, seconds=600)
            server.wait_until_ready()
            yield ready


def _install_dropped_packages(folder: str) -> None:
    """Put the packages that only the commit in this folder needs beside its manage.py, where it finds them."""
    today, then = (Path(root, "requirements.txt").read_text(encoding="utf-8").splitlines() for root in (ROOT, folder))
    names = {line.partition("==")[0] for line in today}
    if dropped := [line for line in then if "==" in line and line.partition("==")[0] not in names]:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        subprocess.run([*pip, *dropped], check=True)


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
