"""Downloads the pretrained models' files, and checks that they are the ones that our weights were trained on."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from time import sleep
from typing import NamedTuple


class File(NamedTuple):
    repository: str
    revision: str
    name: str
    checksum: str


_BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_MEANING = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
BASE = (
    File(*_BASE, "sentencepiece.bpe.model", "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"),
    File(*_BASE, "model.safetensors", "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"),
)
MEANING = (
    File(*_MEANING, "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    File(*_MEANING, "onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
)
ALL = (*BASE, *MEANING)
RETRY_PAUSES = (1, 4)  # Seconds between tries, while the hub answers that it is busy.


class ModelUnavailable(Exception):
    pass


def paths(wanted: Sequence[File]) -> list[Path]:
    """Where these files are on this machine. Raises `ModelUnavailable` if one is missing or damaged."""
    return [_checked(file, chosen_folder()) for file in wanted]


def download(folder: Path | None = None) -> None:
    """Fetch each file that is missing or damaged, into the folder or else into Hugging Face's cache."""
    for file in ALL:
        try:
            _checked(file, folder)
        except ModelUnavailable:
            _fetch(file, folder, RETRY_PAUSES)


def _fetch(file: File, folder: Path | None, pauses: Sequence[float]) -> None:
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    try:
        # This asks once. With no network, the download itself would go on trying for minutes.
        hub.get_hf_file_metadata(hub.hf_hub_url(file.repository, file.name, revision=file.revision))
        hub.hf_hub_download(file.repository, file.name, revision=file.revision, local_dir=folder, force_download=True)
    except Exception as error:  # Its transports and the disk share no narrower class.
        status = error.response.status_code if isinstance(error, HfHubHTTPError) else 0
        if not (pauses and (status == 429 or status >= 500)):
            raise ModelUnavailable(f"Cannot download {file.repository}: {' '.join(str(error).split())}") from error
        sleep(pauses[0])
        _fetch(file, folder, pauses[1:])


def chosen_folder() -> Path | None:
    named = os.environ.get("HINTSITE_MODEL_DIR")
    return Path(named).expanduser() if named else None


def _checked(file: File, folder: Path | None) -> Path:
    from huggingface_hub import try_to_load_from_cache

    try:
        path = (
            folder / file.name if folder else try_to_load_from_cache(file.repository, file.name, revision=file.revision)
        )
        if not isinstance(path, str | Path):
            raise ModelUnavailable("it has not been downloaded")
        with Path(path).open("rb") as content:
            checksum = hashlib.file_digest(content, "sha256").hexdigest()
    except OSError as error:
        raise ModelUnavailable(f"cannot read {error.filename}: {error.strerror}") from None
    if checksum != file.checksum:
        raise ModelUnavailable(f"{path} is damaged, or from another revision")
    return Path(path)
