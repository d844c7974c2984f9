from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, ClassVar, Self

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import (
    ReadOnlySqlTransaction,
    _WaitTimeout,  # Internal, like Connection.wait, so requirements.in bounds psycopg.
)
from psycopg_pool import PoolTimeout

from hintsite.core.db import outage

CANCEL_SECONDS = 0.15


class TimeoutConnection(psycopg.Connection[Any]):
    """Times out on the client's side. A frozen server, or PgBouncer with no server, ignores statement_timeout."""

    last_refusal: ClassVar[tuple[float, str]] = (-inf, "")  # When and why connecting failed. The pool hides it.

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().connect(*args, **kwargs)
        except psycopg.Error as error:
            TimeoutConnection.last_refusal = monotonic(), str(error)
            raise

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, outage.current_timeout() if timeout is None else timeout)
        except _WaitTimeout:
            if timeout is not None:
                raise
            # Cancel the statement, or it would go on waiting at the server and hold a connection there.
            with suppress(psycopg.OperationalError):
                self.cancel_safe(timeout=CANCEL_SECONDS)
                super().wait(gen, interval, CANCEL_SECONDS)
            self.pgconn.finish()  # The cancellation may still be on its way, and must not hit the next statement.
            raise psycopg.OperationalError("the database did not answer in time") from None
        except ReadOnlySqlTransaction as error:
            # A session stays read-only after its database is not, and after a failover it is with the wrong server.
            if pool := getattr(self, "_pool", None):
                pool.drain()
            raise psycopg.OperationalError("the database is read-only") from error

    def has_hung_up(self) -> bool:
        """Whether the server has closed the connection, with no round trip: read its last message, then the EOF."""
        with suppress(psycopg.OperationalError):
            self.pgconn.consume_input()
            self.pgconn.consume_input()
        return self.closed


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = TimeoutConnection

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Take a live connection from the pool, or fail with the cause once the current timeout has passed."""
        started = monotonic()
        timeout = outage.current_timeout() or float(conn_params["connect_timeout"]) or inf
        while True:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                refused_at, cause = TimeoutConnection.last_refusal
                if refused_at > started:  # A server that refuses is not worth as long a wait as a slow one.
                    timeout = min(timeout, outage.TIMEOUT_SECONDS)
                else:
                    cause = f"no connection within {timeout:g} s"
                if monotonic() - started >= timeout:
                    raise psycopg.OperationalError(cause) from None
                continue
            # After a restart every pooled connection is dead. The pool's own check would sleep a second for each.
            if not self.pool or not connection.has_hung_up():
                return connection
            self.pool.putconn(connection)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Do not reconnect just to turn autocommit back on, as `atomic` would after losing its connection."""
        if self.connection is not None or not autocommit:
            super().set_autocommit(autocommit, *args, **kwargs)
