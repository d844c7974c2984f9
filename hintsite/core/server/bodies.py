"""Reading a request's whole body before Django sees it."""

from collections.abc import Iterable
from io import BytesIO
from threading import get_ident
from time import monotonic
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.utils import timezone

from hintsite.core.api.parsers import MAX_EXPORT_BYTES

ARRIVED_AT = "hintsite.arrived_at"
CHUNK_BYTES = 1024 * 1024
MAX_DRAINED_BYTES = 64 * 1024 * 1024

_reading_since: dict[int, float] = {}


def with_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    def whole(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Before the body is read, which lets other threads run: a question made meanwhile came after this message.
        environ[ARRIVED_AT] = timezone.now()
        if environ.get("wsgi.input_terminated") and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            _take_body(environ)
        return application(environ, start_response)

    return whole


def threads_stalled_for(seconds: float) -> int:
    """How many have waited that long for a piece of a body."""
    return sum(monotonic() - since > seconds for since in _reading_since.copy().values())


def _take_body(environ: WSGIEnvironment) -> None:
    """Django would find a chunked body empty. And a client that is still sending would see a reset, not our refusal."""
    body = chunk = _read_chunk(environ["wsgi.input"])
    length = len(chunk)
    while len(chunk) == CHUNK_BYTES and length <= MAX_DRAINED_BYTES:
        chunk = _read_chunk(environ["wsgi.input"])
        if length <= MAX_EXPORT_BYTES:
            body += chunk
        length += len(chunk)
    declared = int(environ.get("CONTENT_LENGTH") or length)
    # Half a form would be saved as if it were whole.
    environ["wsgi.input"] = BytesIO(body if length >= declared else b"")
    environ["CONTENT_LENGTH"] = str(max(length, declared))


def _read_chunk(stream: InputStream) -> bytes:
    _reading_since[get_ident()] = monotonic()
    try:
        return stream.read(CHUNK_BYTES)
    finally:
        del _reading_since[get_ident()]
