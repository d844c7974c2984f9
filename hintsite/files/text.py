"""From a path to bytes, and from bytes to text."""

import codecs
import re
from os import PathLike
from pathlib import Path

from hintsite.files.errors import FileError

MAX_FILE_BYTES = 5 * 1024 * 1024

BYTE_ORDER_MARKS = {  # UTF-32 comes first: its little-endian mark starts with UTF-16's.
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
}
CODE_FENCE = re.compile(r"```\w*(?P<inside>\n.*\n)```\s*", re.DOTALL)
# What another code page looks like when it is read as Windows-1252.
NOT_WESTERN = re.compile(
    r"[À-ÿ]{4}"  # Cyrillic, Greek, Hebrew, Arabic
    r"|[^\x00-\x7f]{6}"  # Chinese, Japanese, Korean
    r"|[\ufffd\u0192\u201a\u2020\u2021\u02c6\u02dc\u017d\u00a4\u00a6\u00a8\u00ac\u00af\u00b8]"  # Mac Roman, DOS
    r"|[³¹¼¾£¥¿][a-z]{2}(?<!¿..)|[a-z][³¹¼¾£¥¿][a-z]"  # Central European
)


def read_file(path: str | PathLike[str], *, limit: int | None = MAX_FILE_BYTES) -> bytes:
    """Reads up to the limit and never asks for the size, so a pipe works too."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(-1 if limit is None else limit + 1)
    except IsADirectoryError:
        raise FileError(f"{path} is a folder, not a file") from None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None
    if limit is not None and len(data) > limit:
        raise FileError(f"{path} is larger than the limit of {limit:,} bytes")
    return data


def decode(data: bytes) -> str:
    """The text, without a byte-order mark and with every line ending as a line feed."""
    for signature, kind in NOT_TEXT.items():
        if data.startswith(signature):
            raise FileError(f"this is {kind}, not text; save it as CSV or JSON in UTF-8")
    text = _with_line_feeds(_decode(data)).lstrip("\ufeff").removesuffix("\x1a")  # DOS ends a file with Ctrl-Z.
    if "\0" in text:
        raise FileError("a zero byte shows that this is not text; save it as UTF-8", line_at(text, text.index("\0")))
    return _without_code_fence(text)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _decode(data: bytes) -> str:
    encoding = _evident_encoding(data)
    try:
        return data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding is None and (text := _as_windows_1252(data)):
            return text
        before = _with_line_feeds(data[: error.start].decode(encoding or "UTF-8"))
        cause = f"byte 0x{data[error.start]:02X} is not valid {encoding or 'UTF-8'}; save the file as UTF-8"
        raise FileError(cause, line_at(before, len(before))) from None


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, the zero bytes that pad ASCII characters give the width and the byte order away.
    sample = data[:4096]
    zeros = [sample[start::4].count(0) * 4 / max(len(sample), 1) for start in range(4)]
    if zeros[3] >= 1 and zeros[2] > 0.5:
        return "UTF-32-LE"
    if zeros[0] >= 1 and zeros[1] > 0.5:
        return "UTF-32-BE"
    even, odd = (zeros[0] + zeros[2]) / 2, (zeros[1] + zeros[3]) / 2
    if max(even, odd) > 0.1 + 4 * min(even, odd):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None


def _as_windows_1252(data: bytes) -> str | None:
    """Excel's default. Almost any bytes decode that way, so the result must also look right."""
    is_damaged_utf8 = not data.decode("UTF-8", errors="ignore").isascii()
    text = data.decode("cp1252", errors="replace")
    return None if is_damaged_utf8 or NOT_WESTERN.search(text) else text


def _without_code_fence(text: str) -> str:
    """As copied from a chat or a README. The first line stays, empty, so that line numbers hold."""
    fenced = CODE_FENCE.fullmatch(text)
    return fenced["inside"] if fenced else text


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
