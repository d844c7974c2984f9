"""Each gets one line that says what to change."""

import sqlite3

import pytest
from django.core.exceptions import ImproperlyConfigured

from hintsite import environment
from hintsite.database_url import postgresql_database


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("postgres://me:hunter/two@127.0.0.1/hints", "%2F"),
        ("postgres://me:12/hunter@127.0.0.1/hints", "%2F"),
        ("postgres://me:a@b/hunter@127.0.0.1/hints", "%2F"),
        ("postgres://me:12#hunter@127.0.0.1/hints", "%23"),
        ("postgres://me:12?hunter=2@127.0.0.1/hints", "%3F"),
        ("postgres://me:hunter@127.0.0.1:port/hints", "host:5432"),
        ("postgres://me:hunter@127.0.0.1:99999/hints", "host:5432"),
        ("postgres://me:hunter@127.0.0.1", "the database's name"),
        ("postgres://me:hunter@127.0.0.1/hints?schema=sales", "'schema' can only be public"),
        ("postgres://me:hunter@127.0.0.1/hints?ssl=perhaps", "'ssl' must be true or false"),
        ("postgres://me:hunter@127.0.0.1/hints?sslaccept=strict", "'sslaccept'"),
        ("postgres://me:hunter@127.0.0.1/hints?autocommit=false", "'autocommit'"),
        ("postgres://me:hunter@127.0.0.1/hints?pgbouncer=true?sslmode=require", "with &"),
        ("postgres://me:hunter@127.0.0.1/hints?connect_timeout=5s", "connect_timeout must be a number"),
        ("me:hunter@127.0.0.1/hints", "start with postgres://"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, advice):
    with pytest.raises(ImproperlyConfigured, match=advice) as refusal:
        postgresql_database(url, threads=4)
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://me:p%2Fw%40@db:6543/hints?pgbouncer=true&connection_limit=1", {"PASSWORD": "p/w@", "PORT": 6543}),
        ("postgresql://postgres.ref:p@w@db/postgres?sslmode=require&supa=base-pooler.x", {"PASSWORD": "p@w"}),
        ("postgres://me:pw@[::1]:5432/hints", {"HOST": "::1"}),
        ("postgres://me:pw@one:1,two:2/hints?target_session_attrs=read-write", {"HOST": "one,two"}),
        ("postgres:///hints?user=me@team", {"NAME": "hints"}),
    ],
)
def test_urls_as_hosts_give_them_are_read(url, expected):
    assert expected.items() <= postgresql_database(url, threads=4).items()


def test_an_old_sqlite_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"3\.35 or later"):
        environment.database("", folder=tmp_path, threads=4)


def test_a_secret_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret_key").mkdir()  # Root could read any file.
    with pytest.raises(ImproperlyConfigured, match=r"HINTSITE_DATA_DIR: cannot use .*secret_key"):
        environment.generated_secret(tmp_path)
