"""Static files, compressed and cacheable, with no `collectstatic` and no folder to write to.

Each is held in memory once it is asked for, so every client that is slow to take it shares one copy.
"""

import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response

PREFIX = "/static/"
FOR_GOOD, FOR_AN_HOUR = "public, max-age=31536000, immutable", "public, max-age=3600"


class VersionedStorage(StaticFilesStorage):
    """A file's URL changes with its content, so a browser may keep it for good."""

    def url(self, name: str | None) -> str:
        return super().url(name) + (f"?v={_version(name)}" if name in _paths() else "")


def static_files_middleware(serve: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., HttpResponseBase | None]:
    def middleware(request: HttpRequest) -> HttpResponseBase | None:
        path = request.path_info
        if path.startswith(PREFIX) and (name := path[len(PREFIX) :]) in _paths() and request.method in ("GET", "HEAD"):
            return _response(request, name)
        return serve(request)

    return middleware


def _response(request: HttpRequest, name: str) -> HttpResponseBase | None:
    takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    content = _compressed(name) if takes_gzip else _content(name)
    headers = {
        "Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream",
        "Content-Length": str(len(content)),
        "Cache-Control": FOR_GOOD if request.GET.get("v") == _version(name) else FOR_AN_HOUR,
        "ETag": f'W/"{_version(name)}"',
        "Vary": "Accept-Encoding",
    } | ({"Content-Encoding": "gzip"} if takes_gzip else {})
    return get_conditional_response(request, etag=headers["ETag"], response=HttpResponse(content, headers=headers))


@cache
def _paths() -> dict[str, Path]:
    found = [
        (Path(getattr(storage, "prefix", None) or "", name).as_posix(), Path(storage.path(name)))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    ]
    return dict(reversed(found))  # The first finder wins.


@cache
def _content(name: str) -> bytes:
    return _paths()[name].read_bytes()


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name), compresslevel=6, mtime=0)


@cache
def _version(name: str) -> str:
    return hashlib.sha256(_content(name)).hexdigest()[:12]
