"""Settings as people type them."""

import os
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from hintsite import environment


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))


def settings_with(**variables):
    os.environ.update(variables)
    return runpy.run_path(environment.__file__.replace("environment.py", "settings.py"))


@pytest.mark.parametrize("secret", ["$kq7-x", "$HOME", "${HOME}", r"a\$b#c=d"])
def test_a_secret_is_used_as_written(tmp_path, secret):
    assert settings_with(SECRET_KEY=secret)["SECRET_KEY"] == secret
    assert settings_with(SECRET_KEY_FALLBACKS=secret)["SECRET_KEY_FALLBACKS"] == [secret]
    del os.environ["SECRET_KEY"]
    (tmp_path / ".env").write_text(f"SECRET_KEY={secret}")
    environment.load_env_file(tmp_path / ".env")
    assert settings_with()["SECRET_KEY"] == secret


@pytest.mark.parametrize(
    ("name", "typed", "entries"),
    [
        ("SECRET_KEY_FALLBACKS", "a, b ,", ["a", "b"]),
        ("SECRET_KEY_FALLBACKS", " ", []),
        ("ALLOWED_HOSTS", "a.test, b.test c.test", ["a.test", "b.test", "c.test", "localhost", "127.0.0.1", "[::1]"]),
        ("CSRF_TRUSTED_ORIGINS", "https://a.test/, https://b.test", ["https://a.test", "https://b.test"]),
    ],
)
def test_the_entries_of_a_list_are_trimmed(name, typed, entries):
    assert settings_with(**{name: typed})[name] == entries


@pytest.mark.parametrize(
    "setting", [{"HINTSITE_BEHIND_TLS_PROXY": "ture"}, {"HINTSITE_DATA_DIR": "$HOME/hintsite"}], ids=str
)
def test_a_value_that_would_be_misread_is_refused_by_name(setting):
    with pytest.raises(ImproperlyConfigured, match=next(iter(setting))):
        settings_with(**setting)


@pytest.mark.parametrize(
    "content",
    ["A=1", "\ufeffA=1\r\n", "A = 1 ", 'A="1"', "A='1'", "export A=1", "A=1  # one", "# Mine\n\nA=0\nA=1"],
    ids=ascii,
)
def test_an_env_file_is_read_however_it_was_typed_and_overrides_nothing(tmp_path, content):
    (tmp_path / ".env").write_bytes(f"{content}\nB=file".encode())
    os.environ = {"B": "given"}  # noqa: B003 (a copy)
    environment.load_env_file(tmp_path / ".env")
    assert os.environ == {"A": "1", "B": "given"}


@pytest.mark.parametrize("line", ["SECRET_KEY: hunter", 'SECRET_KEY="hunter', "SECRET_KEY:hunter"])
def test_a_bad_line_is_named_and_not_quoted(tmp_path, line):
    (tmp_path / ".env").write_text(f"A=1\n\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match="line 3") as refusal:
        environment.load_env_file(tmp_path / ".env")
    assert "hunter" not in str(refusal.value)
