"""The package as people install it. Slow and in need of a package index, so only .ci/run names this file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.messages import TRIP
from tests.support.servers import Server, required_tool

CHECKOUT = Path(__file__).parents[2]


def run(*command):
    subprocess.run(command, check=True)


def package(source, tmp_path):
    if source == "git":
        return f"git+{CHECKOUT.as_uri()}"
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", CHECKOUT)
    return next(tmp_path.glob("dist/*.whl"))


@pytest.mark.parametrize(("python", "source"), [(sys.executable, "git"), ("python3.14", "wheel")])
def test_it_serves_hints_pages_and_static_files(python, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(required_tool(python), "-m", "venv", venv := tmp_path / "venv")
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", package(source, tmp_path))
    server = Server(tmp_path, workers=2, from_scratch=True)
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
