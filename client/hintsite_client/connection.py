"""One call over HTTP: a deadline for the whole of it, retries, and typed errors."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any

import httpx2

from hintsite_client.arguments import encode
from hintsite_client.errors import BY_STATUS, BadResponse, Conflict, HintsiteError, Invalid, RateLimited, Unavailable
from hintsite_client.parsing import pick
from hintsite_client.proxy import Proxy, new_http_client
from hintsite_client.results import Preference

USER_AGENT = "hintsite-client (Python)"  # Firewalls often block a request that has none.
RETRY_PAUSES = (0.0, 0.05)  # The first is for a kept connection that the other side has closed.
THREAD_REPORTS = "turns/reports"  # The one route to which the key's rate does not apply.
MAX_RETRY_AFTER = 60.0  # So that one odd answer cannot silence the client for a day.


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """Raise Unavailable if the block takes longer than this.

    httpx's own timeouts start anew with every byte, so a slow answer could outlast them.
    """
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Unavailable(f"No answer came within {seconds:g} seconds.") from None


class Connection:
    """Sends requests to one service with one key."""

    def __init__(self, url: str, key: str, timeout: float, ssl_context: ssl.SSLContext | None, proxy: Proxy) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError("The URL must start with http:// or https://.")
        key = key.strip()
        if not (key and key.isascii() and key.isprintable()):
            raise ValueError("The API key is empty, or has a character that no key has.")
        self._url = url.rstrip("/").removesuffix("/api/v1")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json", "User-Agent": USER_AGENT}
        self._timeout = timeout
        self._ssl_context = ssl_context or httpx2.create_ssl_context()
        self._proxy = proxy
        self._http: httpx2.AsyncClient | None = None
        self._loop: asyncio.AbstractEventLoop | None = None  # The one that `_http` was made in.
        self._calls_under_way, self._close_when_idle = 0, False
        # After a 429, nothing is sent before this time. THREAD_REPORTS has a time of its own, under True.
        self._resume_at = {False: 0.0, True: 0.0}

    async def call(
        self,
        method: str,
        route: str,
        body: Mapping[str, object] | bytes | None = None,
        *,
        query: Mapping[str, object] | None = None,
        repeatable: bool = True,
        waits: bool = True,
    ) -> object:
        """Call an API route, and return its JSON or raise a `HintsiteError`.

        A call that is not `repeatable` would answer differently a second time, so it is tried once.

        One that `waits` sits out a Retry-After that ends within its timeout.
        """
        request = self._build_request(method, f"/api/v1/{route}", body, query or {})
        return _json(await self._keep_trying(request, RETRY_PAUSES if repeatable else (), waits))

    async def read_text(self, route: str) -> str:
        """Get an API route that answers in plain text."""
        request = self._build_request("GET", f"/api/v1/{route}", None, {})
        return (await self._keep_trying(request, RETRY_PAUSES, waits=True)).text

    def raise_if_rate_limited(self) -> None:
        if (held_for := self._resume_at[False] - monotonic()) > 0:
            raise _still_limited(held_for)

    async def probe(self, path: str) -> None:
        """Get a health probe once, and raise unless it succeeds."""
        async with deadline(self._timeout):
            await self._send(self._build_request("GET", path, None, {}))

    async def close(self) -> None:
        """Close the connections: now, or else when the last call that is under way has finished."""
        self._close_when_idle = self._calls_under_way > 0
        if not self._close_when_idle:
            http, self._http = self._http, None
            if http and self._loop is asyncio.get_running_loop():
                await http.aclose()

    def _build_request(
        self, method: str, path: str, body: Mapping[str, object] | bytes | None, query: Mapping[str, object]
    ) -> httpx2.Request:
        content = encode(body) if isinstance(body, Mapping) else body
        params = {name: str(value) for name, value in query.items() if value is not None}
        try:
            return httpx2.Request(method, self._url + path, headers=self._headers, content=content, params=params)
        except (httpx2.InvalidURL, UnicodeError) as error:
            raise Invalid("An argument cannot be written in a URL.") from error

    async def _keep_trying(self, request: httpx2.Request, pauses: tuple[float, ...], waits: bool) -> httpx2.Response:
        """Send the request, again after each pause while the service is unavailable, and honour Retry-After."""
        failure: Unavailable | None = None
        ends_at, is_report = monotonic() + self._timeout, request.url.path.endswith(THREAD_REPORTS)
        async with deadline(self._timeout):
            for pause in (0.0, *pauses):
                held_for = self._resume_at[is_report] - monotonic()
                if held_for > 0 and not (waits and self._resume_at[is_report] < ends_at):
                    break
                await asyncio.sleep(max(pause, held_for))
                try:
                    return await self._send(request)
                except RateLimited as refusal:
                    self._resume_at[is_report] = monotonic() + refusal.retry_after
                    if failure is None or isinstance(failure, RateLimited):  # Else an earlier try may have been taken.
                        failure = refusal
                except Unavailable as error:
                    failure = error
        raise failure or _still_limited(held_for)

    async def _send(self, request: httpx2.Request) -> httpx2.Response:
        """Send the request once, and turn any failure into a `HintsiteError`."""
        self._calls_under_way += 1
        try:
            response = await self._http_client(request.url.host).send(request)
        except httpx2.TransportError as error:
            raise Unavailable(f"The service cannot be reached ({type(error).__name__}).") from error
        except httpx2.HTTPError as error:
            raise BadResponse(f"The answer cannot be read ({type(error).__name__}).") from error
        finally:
            self._calls_under_way -= 1
            if self._close_when_idle:
                await self.close()
        if not response.is_success:
            raise _refusal(response)
        return response

    def _http_client(self, host: str) -> httpx2.AsyncClient:
        """The client for the running event loop, since connections cannot move to another."""
        loop = asyncio.get_running_loop()
        if self._http is None or self._loop is not loop:
            self._http, self._loop = new_http_client(host, self._proxy, self._ssl_context), loop
        return self._http


def _json(response: httpx2.Response) -> object:
    try:
        return response.json()
    except (ValueError, RecursionError):
        raise BadResponse("The answer is not JSON.", status=response.status_code) from None


def _still_limited(seconds: float) -> RateLimited:
    """The error for a call that is not sent, since an earlier Retry-After has this long to run."""
    error = RateLimited("The key is past its rate.", status=429, code="rate_limited")
    error.retry_after = seconds
    return error


def _refusal(response: httpx2.Response) -> HintsiteError:
    """The error for a failed response, with any Retry-After."""
    error = _read_error(response)
    if isinstance(error, RateLimited) and (seconds := response.headers.get("Retry-After", "")).isdecimal():
        error.retry_after = min(max(float(seconds), 1.0), MAX_RETRY_AFTER)
    return error


def _read_error(response: httpx2.Response) -> HintsiteError:
    """Build the error that a response's status and body describe."""
    status = response.status_code
    kind = BY_STATUS.get(status, HintsiteError)
    try:
        answer = _json(response)
        detail = pick("error", dict[str, Any], answer)
        error = kind(
            pick("message", str, detail), status=status, code=pick("code", str, detail), field=detail.get("field")
        )
    except BadResponse:  # A proxy's own page, most likely.
        return kind(f"The answer has status {status}.", status=status)
    if isinstance(error, Conflict):
        with suppress(BadResponse):
            error.conflicts = pick("conflicts", list[Preference], answer)
    return error
