"""Authenticating API requests by their bearer key."""

from typing import NamedTuple

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from hintsite.core.api import key_uses
from hintsite.core.db import outage
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ApiKey


class LiveKey(NamedTuple):
    """An API key that has not been revoked, as cached in memory. This is also `request.auth`."""

    digest: str
    name: str
    prefix: str
    scopes: list[str]
    rate: int | None


live_keys = Snapshot(
    lambda: list(ApiKey.objects.filter(revoked_at=None).order_by("pk").values_list(*LiveKey._fields)),
    lambda rows: {key.digest: key for key in map(LiveKey._make, rows)},
    models=[ApiKey],
)


class BearerKeyAuthentication(BaseAuthentication):
    def authenticate(self, request: HttpRequest) -> tuple[None, LiveKey]:
        scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send the header 'Authorization: Bearer KEY'.")
        digest = ApiKey.digest_of(secret.strip())
        key = live_keys.get().get(digest) or self._find_in_database(digest)
        key_uses.remember(digest)
        return None, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"

    @staticmethod
    def _find_in_database(digest: str) -> LiveKey:
        """Look up a key that is not in the cache, since it may have been created a moment ago."""
        with outage.guard():
            row = ApiKey.objects.filter(digest=digest, revoked_at=None).values_list(*LiveKey._fields).first()
        if row is None:
            raise AuthenticationFailed("This key is unknown or revoked.")
        live_keys.refresh()  # So that the key keeps working if the database goes down.
        return LiveKey._make(row)
