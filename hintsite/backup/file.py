"""The backup file: JSON Lines in gzip, as docs/backup.md describes it. Every later release must still read it."""

import gzip
import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from hintsite import __version__
from hintsite.files import FileError

FORMAT = 1
_OPENING = b'{"hintsite_backup": '


def write(path: Path, header: dict[str, Any], lines: Iterable[Any]) -> None:
    """Write the backup file, readable by its owner alone. It gets its name once all of it is on disk."""
    _refuse_existing(path)
    encode = json.JSONEncoder(default=_as_text).encode
    header = {"hintsite_backup": FORMAT, "release": __version__, **header}
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=path.parent) as folder:
            (draft := Path(folder, path.name)).touch(0o600)
            with gzip.open(draft, "wt", compresslevel=3, encoding="ascii") as file:
                written = 0
                for line in chain([header], lines):
                    file.write(f"{encode(line)}\n")
                    written += 1
                file.write(f"{written}\n")
            _fsync(draft)
            _refuse_existing(path)
            draft.rename(path)
        _fsync(path.parent)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None


def check(path: Path) -> dict[str, Any]:
    """Read the whole file, and return its header if it is a sound backup."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"cannot read {path}: it is a folder or a pipe")
        with path.open("rb") as packed, gzip.open(packed) as file:
            if not packed.peek().startswith(b"\x1f\x8b") or file.read(len(_OPENING)) != _OPENING:
                raise FileError(f"{path} is not a file as `hintsite backup` writes it; if you unpacked it, gzip it")
            file.seek(0)
            first = file.readline()
            # gzip compares its checksum at the end.
            if not (ending := deque(enumerate(file, 1), maxlen=1)) or ending[0][1].strip() != b"%d" % ending[0][0]:
                raise EOFError
        header: dict[str, Any] = json.loads(first)
    except EOFError:
        raise FileError(f"{path} is cut short") from None
    except (gzip.BadGzipFile, zlib.error, json.JSONDecodeError, UnicodeError) as error:
        raise FileError(f"{path} is damaged: {error}") from None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    return header


def read(path: Path) -> Iterator[Any]:
    """The lines between the header and the closing count."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        next(file)
        yield from (line for line in map(json.loads, file) if not isinstance(line, int))


def _as_text(value: object) -> str:
    """Spell a value as its field's `to_python` reads it."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise FileError(f"{path} already exists, and was left as it is; name a new file")


def _fsync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
