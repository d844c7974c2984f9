"""The settings that take more than one line to work out."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured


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
    if not path.exists():
        # Linking a finished file lets only one of two servers that start together choose the secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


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
    if not url:
        return sqlite_database(private_folder(folder) / "hintsite.sqlite3")
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://, or be empty for SQLite.")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    # One connection for each thread, the outage probe and the sweeper.
    # The pool gives up reconnecting at once, so the next caller starts a new try and never waits out its back-off.
    pool = {"min_size": 1, "max_size": threads + 2, "timeout": 1, "reconnect_timeout": 0.01}
    return config | {
        "ENGINE": "hintsite.core.db.postgresql",
        # A cursor that outlives its transaction would break behind PgBouncer.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": {"connect_timeout": 2, "keepalives_idle": 60, "pool": pool} | config.get("OPTIONS", {}),
    }
