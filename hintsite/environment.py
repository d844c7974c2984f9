"""The settings that take more than one line to work out."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured

from hintsite.database_url import postgresql_database

OLDEST_SQLITE = (3, 35)  # It brought RETURNING.


def set_process_defaults() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hintsite.settings")
    # The vectors are tiny: a pool of BLAS threads in each worker would only compete with requests.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def whole_number(env: environ.Env, name: str, default: int, *, at_least: int = 0) -> int:
    value = env.str(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < at_least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {at_least} or more, not {value!r}.")
    return int(value)


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError):
        raise ImproperlyConfigured(f"TIME_ZONE must be a name such as Europe/Lisbon, not {name!r}.") from None


def private_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"HINTSITE_DATA_DIR: cannot create {path}: {error.strerror}.") from None
    return path


def generated_secret(folder: Path) -> str:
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
    """Linking a finished file lets only one of two servers that start together choose the secret."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)


def sqlite_database(path: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a reader cannot wait for the write lock; it fails at once.
            "transaction_mode": "IMMEDIATE",
            # The timeout is for one try; see core/db/sqlite.py.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON;"
            "PRAGMA busy_timeout=20",
        },
    }


def database(url: str, *, folder: Path, threads: int) -> dict[str, Any]:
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
