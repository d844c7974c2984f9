"""Reading a request's whole body before Django sees it."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from tempfile import SpooledTemporaryFile
from threading import get_ident
from time import monotonic
from wsgiref.types import WSGIEnvironment

from hintsite.core.api.parsers import MAX_EXPORT_BYTES, MEBIBYTE

ARRIVED_AT = "hintsite.arrived_at"
CHUNK_BYTES = MEBIBYTE + 1  # More than any message, so that none reaches the disk.
MAX_DRAINED_BYTES = 64 * MEBIBYTE  # A client that is cut off while sending sees a reset instead of our 413.

reading_since: dict[int, float] = {}  # For each thread that is waiting for a chunk, when it began to.


@contextmanager
def buffer_body(environ: WSGIEnvironment) -> Iterator[None]:
    """Replace `wsgi.input` with a complete copy, and set its length, without which Django ignores a chunked body."""
    with SpooledTemporaryFile(CHUNK_BYTES) as body:
        if environ.get("wsgi.input_terminated") and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            length, has_more = 0, True
            while has_more and length <= MAX_DRAINED_BYTES:
                reading_since[get_ident()] = monotonic()
                try:
                    chunk = environ["wsgi.input"].read(CHUNK_BYTES)
                finally:
                    del reading_since[get_ident()]
                if length <= MAX_EXPORT_BYTES:
                    body.write(chunk)
                length, has_more = length + len(chunk), len(chunk) == CHUNK_BYTES
            body.seek(0)
            declared = int(environ.get("CONTENT_LENGTH") or length)
            environ["wsgi.input"] = body if length >= declared else BytesIO()  # Or half a form would be saved.
            environ["CONTENT_LENGTH"] = str(max(length, declared))
        yield
