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


class ImpatientConnection(psycopg.Connection[Any]):
    """Keeps time on our side: a frozen server, or PgBouncer with no server, would ignore statement_timeout."""

    last_refusal: ClassVar[tuple[float, str]] = (-inf, "")  # The pool would keep the cause to itself.

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().connect(*args, **kwargs)
        except psycopg.Error as error:
            ImpatientConnection.last_refusal = monotonic(), str(error)
            raise

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, outage.patience() if timeout is None else timeout)
        except _WaitTimeout:
            if timeout is not None:
                raise
            return self._cancel(gen, interval)
        except ReadOnlySqlTransaction as error:
            # A session stays read-only after its database is not, and after a failover it is with the wrong server.
            if pool := getattr(self, "_pool", None):
                pool.drain()
            raise psycopg.OperationalError("the database is read-only") from error

    def _cancel(self, gen: Any, interval: float) -> Any:
        """Left alone, the statement would go on waiting at the server, and hold a connection there."""
        with suppress(psycopg.OperationalError):
            self.cancel_safe(timeout=CANCEL_SECONDS)
            super().wait(gen, interval, CANCEL_SECONDS)
        # The cancellation may still be on its way, and must not hit the next statement.
        self.pgconn.finish()
        raise psycopg.OperationalError("the database did not answer in time")

    def has_hung_up(self) -> bool:
        """Costs no round trip. The first read takes the server's farewell, and the second meets the end."""
        with suppress(psycopg.OperationalError):
            self.pgconn.consume_input()
            self.pgconn.consume_input()
        return self.closed


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = ImpatientConnection

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        started = monotonic()
        while True:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                self._give_up_if_due(started, outage.patience() or float(conn_params["connect_timeout"]) or inf)
                continue
            # After a restart every pooled connection is dead. The pool's own check would sleep a second for each.
            if not self.pool or not connection.has_hung_up():
                return connection
            self.pool.putconn(connection)

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """A transaction that lost its connection would wait for another, only to set what a new one has anyway."""
        if self.connection is not None or not autocommit:
            super().set_autocommit(autocommit, *args, **kwargs)

    @staticmethod
    def _give_up_if_due(started: float, patience: float) -> None:
        """A database that is slow to connect gets all of our patience, and one that refuses only a request's."""
        refused_at, cause = ImpatientConnection.last_refusal
        if refused_at > started:
            patience = min(patience, outage.PATIENCE_SECONDS)
        else:
            cause = f"no connection within {patience:g} s"
        if monotonic() - started >= patience:
            raise psycopg.OperationalError(cause) from None
