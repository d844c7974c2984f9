"""The blocking client: `AsyncClient` on a thread of its own, which keeps deadlines and sends reports meanwhile."""

import asyncio
import os
import ssl
import threading
import weakref
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from hintsite_client.async_client import AsyncClient
from hintsite_client.chat_calls import CHAT_TIMEOUT, TIMEOUT
from hintsite_client.proxy import Proxy
from hintsite_client.turn import Turn

P = ParamSpec("P")
T = TypeVar("T")


class _Worker:
    """A thread that runs an `AsyncClient` in an event loop of its own."""

    def __init__(self, client: AsyncClient) -> None:
        self.client, self.loop, self.pid = client, asyncio.new_event_loop(), os.getpid()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="hintsite-client", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self.pid == os.getpid():
            self.loop.call_soon_threadsafe(self._stopping.set)
            if threading.current_thread() is not self._thread:  # The garbage collector may call from there.
                self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        async with self.client:
            await self._stopping.wait()


def _blocking(
    method: Callable[Concatenate[AsyncClient, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate["Client", P], T]:
    """Turn a method of `AsyncClient` into one of `Client`, which runs it on the worker and waits."""

    @wraps(method)
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        worker = self._running_worker()
        return asyncio.run_coroutine_threadsafe(method(worker.client, *args, **kwargs), worker.loop).result()

    return call


def _with_blocking_tools(
    take_turn: Callable[Concatenate["Client", P], Turn | None],
) -> Callable[Concatenate["Client", P], Turn | None]:
    """Make the turn's `run_tool` wait for its result too."""

    @wraps(take_turn)
    def call(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Turn | None:
        if not ((turn := take_turn(self, *args, **kwargs)) and (run := turn._run_tool)):
            return turn
        loop = self._worker.loop
        return replace(turn, _run_tool=lambda *call: asyncio.run_coroutine_threadsafe(run(*call), loop).result())

    return call


class Client:
    """Make one and share it between threads. Every call but `turn` and `check_for_hint` raises `HintsiteError`."""

    def __init__(
        self,
        url: str,
        key: str,
        *,
        chat_timeout: float = CHAT_TIMEOUT,
        timeout: float = TIMEOUT,
        ssl_context: ssl.SSLContext | None = None,
        proxy: Proxy = True,
    ) -> None:
        """Timeouts are seconds for a whole call: `chat_timeout` for the two that fail open, `timeout` for the rest.

        `proxy` is a URL, or False for none. By default the environment's is used, unless `url` is on this machine.
        """
        self._new_client = partial(
            AsyncClient, url, key, chat_timeout=chat_timeout, timeout=timeout, ssl_context=ssl_context, proxy=proxy
        )
        self._lock = threading.Lock()
        self._start_worker()

    turn = _with_blocking_tools(_blocking(AsyncClient.turn))
    tools = staticmethod(AsyncClient.tools)
    check_for_hint = _blocking(AsyncClient.check_for_hint)
    decide_hint = _blocking(AsyncClient.decide_hint)
    report_event = _blocking(AsyncClient.report_event)
    report_threads = _blocking(AsyncClient.report_threads)
    detect_preferences = _blocking(AsyncClient.detect_preferences)
    propose = _blocking(AsyncClient.propose)
    list_proposals = _blocking(AsyncClient.list_proposals)
    edit_proposal = _blocking(AsyncClient.edit_proposal)
    confirm = _blocking(AsyncClient.confirm)
    decline = _blocking(AsyncClient.decline)
    list_preferences = _blocking(AsyncClient.list_preferences)
    get_preference = _blocking(AsyncClient.get_preference)
    edit_preference = _blocking(AsyncClient.edit_preference)
    delete_preference = _blocking(AsyncClient.delete_preference)
    recall = _blocking(AsyncClient.recall)
    export_preferences = _blocking(AsyncClient.export_preferences)
    import_preferences = _blocking(AsyncClient.import_preferences)
    get_user_data = _blocking(AsyncClient.get_user_data)
    erase_user_data = _blocking(AsyncClient.erase_user_data)
    merge_users = _blocking(AsyncClient.merge_users)
    create_memory_link = _blocking(AsyncClient.create_memory_link)
    metrics = _blocking(AsyncClient.metrics)
    prometheus = _blocking(AsyncClient.prometheus)
    check_health = _blocking(AsyncClient.check_health)
    check_ready = _blocking(AsyncClient.check_ready)

    def close(self) -> None:
        """Stop the client, giving waiting reports one more `chat_timeout` to go out. The program's end does so too."""
        self._stop_worker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start_worker(self) -> None:
        self._worker = _Worker(self._new_client())
        self._stop_worker = weakref.finalize(self, self._worker.stop)

    def _running_worker(self) -> _Worker:
        """The worker, started anew after `close` or a fork.

        A thread does not survive a fork, as in a server that loads the application and then starts its workers.
        """
        if not self._has_worker():
            with self._lock:
                if not self._has_worker():
                    self._start_worker()
        return self._worker

    def _has_worker(self) -> bool:
        return self._stop_worker.alive and self._worker.pid == os.getpid()
