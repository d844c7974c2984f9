"""Django reads a body by its Content-Length, so a chunked one would arrive empty."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

CHUNK_BYTES = 1024 * 1024
MAX_DRAINED_BYTES = 64 * 1024 * 1024


def with_measured_body(application: WSGIApplication) -> WSGIApplication:
    """Read the body first: a client that is still sending would see a reset connection, not our refusal."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("wsgi.input_terminated") and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            environ["wsgi.input"], length = _read(environ["wsgi.input"])
            environ["CONTENT_LENGTH"] = str(length)
        return application(environ, start_response)

    return measured


def _read(stream: InputStream) -> tuple[BytesIO, int]:
    kept, length = [], 0
    while length <= MAX_DRAINED_BYTES and (chunk := stream.read(CHUNK_BYTES)):
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            kept.append(chunk)
        length += len(chunk)
    return BytesIO(b"".join(kept)), length
