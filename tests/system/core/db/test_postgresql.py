"""Our backend leans on psycopg's internals. Raise the bound in requirements.in only while these pass."""

import inspect

import psycopg
import pytest

from hintsite.core.db import outage
from hintsite.core.db.postgresql.base import TimeoutConnection


def test_psycopg_still_waits_through_the_method_that_we_override():
    ours, theirs = inspect.signature(TimeoutConnection.wait), inspect.signature(psycopg.Connection.wait)
    assert list(ours.parameters) == list(theirs.parameters)


def test_a_statement_that_outlasts_its_timeout_loses_its_connection(postgres, monkeypatch):
    with TimeoutConnection.connect(postgres.url, autocommit=True) as connection:
        monkeypatch.setattr(outage, "current_timeout", lambda: 0.05)
        with pytest.raises(psycopg.OperationalError, match="did not answer in time"):
            connection.execute("SELECT pg_sleep(30)")
        assert connection.closed
