"""Reading a request's whole body before Django sees it."""

from io import BytesIO
from tempfile import TemporaryFile
from threading import get_ident
from time import monotonic
from typing import IO
from wsgiref.types import InputStream, WSGIEnvironment

from hintsite.core.api.parsers import MAX_EXPORT_BYTES, MEBIBYTE

ARRIVED_AT = "hintsite.arrived_at"
CHUNK_BYTES = MEBIBYTE + 1  # More than any message, so that none reaches the disk.
MAX_DRAINED_BYTES = 64 * MEBIBYTE

_reading_since: dict[int, float] = {}


def take_body(environ: WSGIEnvironment) -> None:
    """Django would find a chunked body empty. And a client that is still sending would see a reset, not our refusal."""
    if not environ.get("wsgi.input_terminated") or environ["REQUEST_METHOD"] in ("GET", "HEAD"):
        return
    chunk = _read_chunk(environ["wsgi.input"])
    body, length = (BytesIO(chunk), len(chunk)) if len(chunk) < CHUNK_BYTES else _spool(chunk, environ["wsgi.input"])
    declared = int(environ.get("CONTENT_LENGTH") or length)
    # Half a form would be saved as if it were whole.
    environ["wsgi.input"] = body if length >= declared else BytesIO()
    environ["CONTENT_LENGTH"] = str(max(length, declared))


def threads_stalled_for(seconds: float) -> int:
    """How many have waited that long for a piece of a body."""
    return sum(monotonic() - since > seconds for since in _reading_since.copy().values())


def _spool(chunk: bytes, stream: InputStream) -> tuple[IO[bytes], int]:
    """Many large bodies may be arriving at once, so they wait in files that have no name."""
    file = TemporaryFile()  # noqa: SIM115 (it goes with the request)
    length = file.write(chunk)
    while len(chunk) == CHUNK_BYTES and length <= MAX_DRAINED_BYTES:
        chunk = _read_chunk(stream)
        if length <= MAX_EXPORT_BYTES:
            file.write(chunk)
        length += len(chunk)
    file.seek(0)
    return file, length


def _read_chunk(stream: InputStream) -> bytes:
    _reading_since[get_ident()] = monotonic()
    try:
        return stream.read(CHUNK_BYTES)
    finally:
        del _reading_since[get_ident()]
