import sqlite3
from contextlib import closing
from functools import partial

import huggingface_hub
import numpy as np
import pytest

from hintsite.language import encoder
from hintsite.language.model import files
from hintsite.language.model.base import MAX_TOKENS, WIDTH
from hintsite.language.text import Text

EXAMPLES = ["where should we eat", "my bicycle has a puncture", "where should we eat"]


@pytest.fixture
def vector_file(tmp_path, monkeypatch):
    monkeypatch.setattr(encoder, "_vector_file", lambda: tmp_path / "vectors.sqlite3")
    return tmp_path / "vectors.sqlite3"


def test_sentences_that_mean_the_same_are_near(model):
    dinner, bicycle, restaurant = (model.encode(text).meaning for text in [*EXAMPLES[:2], "pick a restaurant for us"])
    assert dinner @ restaurant > 0.5 > 0.2 > dinner @ bicycle


@pytest.mark.parametrize("text", ["", "\ud83d", "\x00", "字" * 20_000, "a" * 20_000], ids=lambda text: ascii(text[:3]))
def test_any_text_gives_a_unit_vector(model, text):
    vector = model.encode(text).meaning
    assert (vector.dtype, vector.shape) == (np.float32, (WIDTH,))
    assert vector @ vector == pytest.approx(1, abs=1e-5)


def test_only_the_start_of_a_long_text_is_read(model):
    start = "a " * MAX_TOKENS
    assert (model.encode(f"{start} cat").meaning == model.encode(f"{start} invoice").meaning).all()


def test_a_message_is_encoded_once_and_kept_nowhere(model, encoded, vector_file):
    text = Text.of("where should we eat")
    assert encoded == []
    assert text.encoding(model) is text.encoding(model)
    assert text.meaning_across_languages(model) is text.meaning_across_languages(model)
    assert encoded == ["where should we eat"]
    assert not vector_file.exists()


def test_a_sentence_means_about_the_same_in_another_language(model):
    texts = ("where should we eat", "wo sollen wir essen", "mein Fahrrad hat einen Platten")
    english, german, other = (model.meaning(text, across=True) for text in texts)
    assert english @ german > 0.9 > 0.3 > english @ other


def test_examples_are_encoded_once(model, encoded, vector_file):
    first, second = model.encode_examples(EXAMPLES), model.encode_examples([*EXAMPLES, "new"])
    assert encoded == [*EXAMPLES[:2], "new"]
    assert (first == second[:3]).all()
    assert (first[1] == model.encode(EXAMPLES[1]).meaning).all()
    assert model.encode_examples([]).shape == (0, WIDTH)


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
    files.download(model_folder)
    assert asked == []
    (model_folder / "sentencepiece.bpe.model").unlink()
    (model_folder / "sentencepiece.bpe.model").write_text("{}")
    files.download(model_folder)
    assert asked[1:] == ["sentencepiece.bpe.model"]
