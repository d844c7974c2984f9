"""Reads settings from environment variables, and refuses a bad value with the setting's name."""

import os
import re
import secrets
import sqlite3
import tempfile
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

from hintsite.database_url import postgresql_database

OLDEST_SQLITE = (3, 35)  # It brought RETURNING.
TRUE, FALSE = ("true", "yes", "y", "on", "ok", "1"), ("false", "no", "n", "off", "0", "")


def set_process_defaults() -> None:
    """Set the environment variables that must be in place before Django and NumPy load."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hintsite.settings")
    # The vectors are tiny: a pool of BLAS threads in each worker would only compete with requests.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def load_env_file(path: Path) -> None:
    """Copy the file's settings into the environment, except those that are already set. A $ is a plain character."""
    try:
        content = path.read_text(encoding="utf-8-sig") if path.is_file() else ""
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise ImproperlyConfigured(f"cannot read {path}: {cause}.") from None
    entries = list(parse_stream(StringIO(content)))
    for entry in entries:
        if entry.error or (entry.key and entry.value is None):  # Not quoted: it may hold a secret.
            blank_lines = entry.original.string.removesuffix(entry.original.string.lstrip()).count("\n")
            raise ImproperlyConfigured(f"{path}, line {entry.original.line + blank_lines}, must look like NAME=value.")
    values = {entry.key: entry.value or "" for entry in entries if entry.key}
    os.environ.update({name: value for name, value in values.items() if name not in os.environ})


def text(name: str) -> str:
    """An environment variable, trimmed, or "" if it is not set."""
    return os.environ.get(name, "").strip()


def comma_list(name: str) -> list[str]:
    """An environment variable, split at commas."""
    return [entry for part in text(name).split(",") if (entry := part.strip())]


def word_list(name: str) -> list[str]:
    """An environment variable, split at commas and spaces."""
    return text(name).replace(",", " ").split()


def switch(name: str) -> bool:
    """An environment variable as a boolean. Unset is false."""
    if (value := text(name).lower()) not in TRUE + FALSE:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in TRUE


def folder(name: str) -> Path | None:
    """An environment variable as an absolute path, or None if it is not set."""
    if (value := text(name)).startswith("$"):  # It would become a new, empty folder with that name.
        raise ImproperlyConfigured(f"{name} is {value!r}, but variables are not expanded. Write the path out.")
    return Path(value).expanduser().resolve() if value else None


def origin(name: str) -> str:
    """An environment variable as a scheme and a host with no slash after it, or "" if it is not set."""
    if (value := text(name).rstrip("/")) and not re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?", value):
        raise ImproperlyConfigured(f"{name} must be like https://hints.example.com, with no path, not {value!r}.")
    return value


def whole_number(name: str, default: int, *, at_least: int = 0) -> int:
    """An environment variable as an integer of `at_least` or more."""
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < at_least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {at_least} or more, not {value!r}.")
    return int(value)


def time_zone(name: str) -> str:
    """Return the name of a time zone if there is such a zone."""
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError):
        raise ImproperlyConfigured(f"TIME_ZONE must be a name such as Europe/Lisbon, not {name!r}.") from None


def private_folder(path: Path) -> Path:
    """Create the folder, readable by its owner alone, unless it exists."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"HINTSITE_DATA_DIR: cannot create {path}: {error.strerror}.") from None
    return path


def generated_secret(folder: Path) -> str:
    """The secret key in the data folder, generated on first use."""
    path = private_folder(folder) / "secret_key"
    try:
        if not path.exists():
            _require_writable(folder)
            _write_secret(path)
        return path.read_text().strip()
    except OSError as error:
        advice = "Mend that, or set SECRET_KEY"
        raise ImproperlyConfigured(f"HINTSITE_DATA_DIR: cannot use {path}: {error.strerror}. {advice}.") from None


def _write_secret(path: Path) -> None:
    """Write a new secret unless the file exists. A hard link is atomic, so servers that start together agree."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)


def sqlite_database(path: Path | str) -> dict[str, Any]:
    """Django's settings for the SQLite database at this path."""
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a reader cannot wait for the write lock; it fails at once.
            "transaction_mode": "IMMEDIATE",
            # The timeout is for one try; see core/db/sqlite.py.
            # With FULL, a commit returns once it is on disk. On macOS that also takes fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            "PRAGMA secure_delete=ON;"
            "PRAGMA busy_timeout=20",
        },
    }


def database(url: str, *, folder: Path, threads: int) -> dict[str, Any]:
    """Django's database settings: PostgreSQL if there is a URL, or else SQLite in the data folder."""
    if url:
        return postgresql_database(url, threads=threads)
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Hintsite needs 3.35 or later. "
            "Use a newer Python, or set DATABASE_URL to a PostgreSQL database."
        )
    path = private_folder(folder) / "hintsite.sqlite3"
    _require_writable(folder, *folder.glob(f"{path.name}*"))
    return sqlite_database(path)


def _require_writable(*paths: Path) -> None:
    for path in paths:
        if not os.access(path, os.W_OK) and path.exists():
            raise ImproperlyConfigured(f"HINTSITE_DATA_DIR: cannot write to {path}. Allow it, or name another folder.")
