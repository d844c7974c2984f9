"""Each gets one line that says what to change."""

import subprocess

import pytest

from tests.support.servers import Server, free_port


@pytest.mark.parametrize(
    "setting", [{"TIME_ZONE": "Mars/Olympus"}, {"HINTSITE_THREADS": "many"}, {"DATABASE_URL": "mysql://db/hints"}]
)
def test_a_bad_setting_is_named(tmp_path, setting):
    result = Server(tmp_path, **setting).manage("serve")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith(f"Bad setting: {next(iter(setting))}")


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


@pytest.mark.parametrize("secret", ["", "given"])
def test_a_data_folder_that_cannot_be_written_is_named(tmp_path, small_disk, secret):
    subprocess.run(["mount", "-o", "remount,ro", small_disk], check=True)
    result = Server(tmp_path, HINTSITE_DATA_DIR=str(small_disk), SECRET_KEY=secret).manage("serve")
    assert result.stderr.startswith("Bad setting: HINTSITE_DATA_DIR: cannot write to")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("damage", [lambda data: data[:100_000], lambda data: data[::-1]], ids=["cut", "garbled"])
def test_a_damaged_sqlite_file_is_one_line(tmp_path, damage):
    server, file = Server(tmp_path), tmp_path / "data/hintsite.sqlite3"
    server.manage("migrate").check_returncode()
    file.write_bytes(damage(file.read_bytes()))
    for command in ("migrate", "export_hints"):
        refused = server.manage(command).stderr
        assert ("restore a backup" in refused, refused.count("\n")) == (True, 1), refused
