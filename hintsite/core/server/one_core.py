"""Keeping a saturated worker's requests on one core.

Its threads can only take turns at the interpreter, and a turn that passes to another core costs about as much as a
quiet message. The core is the one that Linux had chosen, and is given up as soon as the worker cannot fill it.
"""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic, process_time
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

REVIEW_SECONDS = 0.1
SATURATED = 0.7  # Of a core. Two workers that meet on one get less, so both let go.


class OnOneCore:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._any_core = self._cores = os.sched_getaffinity(0)
        self._reviewed_at, self._used = monotonic(), process_time()
        self._thread = threading.local()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with suppress(OSError):  # A sandbox may refuse, and then a request is only slower.
            self._review()
            if getattr(self._thread, "cores", None) is not self._cores:
                self._thread.cores = self._cores
                os.sched_setaffinity(0, self._cores)
        return self._application(environ, start_response)

    def _review(self) -> None:
        if (elapsed := monotonic() - self._reviewed_at) < REVIEW_SECONDS:
            return
        share = (process_time() - self._used) / elapsed
        self._reviewed_at, self._used = monotonic(), process_time()
        if share < SATURATED:
            self._cores = self._any_core
        elif self._cores is self._any_core:
            self._cores = {_current_core()}


def _current_core() -> int:
    return int(Path("/proc/thread-self/stat").read_text().rpartition(")")[2].split()[36])
