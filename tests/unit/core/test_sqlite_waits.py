"""Waiting for SQLite's write lock, on a clock that only the pauses move."""

import sqlite3
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from hintsite.core.db import outage, sqlite


def always_busy(*_):
    cause = sqlite3.OperationalError()
    cause.sqlite_errorcode = sqlite3.SQLITE_BUSY
    raise OperationalError from cause


def test_the_longer_a_writer_has_waited_the_sooner_it_tries_again_until_its_time_is_up(monkeypatch):
    pauses, each_try = [], 0.02
    monkeypatch.setattr(sqlite, "sleep", pauses.append)
    monkeypatch.setattr(sqlite, "monotonic", lambda: sum(pauses) + each_try * len(pauses))
    context = {"connection": SimpleNamespace(connection=SimpleNamespace(in_transaction=False))}
    with outage.statement_timeout(outage.TIMEOUT_SECONDS), pytest.raises(OperationalError):
        sqlite._retry_while_busy(always_busy, "BEGIN IMMEDIATE", None, False, context)
    assert pauses == sorted(pauses, reverse=True)
    assert pauses[0] > pauses[-1] == 0
    assert sqlite.monotonic() == pytest.approx(1.5, abs=0.05)
