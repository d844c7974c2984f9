"""Running the production server."""

import logging
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import get_start_method, parent_process, set_start_method
from typing import cast
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from hintsite.core.server.application import Application, warm_up
from hintsite.core.server.bodies import reading_since

logger = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 20
STALLED_SECONDS = 10
# For each worker. An idle client or a stalled download takes a connection, and a stalled upload a thread as well.
CONNECTIONS, THREADS = 10_000, 256


def add_address_arguments(parser: CommandParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")


def name_in_urls(host: str) -> str:
    """How to write the listening address in a URL that a local browser can open."""
    return {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)


def free_address(host: str, port: int) -> str:
    """Check that the port is free, and return the host's IP address. Granian would silently share a taken port."""
    if not 1 <= port <= 65535:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
    return str(address[0])


def run_server(address: str, port: int, workers: int) -> None:
    warm_up()
    _allow_many_connections()
    if get_start_method() == "forkserver":
        # Forked workers share the models' memory. From Python 3.14, forking is no longer the default.
        set_start_method("fork", force=True)
    Granian(
        settings.WSGI_APPLICATION,
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backpressure=CONNECTIONS,
        blocking_threads=THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=SHUTDOWN_SECONDS,
        log_level=LogLevels.error,  # It would warn of so many threads, of which few run at once.
    ).serve(target_loader=_start_worker, wrap_loader=False)


def _allow_many_connections() -> None:
    """Raise this process's limit on open files, which is usually 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < (wanted := CONNECTIONS + 4 * THREADS):
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard))


def _start_worker() -> WSGIApplication:
    threading.Thread(target=_stop_with_parent, name="parent-watch", daemon=True).start()
    threading.Thread(target=_exit_when_stalled, name="stall-watch", daemon=True).start()
    application = cast(Application, get_internal_wsgi_application())
    application.start()
    return application


def _stop_with_parent() -> None:
    """Stop this worker when its parent process ends, even by SIGKILL."""
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _exit_when_stalled() -> None:
    """Exit, to be replaced, once every thread is stuck reading a body. Granian has no timeout for that."""
    while sum(time.monotonic() - since > STALLED_SECONDS for since in reading_since.copy().values()) < THREADS:
        time.sleep(1)
    logger.error("Every thread is waiting for a client that stopped sending. The worker starts again.")
    os._exit(1)
