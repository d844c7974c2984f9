import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

CUT_OFF = 141  # As a shell reports a program that SIGPIPE ended.


@contextmanager
def quiet_if_cut_off() -> Iterator[None]:
    """Exit without a traceback if the reader of our output, such as `head`, closes the pipe."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
        sys.exit(CUT_OFF)
