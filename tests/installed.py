"""The package as people install it. Slow and in need of a package index, so only .ci/run names this file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.capabilities.test_decide import TRIP
from tests.servers import Server

CHECKOUT = Path(__file__).parent.parent


def run(*command):
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    run(sys.executable, "-m", "venv", folder := tmp_path_factory.mktemp("venv"))
    return folder


@pytest.fixture(params=["wheel", "git"])
def package(request, tmp_path):
    if request.param == "git":
        return f"git+{CHECKOUT.as_uri()}"
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", CHECKOUT)
    return next(tmp_path.glob("dist/*.whl"))


def test_it_serves_hints_pages_and_static_files(venv, package, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(venv / "bin/pip", "uninstall", "--quiet", "--yes", "hintsite")
    run(venv / "bin/pip", "install", "--quiet", package)
    server = Server(tmp_path)
    server.program = [venv / "bin/hintsite"]
    with server:
        assert server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "shown"
        assert server.post("preferences/detect", user_id="u1", message="I love jazz").json()["proposals"]
        token = server.http.get("/admin/login/").cookies["csrftoken"]
        login = {"username": "admin", "password": server.password, "csrfmiddlewaretoken": token}
        assert server.http.post("/admin/login/", data=login).is_redirect
        for path in (
            "/",
            "/admin/capabilities/hint/1/change/",
            "/admin/bench/",
            "/metrics/",
            "/playground/",
            "/api/docs/",
        ):
            assets = re.findall(
                r'"(/static/[^"]+\.(?:js|css|svg)[^"]*)"', server.http.get(path).raise_for_status().text
            )
            assert {server.http.get(asset).status_code for asset in assets} == {200}, path
