"""What a sentence means, as a vector: all-MiniLM-L6-v2 on onnxruntime."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from hintsite.language.embeddings import Vector, unit

logger = logging.getLogger(__name__)

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
CHECKSUMS = {
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
DIMENSIONS = 384
MAX_TOKENS = 128
MAX_CHARACTERS = 1000
MAX_KEPT_VECTORS = 50_000
_MANY = 400


class ModelUnavailable(Exception):
    pass


class Encoding(NamedTuple):
    """What a text means, and what each piece of it means in its place."""

    meaning: Vector  # Of the whole, as a unit vector.
    vectors: Vector
    spans: list[tuple[int, int]]

    def meaning_without(self, left_out: Sequence[tuple[int, int]]) -> Vector:
        """What the other words say. Each still bears a trace of those left out, in the sense that they have here."""
        kept = [a < b and not any(a < end and b > start for start, end in left_out) for a, b in self.spans]
        return unit(self.vectors[kept].sum(axis=0)) if any(kept) else self.meaning


class Encoder:
    def __init__(self, tokenizer: Path, weights: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reports to Microsoft unless told this before import.
        import onnxruntime

        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        # With one thread it starts no pool, which a forked worker would inherit dead.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> Encoding:
        """It is kept nowhere. One text a call, since in a quantised batch each text changes the others."""
        tokens = self._tokenizer.encode(_readable(text))
        ids = np.array([tokens.ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors = self._session.run(None, inputs)[0][0]
        return Encoding(unit(vectors.sum(axis=0)), vectors, tokens.offsets)

    def knows(self, word: str) -> bool:
        """Whether it is one of some 20,000 common words and names."""
        return self._tokenizer.token_to_id(word) is not None

    def encode_examples(self, texts: Sequence[str]) -> Vector:
        """A row for each text. The vectors are kept on disk, so this is never for a user's message."""
        keys = [hashlib.sha256(f"{REVISION} {MAX_TOKENS} {_readable(text)}".encode()).digest() for text in texts]
        kept = _read_vectors(keys)
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in kept}
        # Many at once are the shipped ones, on a first start that someone is waiting for.
        with ThreadPoolExecutor(os.cpu_count() if len(missing) > _MANY else 1) as pool:
            new = dict(zip(missing, pool.map(lambda text: self.encode(text).meaning, missing.values()), strict=True))
        if new:
            _keep_vectors(new)
        return np.array(list(map((kept | new).get, keys)), dtype=np.float32).reshape(-1, DIMENSIONS)


@cache
def current() -> Encoder | None:
    """The model that is on this machine, if any. It never touches the network."""
    try:
        return Encoder(*(_checked(name, chosen_folder()) for name in CHECKSUMS))
    except ModelUnavailable as problem:
        logger.warning("Judging by words alone, without the sentence model: %s. See `download_model --help`.", problem)
        return None


@cache
def prepare() -> Encoder | None:
    """For the start of a program that judges messages: download the model if need be, and load it."""
    if not chosen_folder():
        try:
            download()
        except ModelUnavailable as problem:
            logger.warning("%s", problem)
    return current()


def download(folder: Path | None = None) -> None:
    """Fetch each file that is missing or damaged, into the folder or else into Hugging Face's cache."""
    import huggingface_hub as hub

    for name in CHECKSUMS:
        with suppress(ModelUnavailable):
            _checked(name, folder)
            continue
        try:
            # This asks once. With no network, the download itself would go on trying for minutes.
            hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, name, revision=REVISION))
            hub.hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, force_download=True)
        except Exception as error:  # Its transports and the disk share no narrower class.
            raise ModelUnavailable(f"Cannot download {REPOSITORY}: {error}") from error


def chosen_folder() -> Path | None:
    named = os.environ.get("HINTSITE_MODEL_DIR")
    return Path(named).expanduser() if named else None


def _checked(name: str, folder: Path | None) -> Path:
    from huggingface_hub import try_to_load_from_cache

    try:
        path = folder / name if folder else try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        if not isinstance(path, str | Path):
            raise ModelUnavailable("it has not been downloaded")
        with Path(path).open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ModelUnavailable(f"cannot read {error.filename}: {error.strerror}") from None
    if checksum != CHECKSUMS[name]:
        raise ModelUnavailable(f"{path} is damaged, or from another revision")
    return Path(path)


def _readable(text: str) -> str:
    return text[:MAX_CHARACTERS].encode(errors="ignore").decode()  # The tokenizer refuses half a surrogate pair.


def _vector_file() -> Path:
    from huggingface_hub import cached_assets_path

    return cached_assets_path("hintsite", "examples") / "vectors.sqlite3"


def _read_vectors(keys: Sequence[bytes]) -> dict[bytes, Vector]:
    """Those that are there and whole."""
    kept = {}
    with suppress(OSError, ValueError, sqlite3.Error), closing(sqlite3.connect(_vector_file())) as database:
        for key in keys:
            for (stored,) in database.execute("SELECT CAST(vector AS BLOB) FROM vectors WHERE key = ?", [key]):
                vector = np.frombuffer(stored, dtype=np.float32)
                if len(vector) == DIMENSIONS and abs(np.linalg.norm(vector) - 1) < 1e-5:
                    kept[key] = vector
    return kept


def _keep_vectors(vectors: dict[bytes, Vector]) -> None:
    with suppress(OSError, ValueError, sqlite3.Error), closing(sqlite3.connect(path := _vector_file())) as database:
        try:
            with database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB NOT NULL)")
                database.executemany(
                    "REPLACE INTO vectors VALUES (?, ?)", [(k, v.tobytes()) for k, v in vectors.items()]
                )
                database.execute(
                    "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", [MAX_KEPT_VECTORS]
                )
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                path.unlink()
