"""From a path to bytes, and from bytes to text."""

import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

MAX_FILE_BYTES = 5 * 1024 * 1024
CODE_FENCE = re.compile(r"\A```\w*(\n.*\n)```\s*\Z", re.DOTALL)  # As copied from a chat or a README.


class FileError(ValueError):
    """Names the line and the cause, and is safe to print whatever the file held."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        self.line = line
        printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cause)
        super().__init__(printable if line is None else f"line {line}: {printable}")


def read_file(path: str | Path, *, limit: int | None = MAX_FILE_BYTES) -> bytes:
    """Reads up to the limit and never asks for the size, so a pipe works too."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(-1 if limit is None else limit + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if limit is not None and len(data) > limit:
        raise FileError(f"{path} is larger than the limit of {limit:,} bytes")
    return data


def decode(data: bytes) -> str:
    """The text, with every line ending as a line feed, and without the Ctrl-Z that Windows' `copy` adds."""
    text = re.sub(r"\r\r?\n|\r", "\n", _decoded(data).unicode_markup or "").removesuffix("\x1a")
    if not text.strip():
        raise FileError("the file is empty")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError("a zero byte shows that this is not text (a workbook or a zip archive?); save as UTF-8", line)
    return CODE_FENCE.sub(r"\1", text)


def encoding_warning(data: bytes) -> str | None:
    """One code page looks much like another, so whoever reads a file that is not Unicode must say so."""
    encoding = _decoded(data).original_encoding or "utf-8"
    warning = f"The file is not Unicode, and was read as {encoding}. If letters look wrong, save it as UTF-8."
    return None if encoding.startswith("utf") else warning


def _decoded(data: bytes) -> UnicodeDammit:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])  # The last cannot fail.
