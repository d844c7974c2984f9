import asyncio
import inspect
import os

import pytest

from hintsite_client import AsyncClient, Client
from tests.client.drivers import PythonDriver
from tests.client.stub import Stub
from tests.servers import Server, empty_database


class Awaited:
    """An AsyncClient behind Client's face, so that one test serves both. Its loop runs only during a call."""

    def __init__(self, *args, **kwargs):
        self._client, self._runner = AsyncClient(*args, **kwargs), asyncio.Runner()

    def __getattr__(self, name):
        method = getattr(self._client, name)
        assert inspect.iscoroutinefunction(method)
        return lambda *args, **kwargs: self._runner.run(method(*args, **kwargs))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.aclose()
        self._runner.close()


@pytest.fixture(params=[Client, Awaited], ids=["Client", "AsyncClient"])
def connect(request):
    return request.param


@pytest.fixture
def driver(caplog):
    return PythonDriver(caplog)


@pytest.fixture
def stub():
    stub = Stub()
    yield stub
    stub.stop()


@pytest.fixture(scope="package")
def live(tmp_path_factory):
    """One real server for all these tests, each of which has its own user."""
    with empty_database(os.environ["DATABASE_URL"]) as url, Server(tmp_path_factory.mktemp("live"), url) as server:
        yield server
