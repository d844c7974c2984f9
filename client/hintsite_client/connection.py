"""One call over HTTP: a deadline for the whole of it, retries, and typed errors."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any

import httpx

from hintsite_client.arguments import encode
from hintsite_client.errors import BY_STATUS, BadResponse, Conflict, HintsiteError, Invalid, RateLimited, Unavailable
from hintsite_client.parsing import pick
from hintsite_client.pool import Pool
from hintsite_client.proxy import Proxy
from hintsite_client.results import Preference

RETRY_PAUSES = (0.0, 0.05)  # The first is for a kept connection that the other side has closed.
MAX_RETRY_AFTER = 60.0  # So that one odd answer cannot silence the client for a day.


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """httpx's own timeouts start anew with every byte, so a slow answer could outlast them."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Unavailable(f"No answer came within {seconds:g} seconds.") from None


class Connection:
    def __init__(self, url: str, key: str, timeout: float, ssl_context: ssl.SSLContext | None, proxy: Proxy) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError("The URL must start with http:// or https://.")
        key = key.strip()
        if not (key and key.isascii() and key.isprintable()):
            raise ValueError("The API key is empty, or has a character that no key has.")
        self._url = url.rstrip("/").removesuffix("/api/v1")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._timeout = timeout
        self._ssl_context = ssl_context or httpx.create_ssl_context()
        self._proxy = proxy
        self._pool: Pool | None = None
        self._resume_at = 0.0  # After a 429, nothing is sent before this time.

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
        """A call that is not `repeatable` would answer differently a second time, so it is tried once.

        One that `waits` sits out a Retry-After that ends within its timeout.
        """
        request = self._request(method, f"/api/v1/{route}", body, query or {})
        return _json(await self._keep_trying(request, RETRY_PAUSES if repeatable else (), waits))

    async def read_text(self, route: str) -> str:
        request = self._request("GET", f"/api/v1/{route}", None, {})
        return (await self._keep_trying(request, RETRY_PAUSES, waits=True)).text

    async def probe(self, path: str) -> None:
        async with deadline(self._timeout):
            await self._send(self._request("GET", path, None, {}))

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool and pool.loop is asyncio.get_running_loop():
            await pool.close()

    def _request(
        self, method: str, path: str, body: Mapping[str, object] | bytes | None, query: Mapping[str, object]
    ) -> httpx.Request:
        content = encode(body) if isinstance(body, Mapping) else body
        params = {name: str(value) for name, value in query.items() if value is not None}
        try:
            return httpx.Request(method, self._url + path, headers=self._headers, content=content, params=params)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise Invalid("An argument cannot be written in a URL.") from error

    async def _keep_trying(self, request: httpx.Request, pauses: tuple[float, ...], waits: bool) -> httpx.Response:
        failure: Unavailable | None = None
        ends_at = monotonic() + self._timeout
        async with deadline(self._timeout):
            for pause in (0.0, *pauses):
                held_for = self._resume_at - monotonic()
                if held_for > 0 and not (waits and self._resume_at < ends_at):
                    break
                await asyncio.sleep(max(pause, held_for))
                try:
                    return await self._send(request)
                except RateLimited as refusal:
                    self._resume_at = monotonic() + refusal.retry_after
                    if failure is None or isinstance(failure, RateLimited):  # Else an earlier try may have been taken.
                        failure = refusal
                except Unavailable as error:
                    failure = error
        raise failure or _still_limited(held_for)

    async def _send(self, request: httpx.Request) -> httpx.Response:
        try:
            response = await self._current_pool().send(request)
        except httpx.TransportError as error:
            raise Unavailable(f"The service cannot be reached ({type(error).__name__}).") from error
        except httpx.HTTPError as error:
            raise BadResponse(f"The answer cannot be read ({type(error).__name__}).") from error
        if not response.is_success:
            raise _refusal(response)
        return response

    def _current_pool(self) -> Pool:
        """Connections belong to the event loop that opened them."""
        pool = self._pool
        if pool is None or pool.loop is not asyncio.get_running_loop():
            pool = self._pool = Pool(self._ssl_context, self._proxy)
        return pool


def _json(response: httpx.Response) -> object:
    try:
        return response.json()
    except (ValueError, RecursionError):
        raise BadResponse("The answer is not JSON.", status=response.status_code) from None


def _still_limited(seconds: float) -> RateLimited:
    error = RateLimited("The key is past its rate.", status=429, code="rate_limited")
    error.retry_after = seconds
    return error


def _refusal(response: httpx.Response) -> HintsiteError:
    error = _read_error(response)
    if isinstance(error, RateLimited) and (seconds := response.headers.get("Retry-After", "")).isdecimal():
        error.retry_after = min(max(float(seconds), 1.0), MAX_RETRY_AFTER)
    return error


def _read_error(response: httpx.Response) -> HintsiteError:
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
