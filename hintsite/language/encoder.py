"""This process's model: loading it, and keeping the vectors of examples on disk."""

import hashlib
import logging
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path

import numpy as np

from hintsite.language.model import files
from hintsite.language.model.base import MAX_CHARACTERS, MAX_TOKENS, WIDTH, Base, Floats
from hintsite.language.model.files import ModelUnavailable
from hintsite.language.model.meaning import SentenceEncoder
from hintsite.language.model.reader import Reader

logger = logging.getLogger(__name__)

MAX_KEPT_VECTORS = 100_000
_MANY = 400


class Encoder(SentenceEncoder):
    """The sentence encoder, and beside it the reader. A process has both or neither."""

    def __init__(self) -> None:
        base_files, own_files = files.paths(files.BASE), files.paths(files.MEANING)
        super().__init__(*own_files)
        self.base, self.reader = Base(*base_files), Reader()

    def meaning(self, text: str, *, across: bool = False) -> Floats:
        """A unit vector from the English encoder or, to compare `across` languages, from the multilingual one."""
        return self.base.meaning(self.base.encode(text)) if across else self.encode(text).meaning

    def encode_examples(self, texts: Sequence[str], *, across: bool = False) -> Floats:
        """A row for each text. The vectors are kept on disk, so this is never for a user's message."""
        keys = [_key(text, across=across) for text in texts]
        kept = _read_vectors(keys)
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in kept}
        # Many at once are the shipped ones, on a first start that someone is waiting for.
        with ThreadPoolExecutor(os.cpu_count() if len(missing) > _MANY else 1) as pool:
            new = dict(zip(missing, pool.map(partial(self.meaning, across=across), missing.values()), strict=True))
        if new:
            _keep_vectors(new)
        return np.array(list(map((kept | new).get, keys)), dtype=np.float32).reshape(-1, WIDTH)


@cache
def current() -> Encoder | None:
    """The model that is on this machine, if any. It never touches the network."""
    try:
        return _load()
    except ModelUnavailable as problem:
        logger.warning("Reading only cues and fixed phrases, without the model: %s. See `download_model`.", problem)
        return None


@cache
def prepare() -> Encoder | None:
    """For the start of a program that judges messages: download the model if need be, and load it."""
    try:
        _download_if_missing()
    except ModelUnavailable as problem:
        logger.warning("%s", problem)
    return current()


def try_again() -> bool:
    """Download and load a model that was missing at the start. Returns whether `current` now has it."""
    try:
        _download_if_missing()
        _load()
    except ModelUnavailable:
        return False
    current.cache_clear()
    return True


def _download_if_missing() -> None:
    """Download the model unless it has a folder of its own, or loads as it is. Loading checks the files anyway."""
    if not files.chosen_folder():
        try:
            _load()
        except ModelUnavailable:
            files.download()


@cache
def _load() -> Encoder:
    return Encoder()


def _key(text: str, *, across: bool) -> bytes:
    revision = (files.BASE if across else files.MEANING)[0].revision
    return hashlib.sha256(f"{revision} {MAX_TOKENS} {text[:MAX_CHARACTERS]}".encode(errors="ignore")).digest()


def _vector_file() -> Path:
    from huggingface_hub import cached_assets_path

    return cached_assets_path("hintsite", "examples") / "vectors.sqlite3"


def _read_vectors(keys: Sequence[bytes]) -> dict[bytes, Floats]:
    """Those that are there and whole."""
    kept = {}
    with suppress(OSError, ValueError, sqlite3.Error), closing(sqlite3.connect(_vector_file())) as database:
        for key in keys:
            for (stored,) in database.execute("SELECT CAST(vector AS BLOB) FROM vectors WHERE key = ?", [key]):
                vector = np.frombuffer(stored, dtype=np.float32)
                if len(vector) == WIDTH and abs(np.linalg.norm(vector) - 1) < 1e-5:
                    kept[key] = vector
    return kept


def _keep_vectors(vectors: dict[bytes, Floats]) -> None:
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
