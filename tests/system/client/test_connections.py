import asyncio
import json
from contextlib import asynccontextmanager, suppress

from hintsite_client import AsyncClient
from hintsite_client.proxy import MAX_CONNECTIONS
from tests.support.stub import PATIENT, TURN

BODY = json.dumps(TURN).encode()


class Listener:
    """Keeps connections alive, as the service does, and counts them."""

    def __init__(self):
        self.opened = self.open = 0
        self.asked, self.may_answer = asyncio.Event(), asyncio.Event()

    async def serve(self, reader, writer):
        self.opened, self.open = self.opened + 1, self.open + 1
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                self.last_head = head
                self.asked.set()
                await self.may_answer.wait()
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(BODY), BODY))
        self.open -= 1
        writer.close()

    async def until_all_are_closed(self):
        while self.open:
            await asyncio.sleep(0.01)


@asynccontextmanager
async def listening():
    listener = Listener()
    async with await asyncio.start_server(listener.serve, "127.0.0.1") as server, asyncio.timeout(20):
        yield listener, AsyncClient(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", "key", **PATIENT)


def test_a_burst_shares_a_bounded_number_of_connections():
    async def burst():
        async with listening() as (listener, client), client:
            listener.may_answer.set()
            return await asyncio.gather(*(client.check_for_hint("hi", user) for user in range(300))), listener.opened

    assert asyncio.run(burst()) == (["a hint"] * 300, MAX_CONNECTIONS)


def test_a_call_cancelled_at_any_moment_leaves_no_connection_behind():
    async def cancel_after_each_step():
        async with listening() as (listener, client), client:
            for steps in range(40):
                call = asyncio.create_task(client.decide_hint("hi", "u1"))
                for _ in range(steps):
                    await asyncio.sleep(0)
                call.cancel()
                await asyncio.wait([call])
            listener.may_answer.set()
            await listener.until_all_are_closed()
            return listener.asked.is_set(), await client.check_for_hint("hi", "u1")

    assert asyncio.run(cancel_after_each_step()) == (True, "a hint")


def test_every_connection_is_free_again_after_bursts_that_time_out():
    async def outage():
        async with listening() as (listener, client), client:
            for steps in range(40):
                calls = [asyncio.create_task(client.decide_hint("hi", user)) for user in range(MAX_CONNECTIONS + 2)]
                for _ in range(steps):
                    await asyncio.sleep(0)
                for call in calls:
                    call.cancel()
                await asyncio.wait(calls)
            listener.may_answer.set()
            await listener.until_all_are_closed()
            listener.may_answer.clear()
            calls = asyncio.gather(*(client.check_for_hint("hi", user) for user in range(MAX_CONNECTIONS)))
            while listener.open < MAX_CONNECTIONS:
                await asyncio.sleep(0.01)
            listener.may_answer.set()
            return await calls

    assert asyncio.run(outage()) == ["a hint"] * MAX_CONNECTIONS


def test_a_request_names_the_client():
    async def call():
        async with listening() as (listener, client), client:
            listener.may_answer.set()
            await client.check_health()
            return listener.last_head

    assert b"User-Agent: hintsite-client" in asyncio.run(call())


def test_a_call_that_outlives_the_client_finishes_and_closes_its_connection():
    async def close_early():
        async with listening() as (listener, client):
            call = asyncio.create_task(client.decide_hint("hi", "u1"))
            await listener.asked.wait()
            http = client._connection._http  # Held, so that the garbage collector cannot do the closing.
            await client.aclose()
            listener.may_answer.set()
            decision = await call
            await listener.until_all_are_closed()
            return decision.reason, http.is_closed

    assert asyncio.run(close_early()) == ("shown", True)
