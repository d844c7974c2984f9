"""CSV as spreadsheets and databases export it. Cells are never trimmed or altered."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from hintsite.files.errors import FileError, quoted

DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 20

EXCEL_DELIMITER_LINE = re.compile(r'"?sep=(?P<delimiter>[^"\w ])"?[,;\t]*\n', re.IGNORECASE)
PSQL_FOOTER = re.compile(r"\(\d+ rows?\)")
LINE = re.compile(r"[^\n]*\n|[^\n]+")  # str.splitlines() also splits at characters that a message may hold.


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    fields: dict[str, object]


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]

    @cached_property
    def width(self) -> int:
        """Up to the last named column."""
        return max((number for number, name in enumerate(self.names, 1) if name), default=0)


def column_name(title: str) -> str:
    """'User ID', 'user-id' and 'userId' are all user_id."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", title)
    return "_".join(re.findall(r"[^\W_]+", words.lower()))


def find_header(text: str, required: Sequence[str]) -> Header | None:
    """The first line that names the most required columns, split by the delimiter that gives it the most."""
    declared = EXCEL_DELIMITER_LINE.match(text)
    delimiters = declared["delimiter"] if declared else DELIMITERS
    lines = list(enumerate(text.split("\n", MAX_TITLE_LINES + 1)[: MAX_TITLE_LINES + 1], 1))
    headers = [_header(number, line, each) for number, line in lines[bool(declared) :] for each in delimiters]
    return max(
        (header for header in headers if header.width),
        key=lambda header: (len(set(required) & set(header.names)), -header.line, header.width),
        default=None,
    )


def required_header(text: str, required: Sequence[str]) -> Header:
    header = find_header(text, required)
    if header is None:
        raise FileError("the file has no header row" if text.strip() else "the file is empty")
    if missing := [name for name in required if name not in header.names]:
        raise FileError(f"the header has no column named {' or '.join(missing)}", header.line)
    return header


def read_table(text: str, header: Header) -> Iterator[Row]:
    if repeated := [name for name, count in Counter(header.names).items() if name and count > 1]:
        raise FileError(f"the column {quoted(repeated[0])} appears twice", header.line)
    records = [record for record in _records(text, header) if _holds_data(record[1], header)]
    # Some tools end every row with a delimiter. In one row alone, it points to a shifted cell.
    widest = max(len(header.names), min((len(cells) for _, cells in records), default=0))
    for line, cells in records:
        if not header.width <= len(cells) <= widest or any(cell.strip() for cell in cells[header.width :]):
            raise FileError(_ragged(cells, header), line)
        yield Row(line, {name: cell for name, cell in zip(header.names, cells, strict=False) if name and cell})


def _header(number: int, line: str, delimiter: str) -> Header:
    try:
        titles = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        titles = []
    return Header(number, delimiter, [column_name(title) for title in titles])


def _records(text: str, header: Header) -> Iterator[tuple[int, list[str]]]:
    header_line, *lines = LINE.findall(text)[header.line - 1 :]
    spaced = _is_spaced(header_line, lines, header.delimiter)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=spaced, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise FileError("a cell is too long, or its quote is never closed", line) from None
        raise FileError('a quoted cell does not end with its quote; write a quote inside one as ""', line) from None


def _is_spaced(header_line: str, lines: list[str], delimiter: str) -> bool:
    """Typed as "a, b, c" from the header on: the space is then part of the delimiter, not of the cell."""

    def has_space(line: str) -> bool:
        return line.partition(delimiter)[2].startswith(" ")

    return has_space(header_line) and any(map(has_space, lines))


def _holds_data(cells: list[str], header: Header) -> bool:
    """Not so a blank row, psql's footer, or the header again where two exports were joined."""
    filled = [cell for cell in cells if cell.strip()]
    if not filled or (len(filled) == 1 and PSQL_FOOTER.fullmatch(cells[0])):
        return False
    same_titles = (column_name(cell) == name for cell, name in zip(cells, header.names, strict=False))
    return not (len(cells) >= header.width > 1 and all(same_titles))


def _ragged(cells: list[str], header: Header) -> str:
    cause = f"the header has {header.width} columns but this row has {len(cells)}"
    return f"{cause}; put quotes around a cell that holds {header.delimiter!r}" if len(cells) > header.width else cause
