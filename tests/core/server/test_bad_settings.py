"""Each gets one line that says what to change."""

import sqlite3
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured

from hintsite import environment
from hintsite.database_url import postgresql_database
from tests.servers import Server, free_port


@pytest.mark.parametrize(
    "setting", [{"TIME_ZONE": "Mars/Olympus"}, {"HINTSITE_THREADS": "many"}, {"DATABASE_URL": "mysql://db/hints"}]
)
def test_a_bad_setting_is_named(tmp_path, setting):
    result = Server(tmp_path, **setting).manage("serve")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith(f"Bad setting: {next(iter(setting))}")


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
        ("postgres://me:hunter@127.0.0.1/hints?schema=public", "'schema'"),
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


@pytest.mark.parametrize(
    ("command", "query", "cause"),
    [
        ("create_api_key a", "", "refused"),
        ("create_api_key a", "?sslmode=always", "sslmode"),
        ("migrate", "?pool=true&connect_timeout=0", "refused"),
        ("changepassword admin", "", "refused"),
    ],
)
def test_a_database_that_cannot_be_reached_is_one_line(tmp_path, command, query, cause):
    server = Server(tmp_path, f"postgres://me:hunter@127.0.0.1:{free_port()}/hints{query}")
    refused = server.manage(*command.split()).stderr
    assert (cause in refused, "DATABASE_URL" in refused, refused.count("\n")) == (True, True, 1), refused
    assert "hunter" not in refused


def test_an_old_sqlite_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"3\.35 or later"):
        environment.database("", folder=tmp_path, threads=4)


@pytest.mark.parametrize("secret", ["", "given"])
def test_a_data_folder_that_cannot_be_written_is_named(tmp_path, small_disk, secret):
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    result = Server(tmp_path, HINTSITE_DATA_DIR=str(small_disk), SECRET_KEY=secret).manage("serve")
    assert result.stderr.startswith("Bad setting: HINTSITE_DATA_DIR: cannot write to")
    assert result.stderr.count("\n") == 1


def test_a_secret_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret_key").mkdir()  # Root could read any file.
    with pytest.raises(ImproperlyConfigured, match=r"HINTSITE_DATA_DIR: cannot use .*secret_key"):
        environment.generated_secret(tmp_path)


@pytest.mark.parametrize("damage", [lambda data: data[:100_000], lambda data: data[::-1]], ids=["cut", "garbled"])
def test_a_damaged_sqlite_file_is_one_line(tmp_path, damage):
    server, file = Server(tmp_path), tmp_path / "data/hintsite.sqlite3"
    server.manage("migrate").check_returncode()
    file.write_bytes(damage(file.read_bytes()))
    for command in ("migrate", "export_hints"):
        refused = server.manage(command).stderr
        assert ("restore a backup" in refused, refused.count("\n")) == (True, 1), refused
