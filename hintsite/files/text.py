"""Reading a file's bytes, and turning them into text."""

import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

MAX_FILE_BYTES = 5 * 1024 * 1024


class FileError(ValueError):
    """A mistake in a file, with its line. The message is safe to print whatever the file held."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        self.line = line
        printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cause)
        super().__init__(printable if line is None else f"line {line}: {printable}")


def read_file(path: str | Path, *, limit: int = MAX_FILE_BYTES) -> bytes:
    """The bytes of a file or a pipe. One that is larger than the limit is refused."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise FileError(f"{path} is larger than the limit of {limit:,} bytes")
    return data


def decode(data: bytes) -> str:
    """The file's text, with line feeds for line endings. An empty or binary file is refused."""
    text = re.sub(r"\r\r?\n|\r", "\n", _decoded(data).unicode_markup or "")
    if not text.strip():
        raise FileError("the file is empty")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError("a zero byte shows that this is not text (a workbook or a zip archive?); save as UTF-8", line)
    return text


def encoding_warning(data: bytes) -> str | None:
    """A warning to show if the file is not Unicode, since we cannot tell one code page from another."""
    encoding = _decoded(data).original_encoding or "utf-8"
    warning = f"The file is not Unicode, and was read as {encoding}. If letters look wrong, save it as UTF-8."
    return None if encoding.startswith("utf") else warning


def _decoded(data: bytes) -> UnicodeDammit:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])  # The last cannot fail.
