"""One call over HTTP: a deadline for the whole of it, retries, and typed errors."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import httpx

from hintsite_client.arguments import encode
from hintsite_client.errors import BY_STATUS, BadResponse, Conflict, HintsiteError, Invalid, Unavailable
from hintsite_client.parsing import pick
from hintsite_client.pool import Pool
from hintsite_client.results import Preference

RETRY_PAUSES = (0.0, 0.05)  # The first is for a kept connection that the other side has closed.


@asynccontextmanager
async def deadline(seconds: float) -> AsyncIterator[None]:
    """httpx's own timeouts start anew with every byte, so a slow answer could outlast them."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Unavailable(f"No answer came within {seconds:g} seconds.") from None


class Connection:
    def __init__(self, url: str, key: str, timeout: float, ssl_context: ssl.SSLContext | None) -> None:
        if not url.startswith(("http://", "https://")):
            raise ValueError("The URL must start with http:// or https://.")
        key = key.strip()
        if not (key and key.isascii() and key.isprintable()):
            raise ValueError("The API key is empty, or has a character that no key has.")
        self._url = url.rstrip("/").removesuffix("/api/v1")
        self._headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        self._timeout = timeout
        self._ssl_context = ssl_context or httpx.create_ssl_context()
        self._pool: Pool | None = None

    async def call(
        self,
        method: str,
        route: str,
        body: Mapping[str, object] | bytes | None = None,
        *,
        query: Mapping[str, object] | None = None,
        repeatable: bool = True,
    ) -> object:
        """A call that is not `repeatable` would answer differently a second time, so it is tried once."""
        request = self._request(method, f"/api/v1/{route}", body, query or {})
        async with deadline(self._timeout):
            for pause in RETRY_PAUSES if repeatable else ():
                with suppress(Unavailable):
                    return _json(await self._send(request))
                await asyncio.sleep(pause)
            return _json(await self._send(request))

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
            pool = self._pool = Pool(self._ssl_context)
        return pool


def _json(response: httpx.Response) -> object:
    try:
        return response.json()
    except (ValueError, RecursionError):
        raise BadResponse("The answer is not JSON.", status=response.status_code) from None


def _refusal(response: httpx.Response) -> HintsiteError:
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
