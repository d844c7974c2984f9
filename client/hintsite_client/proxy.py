"""Makes the HTTP client, with or without a proxy."""

import ssl
from ipaddress import ip_address

import httpx2

from hintsite_client.errors import Unavailable

MAX_CONNECTIONS = 32

Proxy = str | bool  # A proxy's URL; True for the environment's, unless the service is on this machine; False for none.


def new_http_client(host: str, proxy: Proxy, ssl_context: ssl.SSLContext) -> httpx2.AsyncClient:
    try:
        return httpx2.AsyncClient(
            verify=ssl_context,
            timeout=None,
            limits=httpx2.Limits(max_connections=MAX_CONNECTIONS),
            proxy=proxy if proxy and isinstance(proxy, str) else None,
            trust_env=proxy is True and not _is_this_machine(host),
        )
    except ImportError:
        raise Unavailable('A SOCKS proxy is set. Install "httpx2[socks]", or pass proxy=False.') from None
    except (ValueError, httpx2.InvalidURL):  # Their words may quote the proxy's password.
        raise Unavailable("The proxy is not an http, https or socks5 URL. Correct it, or pass proxy=False.") from None


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
