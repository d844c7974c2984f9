"""What a server loads before its first request."""

from contextlib import suppress

from django.db import Error, connection
from django.urls import get_resolver

from hintsite.core.db.snapshot import Snapshot
from hintsite.language import encoder, languages


def warm_up() -> None:
    """Done before forking, it lets workers share the memory. A second call finds the work done."""
    encoder.prepare()
    languages.identifier()
    get_resolver().reverse_dict  # noqa: B018 (imports every view)
    with suppress(Error):  # A worker must start while the database is away, too.
        Snapshot.load_all()
    # A forked worker must not share its parent's connections.
    connection.close()
    if hasattr(connection, "close_pool"):
        connection.close_pool()
