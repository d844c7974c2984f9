"""Passing bodies between the server and Django in one piece. Each further piece is a trip to the server's thread."""

from collections.abc import Iterable
from contextlib import closing
from io import BytesIO
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http import HttpResponse

CHUNK_BYTES = 1024 * 1024
MAX_DRAINED_BYTES = 64 * 1024 * 1024


def with_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    """Read the request's body first.

    Django reads by Content-Length, so a chunked body would arrive empty. And a client that is still sending would
    see a reset connection, not our refusal.
    """

    def whole(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("wsgi.input_terminated") and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            environ["wsgi.input"], length = _read(environ["wsgi.input"])
            environ["CONTENT_LENGTH"] = str(length)
        response = application(environ, start_response)
        if not isinstance(response, HttpResponse):
            return response
        with closing(response):
            return [response.content]

    return whole


def _read(stream: InputStream) -> tuple[BytesIO, int]:
    body = chunk = stream.read(CHUNK_BYTES)
    length = len(chunk)
    while len(chunk) == CHUNK_BYTES and length <= MAX_DRAINED_BYTES:
        chunk = stream.read(CHUNK_BYTES)
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            body += chunk
        length += len(chunk)
    return BytesIO(body), length
