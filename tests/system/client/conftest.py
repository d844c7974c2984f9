import asyncio
import fcntl
import inspect
import shutil
import subprocess

import pytest

from hintsite_client import AsyncClient, Client
from tests.support.drivers import NodeDriver, PythonDriver
from tests.support.node import PACKAGE, PIPED, run
from tests.support.servers import ROOT, required_tool
from tests.support.stub import Stub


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


@pytest.fixture(params=["python", pytest.param("typescript", marks=pytest.mark.typescript)])
def driver(request, caplog):
    """Each client in turn."""
    return PythonDriver(caplog) if request.param == "python" else NodeDriver(request.getfixturevalue("node"))


@pytest.fixture
def stub():
    stub = Stub()
    yield stub
    stub.stop()


@pytest.fixture(scope="session")
def package():
    """The TypeScript client's folder, once `npm ci` has installed its tools."""
    required_tool("tsc", path=PACKAGE / "node_modules/.bin")
    return PACKAGE


@pytest.fixture(scope="session")
def project(package, tmp_path_factory):
    """An empty project with the packed TypeScript client installed."""
    folder = tmp_path_factory.mktemp("project")
    with (package / "package.json").open() as manifest:
        fcntl.flock(manifest, fcntl.LOCK_EX)  # Packing rewrites dist/, so two test processes must take turns.
        run("npm", "pack", "--pack-destination", folder, cwd=package)
    run("npm", "init", "--yes", cwd=folder)
    run("npm", "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    return folder


@pytest.fixture(scope="session")
def node(project):
    shutil.copy(ROOT / "tests/system/client/driver.mjs", project)
    with subprocess.Popen(["node", "driver.mjs"], cwd=project, **PIPED) as process:
        yield process
    assert process.returncode == 0
