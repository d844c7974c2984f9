import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest

from hintsite.language import encoder
from hintsite.language.text import Text
from tests.capabilities.test_decide import TRIP
from tests.servers import MANAGE, Server

EXAMPLES = ["where should we eat", "my bicycle has a puncture", "where should we eat"]
BANNER = "judged by their words alone"


@pytest.fixture
def vector_file(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder, "_vector_file", lambda: tmp_path / "vectors.sqlite3")
    return tmp_path / "vectors.sqlite3"


@pytest.fixture
def model_folder(model, tmp_path):
    (tmp_path / "model/onnx").mkdir(parents=True)
    for name in encoder.CHECKSUMS:
        shutil.copy(encoder._checked(name, encoder.chosen_folder()), tmp_path / "model" / name)
    return tmp_path / "model"


@pytest.fixture
def dead_hub():
    """An address of our own that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_sentences_that_mean_the_same_are_near(model):
    dinner, bicycle, restaurant = (model.encode(text).meaning for text in [*EXAMPLES[:2], "pick a restaurant for us"])
    assert dinner @ restaurant > 0.5 > 0.2 > dinner @ bicycle


@pytest.mark.parametrize("text", ["", "\ud83d", "\x00", "字" * 20_000, "a" * 20_000], ids=lambda text: ascii(text[:3]))
def test_any_text_gives_a_unit_vector(model, text):
    vector = model.encode(text).meaning
    assert (vector.dtype, vector.shape) == (np.float32, (encoder.DIMENSIONS,))
    assert vector @ vector == pytest.approx(1, abs=1e-5)


def test_only_the_start_of_a_long_text_is_read(model):
    start = "a " * encoder.MAX_TOKENS
    assert (model.encode(f"{start} cat").meaning == model.encode(f"{start} invoice").meaning).all()


def test_a_message_is_encoded_once_and_kept_nowhere(model, encoded, vector_file):
    text = Text.of("where should we eat")
    assert encoded == []
    assert text.meaning is text.meaning
    assert encoded == ["where should we eat"]
    assert not vector_file.exists()


def test_a_message_has_no_meaning_without_the_model(no_model):
    assert Text.of("where should we eat").meaning is None


def test_examples_are_encoded_once(model, encoded, vector_file):
    first, second = model.encode_examples(EXAMPLES), model.encode_examples([*EXAMPLES, "new"])
    assert encoded == [*EXAMPLES[:2], "new"]
    assert (first == second[:3]).all()
    assert (first[1] == model.encode(EXAMPLES[1]).meaning).all()
    assert model.encode_examples([]).shape == (0, encoder.DIMENSIONS)


def test_the_oldest_vectors_make_room(model, encoded, vector_file, monkeypatch):
    monkeypatch.setattr(encoder, "MAX_KEPT_VECTORS", 2)
    for text in ("one", "two", "three", "two", "one"):
        model.encode_examples([text])
    assert encoded == ["one", "two", "three", "one"]


@pytest.mark.parametrize("damage", ["file", "zeroblob(1536)", "'short'"])
def test_a_damaged_cache_only_costs_time_and_mends_itself(model, encoded, vector_file, damage):
    expected = model.encode_examples(EXAMPLES)
    if damage == "file":
        vector_file.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(vector_file)) as database, database:
            database.execute(f"UPDATE vectors SET vector = {damage}")
    for _ in range(3):
        encoded.clear()
        assert (model.encode_examples(EXAMPLES) == expected).all()
    assert encoded == []


def test_a_cache_that_cannot_be_made_only_costs_time(model, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    in_a_file = partial(huggingface_hub.cached_assets_path, assets_dir=tmp_path / "file")
    monkeypatch.setattr(huggingface_hub, "cached_assets_path", in_a_file)
    assert (model.encode_examples(EXAMPLES)[0] == model.encode(EXAMPLES[0]).meaning).all()


def test_a_model_that_is_here_is_not_asked_for_again(model_folder, monkeypatch):
    asked = []
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", asked.append)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda repository, name, **options: asked.append(name))
    encoder.download(model_folder)
    assert asked == []
    (model_folder / "tokenizer.json").write_text("{}")
    encoder.download(model_folder)
    assert asked[1:] == ["tokenizer.json"]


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
        shutil.copy(__file__, tmp_path / "tokenizer.json")
        settings["HINTSITE_MODEL_DIR"] = str(tmp_path)
    with Server(tmp_path, **settings) as server:
        assert server.post("hints/check", user_id="u1", message=TRIP).json()["reason"] == "shown"
        assert server.post("hints/check", user_id="u2", message="my dad died today").json()["reason"] == "sensitive"
        assert BANNER in home_page(server)
        assert server.output.count("by words alone") == 1
        assert {"no network": "Cannot download", "damaged": "tokenizer.json is damaged"}[trouble] in server.output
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
