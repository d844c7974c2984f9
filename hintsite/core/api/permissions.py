"""An API key's scopes and rate limit."""

import threading
from time import monotonic
from typing import cast

from rest_framework.exceptions import PermissionDenied, Throttled
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from hintsite.core.api.authentication import LiveKey
from hintsite.core.models.keys import Scope


class HasScope(BasePermission):
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def has_permission(self, request: Request, view: APIView) -> bool:
        if self.scope not in cast(LiveKey, request.auth).scopes:
            raise PermissionDenied(f"This key lacks the scope '{self.scope}'.")
        return True


class KeyRateThrottle(BaseThrottle):
    """Limits a key's requests per second with a token bucket. DRF's own throttles are not thread-safe."""

    _lock = threading.Lock()
    _buckets: dict[str, tuple[float, float]] = {}  # By digest: the tokens that were left, and when.

    def allow_request(self, request: Request, view: APIView) -> bool:
        key = cast(LiveKey, request.auth)
        if key.rate is not None and not self._take_token(key.digest, key.rate):
            raise Throttled(detail=f"This key is over its rate of {key.rate:,} a second.")
        return True

    def _take_token(self, digest: str, rate: int) -> bool:
        with self._lock:
            now = monotonic()
            left, then = self._buckets.get(digest, (rate, now))
            tokens = min(rate, left + (now - then) * rate)
            if tokens >= 1:
                self._buckets[digest] = tokens - 1, now
            return tokens >= 1
