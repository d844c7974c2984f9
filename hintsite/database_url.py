"""Turns DATABASE_URL into Django's database settings. The URL holds a password, so no error here quotes it."""

import re
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from psycopg import pq

# Hosts add these for other drivers, such as Prisma. We always work behind a pooler, and have a pool.
_FOR_OTHER_DRIVERS = ("pgbouncer", "supa", "connection_limit", "pool", "pool_timeout", "statement_cache_size")
_FOR_DJANGO = ("isolation_level", "prepare_threshold", "server_side_binding")
_NUMBERS = ("connect_timeout", "isolation_level", "prepare_threshold")
_SSL_MODES = {"true": "require", "1": "require", "require": "require", "false": "disable", "0": "disable"}
_MAX_NAME_LENGTH = 63
_MALFORMED = (
    "DATABASE_URL must look like postgres://user:password@host:5432/name. "
    "In the password, write @ as %40, / as %2F, ? as %3F, # as %23, and [ and ] as %5B and %5D."
)


def postgresql_database(url: str, *, threads: int) -> dict[str, Any]:
    """Django's settings for the PostgreSQL database at this URL, with a pool for this many threads."""
    config = _parse(url)
    options = {name: value for name, value in config.get("OPTIONS", {}).items() if name not in _FOR_OTHER_DRIVERS}
    options = _in_libpq_terms(options)
    known = {*_FOR_DJANGO, *(option.keyword.decode() for option in pq.Conninfo.get_defaults())}
    # The parser moves these two out of the options. Either would change when writes are committed.
    changes_commits = {name.lower() for name in config.keys() & {"AUTOCOMMIT", "ATOMIC_REQUESTS"}}
    if unknown := sorted((options.keys() - known) | changes_commits):
        raise ImproperlyConfigured(
            f"DATABASE_URL has the option {unknown[0]!r}, which PostgreSQL lacks. "
            "Remove it, or use libpq's name for it, such as sslmode or sslrootcert."
        )
    for name in _NUMBERS:
        if not re.fullmatch(r"\d+(\.\d+)?", str(options.get(name, 0))):
            raise ImproperlyConfigured(f"DATABASE_URL's option {name} must be a number, 0 or more.")
    if len(config["NAME"]) > _MAX_NAME_LENGTH or not (config["NAME"] or "service" in options):
        raise ImproperlyConfigured("DATABASE_URL must end in the database's name, such as /hintsite.")
    # One connection for each request at work, and three for the background threads.
    # The pool gives up reconnecting at once, so the next caller starts a new try and never waits out its back-off.
    pool = {"min_size": 1, "max_size": threads + 3, "timeout": 0.25, "reconnect_timeout": 0.01}
    return config | {
        "ENGINE": "hintsite.core.db.postgresql",
        "CONN_MAX_AGE": 0,  # The pool keeps them.
        # A cursor that outlives its transaction would break behind PgBouncer.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        "OPTIONS": {"connect_timeout": 5, "keepalives_idle": 60, "pool": pool} | options,
    }


def _in_libpq_terms(given: dict[str, Any]) -> dict[str, Any]:
    """Translate `schema`, `ssl` and `assume_role`, which URLs written for other drivers have."""
    options = dict(given)
    if options.pop("schema", "public") != "public":
        raise ImproperlyConfigured(
            "DATABASE_URL's option 'schema' can only be public. "
            "For another, remove it and run ALTER ROLE your_role SET search_path = your_schema."
        )
    if "ssl" in options:
        if not (mode := _SSL_MODES.get(str(options.pop("ssl")).lower())):
            raise ImproperlyConfigured("DATABASE_URL's option 'ssl' must be true or false. Or use sslmode.")
        options.setdefault("sslmode", mode)
    if "assume_role" in options:
        # Django's own SET ROLE waits for a second connection from the pool that is still opening its first.
        role = re.sub(r"[\\\s]", r"\\\g<0>", str(options.pop("assume_role")))
        options["options"] = f"{options.get('options', '')} -c role={role}".strip()
    return options


def _parse(url: str) -> dict[str, Any]:
    """Parse the URL, and refuse one that is malformed, as by an unescaped password."""
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://, or be empty for SQLite.")
    try:
        parts = urlsplit(url.replace("[", "").replace("]", ""))
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured(_MALFORMED) from None
    # Where a password was cut in two, its rest would be taken for a name, and shown.
    names = [parts.path, parts.fragment, *(option.partition("=")[0] for option in parts.query.split("&"))]
    if any("@" in name for name in names) or ("@" in parts.query and not parts.path):
        raise ImproperlyConfigured(_MALFORMED)
    if re.search(r"\?\w+=", parts.query):  # It would pass for part of a value, and sslmode be lost unnoticed.
        raise ImproperlyConfigured("DATABASE_URL has a second ?. Join its options with &.")
    return config
