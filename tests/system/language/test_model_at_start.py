"""Starting a server or a command with the sentence model, and without it."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.messages import TRIP
from tests.support.servers import MANAGE, Server

BANNER = "only cues and fixed phrases are read"


@pytest.fixture
def dead_hub():
    """An address of our own that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def home_page(server):
    token = server.http.get("/admin/login/").cookies["csrftoken"]
    server.http.post(
        "/admin/login/", data={"username": "admin", "password": server.password, "csrfmiddlewaretoken": token}
    )
    return server.http.get("/").raise_for_status().text


def test_forked_workers_use_a_model_from_a_folder(model_folder, tmp_path):
    with Server(tmp_path, workers=2, HINTSITE_MODEL_DIR=str(model_folder), HF_HUB_OFFLINE="1") as server:
        for _ in range(6):
            assert server.post("hints/check", user_id="u", message="i feel hopeless", dry_run=True).status_code == 200
            assert server.post("hints/check", user_id="u", message=TRIP, dry_run=True).json()["reason"] == "shown"
        assert BANNER not in home_page(server)
        assert "WARNING" not in server.output


@pytest.mark.parametrize("trouble", ["no network", "damaged"])
def test_without_the_model_the_service_starts_and_says_so(tmp_path, dead_hub, trouble):
    settings = {"HF_HOME": str(tmp_path), "HF_ENDPOINT": dead_hub, "HINTSITE_MODEL_DIR": ""}
    if trouble == "damaged":
        shutil.copy(__file__, tmp_path / "sentencepiece.bpe.model")
        settings["HINTSITE_MODEL_DIR"] = str(tmp_path)
    with Server(tmp_path, **settings) as server:
        assert server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "shown"
        assert server.post("hints/check", user_id="u2", message="my dad died today").json()["reason"] == "sensitive"
        assert server.post("turns", user_id="u3", message="I always book aisle seats").json()["asks"]
        assert BANNER in home_page(server)
        assert server.output.count("without the model") == 1
        assert {"no network": "Cannot download", "damaged": "bpe.model is damaged"}[trouble] in server.output
        assert "Retrying" not in server.output
        refusal = server.manage("download_model")
        assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)


def test_a_plain_wsgi_server_loads_the_model_before_any_request(model, tmp_path):
    """Even with a database that is not ready."""
    command = [sys.executable, "-c", "import sys, hintsite.wsgi; print('onnxruntime' in sys.modules)"]
    started = subprocess.run(command, env=Server(tmp_path).env, cwd=Path(MANAGE[1]).parent, capture_output=True)
    assert started.stdout.strip() == b"True", started.stderr


def test_a_command_that_judges_nothing_does_not_load_the_model(tmp_path):
    command = [sys.executable, "-X", "importtime", MANAGE[1], "export_hints"]
    imports = subprocess.run(command, env=Server(tmp_path).env, capture_output=True, text=True, check=True).stderr
    assert "hintsite.language.encoder" in imports
    assert "onnxruntime" not in imports
