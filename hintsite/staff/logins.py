"""The address that failed logins are counted against."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """The client's IP address: behind the proxy, the last entry of X-Forwarded-For.

    The proxy wrote that one, and the client any before it.
    """
    if settings.HINTSITE_BEHIND_TLS_PROXY:
        last = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
        for candidate in (last, last.rpartition(":")[0]):  # Some load balancers add the client's port.
            with suppress(ValueError):
                return str(ip_address(candidate.strip("[]").partition("%")[0]))
    return request.META.get("REMOTE_ADDR")
