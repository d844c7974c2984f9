"""Kept connections, each in an httpx client of its own.

One shared httpx client would not do: it leaks the connection of a call that is cancelled at the wrong moment,
and its queue takes quadratic time, which turns a burst of messages into seconds of delay.
"""

import asyncio
import ssl

import httpx

from hintsite_client.proxy import Proxy, new_http_client

MAX_CONNECTIONS = 32


class Pool:
    def __init__(self, ssl_context: ssl.SSLContext, proxy: Proxy) -> None:
        self.loop = asyncio.get_running_loop()
        self._ssl_context, self._proxy = ssl_context, proxy
        self._idle: list[httpx.AsyncClient] = []
        self._slots = asyncio.Semaphore(MAX_CONNECTIONS)
        self._closed = False

    async def send(self, request: httpx.Request) -> httpx.Response:
        async with self._slots:
            http = self._idle.pop() if self._idle else new_http_client(request.url.host, self._proxy, self._ssl_context)
            try:
                response = await http.send(request)
            except BaseException:
                await http.aclose()
                raise
            self._idle.append(http)
            if self._closed:
                await self.close()
            return response

    async def close(self) -> None:
        """Calls that are under way finish, and then close their own connections."""
        self._closed = True
        while self._idle:
            await self._idle.pop().aclose()
