from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from hintsite.core.db import outage
from hintsite.core.db.snapshot import Snapshot
from hintsite.core.models import ApiKey

live_keys = Snapshot(
    lambda: frozenset(ApiKey.objects.filter(revoked_at=None).values_list("digest", flat=True)),
    lambda digests: digests,
    models=[ApiKey],
)


class BearerKeyAuthentication(BaseAuthentication):
    def authenticate(self, request: HttpRequest) -> tuple[None, str]:
        scheme, _, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed("Send the header 'Authorization: Bearer KEY'.")
        digest = ApiKey.digest_of(key.strip())
        if digest not in live_keys.get():
            if not self._was_just_created(digest):
                raise AuthenticationFailed("This key is unknown or revoked.")
            live_keys.refresh()  # A key that has worked once must work in an outage.
        return None, digest

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"

    @staticmethod
    def _was_just_created(digest: str) -> bool:
        with outage.guard():
            return ApiKey.objects.filter(digest=digest, revoked_at=None).exists()
