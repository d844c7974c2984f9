from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import _WaitTimeout  # Internal, like Connection.wait, so requirements.in bounds psycopg.

from hintsite.core.db import outage

CANCEL_SECONDS = 0.15


class ImpatientConnection(psycopg.Connection[Any]):
    """Keeps time on our side: a frozen server, or PgBouncer with no server, would ignore statement_timeout."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None or (patience := outage.patience()) is None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, patience)
        except _WaitTimeout:
            return self._cancel(gen, interval)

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
        # After a restart every pooled connection is dead. The pool's own check would sleep a second for each.
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not connection.has_hung_up():
                return connection
            self.pool.putconn(connection)
