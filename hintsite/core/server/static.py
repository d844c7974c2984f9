"""Static files, compressed and cacheable, with no `collectstatic`. WhiteNoise does both only after that command."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import etag, require_safe


@cache
def _paths() -> dict[str, str]:
    """Every static file's path by its name. Where two finders have a name, the first wins."""
    return {
        Path(getattr(storage, "prefix", None) or "", name).as_posix(): storage.path(name)
        for finder in reversed(list(finders.get_finders()))
        for name, storage in reversed(list(finder.list([])))
    }


@cache  # All the clients that are slow to download a file share this one copy.
def _content(name: str, *, compressed: bool) -> bytes:
    if name not in _paths():
        raise Http404
    content = Path(_paths()[name]).read_bytes()
    return gzip.compress(content, compresslevel=6, mtime=0) if compressed else content


@cache
def _version(name: str) -> str:
    return hashlib.sha256(_content(name, compressed=False)).hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    """Adds a hash of the file's content to its URL, so that a browser may cache it for good."""

    def url(self, name: str | None) -> str:
        return super().url(name) + (f"?v={_version(name)}" if name in _paths() else "")


@require_safe
@etag(lambda request, name: f'W/"{_version(name)}"')
def static_file(request: HttpRequest, name: str) -> HttpResponse:
    takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    is_current = request.GET.get("v") == _version(name)
    headers = {
        "Content-Type": mimetypes.guess_type(name)[0] or "application/octet-stream",
        "Cache-Control": "public, max-age=31536000, immutable" if is_current else "public, max-age=3600",
        "Vary": "Accept-Encoding",
    } | ({"Content-Encoding": "gzip"} if takes_gzip else {})
    return HttpResponse(_content(name, compressed=takes_gzip), headers=headers)
