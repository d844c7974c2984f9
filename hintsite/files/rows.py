"""Rows from CSV, JSON Lines or a JSON array, told apart by content. Cells are never trimmed or altered."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import NamedTuple

from hintsite.files.chat_logs import is_chat, users_lines
from hintsite.files.strict_json import JSON_START, json_items, read_json
from hintsite.files.text import FileError, decode

MAX_TITLE_LINES = 20
_CHAT_COLUMNS = ("role", "content")


class Row(NamedTuple):
    line: int
    fields: dict[str, object]


def read_rows(data: bytes, *, required: Sequence[str]) -> Iterator[Row]:
    """The file's rows, without empty cells and nulls. The header, or each object, must have the `required` names."""
    if JSON_START.match(text := decode(data)):
        return (_json_row(line, item, required) for line, item in json_items(text))
    line, delimiter, names = _find_header(text, required)
    if not set(required) <= set(names) and any(map(JSON_START.match, text.split("\n"))):
        raise FileError("remove the title or comment above the JSON", line=1)
    return _table_rows(text, line, delimiter, names, required)


def read_messages(data: bytes) -> list[str]:
    """The file's `message` column, or the user's lines of a chat log, or else its lines."""
    if (chat := read_chat(data)) is not None:
        return [str(row.fields["message"]) for row in chat if "message" in row.fields]
    if JSON_START.match(text := decode(data)):
        rows = [_json_row(n, {"message": item} if isinstance(item, str) else item) for n, item in json_items(text)]
        if rows and not any("message" in row.fields for row in rows):
            raise FileError("no row has a field named message", rows[0].line)
    else:
        line, delimiter, names = _find_header(text, ["message"])
        above = [other for other in text.split("\n")[: line - 1] if other.strip() and not other.startswith("sep=")]
        if "message" not in names and is_table(text):  # Whole rows would be offered as examples, emails and all.
            raise FileError("this is a table with no column named message; give that name to the messages' column")
        if "message" not in names or (above and not any(names[1:])):  # Further down, the bare word is a message.
            return [message for message in text.split("\n") if message.strip()]
        # In a lone column a comma is part of the message. No text holds a zero byte, so that splits nothing.
        rows = list(_table_rows(text, line, delimiter if len(names) > 1 else "\0", names, ["message"]))
    if odd := [row for row in rows if not isinstance(row.fields.get("message", ""), str)]:
        raise FileError("message must be text", odd[0].line)
    return [str(row.fields["message"]) for row in rows if row.fields.get("message")]


def read_chat(data: bytes) -> list[Row] | None:
    """The user's lines of a log in the `role` and `content` form, each as `message`. None for any other file."""
    if JSON_START.match(text := decode(data)):
        if '"role"' not in text:
            return None
        is_one_object = re.match(r"\s*\{\s*\n", text)  # Laid out over many lines, as no line of JSON Lines is.
        items = [(1, read_json(data))] if is_one_object else json_items(text)
        rows = [_json_row(line, item) for line, item in items if isinstance(item, dict)]
    else:
        line, delimiter, names = _find_header(text, _CHAT_COLUMNS)
        is_log = set(_CHAT_COLUMNS) <= set(names)
        rows = list(_table_rows(text, line, delimiter, names, _CHAT_COLUMNS)) if is_log else []
    if not any(is_chat(row.fields) for row in rows):
        return None
    rows = [row for row in rows if is_chat(row.fields) or "message" in row.fields or "type" in row.fields]  # Or events.
    return [
        Row(line, {column_name(name): value for name, value in own.items() if value is not None})
        for line, fields in rows
        for own in (users_lines(fields, line) if is_chat(fields) else [fields])
    ]


def is_table(text: str) -> bool:
    """Whether a row near the top has several cells, and nearly all under it, but for a footer, have as many."""
    for delimiter in ",;\t|":
        reader = csv.reader(StringIO(text[: csv.field_size_limit()], newline=""), delimiter=delimiter)
        rows = [row for row in reader if "".join(row).strip()]
        for start, first in enumerate(rows[: MAX_TITLE_LINES + 1]):
            under = rows[start + 1 :]
            is_spaced = any(cell.startswith(" ") for cell in first)  # As in a sentence.
            has_phrases = any(" " in cell.strip() for cell in first)
            if len(first) < 2 or (is_spaced and has_phrases):
                continue
            fewest_rows = 3 if len(first) == 2 and (is_spaced or has_phrases) else 1  # "yes, please" is weak evidence.
            if sum(len(row) >= len(first) for row in under) >= max(fewest_rows, 0.8 * (len(under) - 1), start):
                return True
    return False


def column_name(title: str) -> str:
    """'User ID', 'user-id' and 'userId' are all user_id."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", title).lower()))


def _check_names(names: list[str], required: Sequence[str], line: int, holder: str, noun: str) -> None:
    if missing := [name for name in required if name not in names]:
        raise FileError(f"{holder} has no {noun} named {' or '.join(missing)}", line)
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise FileError(f"the {noun} {repeated[0]!r:.60} appears twice", line)


def _json_row(line: int, item: object, required: Sequence[str] = ()) -> Row:
    if not isinstance(item, dict):
        raise FileError("each row must be a JSON object", line)
    _check_names([column_name(key) for key in item], required, line, "this row", "field")
    return Row(line, {column_name(key): value for key, value in item.items() if value is not None})


def _find_header(text: str, required: Sequence[str]) -> tuple[int, str, list[str]]:
    """The header's line number, delimiter and column names. It is the first line with the most `required` names."""
    headers = [
        (
            line,
            delimiter,
            list(map(column_name, next(csv.reader([titles[: csv.field_size_limit()]], delimiter=delimiter)))),
        )
        for line, titles in enumerate(text.split("\n")[: MAX_TITLE_LINES + 1], 1)
        for delimiter in [*",;\t|", *re.findall(r'^sep=([^"\w\s])', text[:5])]  # Excel may declare its own.
    ]
    return max(headers, key=lambda header: (len(set(required) & set(header[2])), -header[0], len(header[2])))


def _table_rows(text: str, start: int, delimiter: str, names: list[str], required: Sequence[str]) -> Iterator[Row]:
    _check_names(names, required, start, "the header", "column")
    width = max(number for number, name in enumerate(names, 1) if name)
    records = [(line, cells) for line, cells in _records(text, start, delimiter) if _holds_data(cells, names[:width])]
    # Some tools end every row with a delimiter. In one row alone, it points to a shifted cell.
    widest = max(len(names), min((len(cells) for _, cells in records), default=0))
    for line, cells in records:
        if not width <= len(cells) <= widest or "".join(cells[width:]).strip():
            fix = f"; put quotes around a cell that holds {delimiter!r}" if len(cells) > width else ""
            raise FileError(f"the header has {width} columns but this row has {len(cells)}{fix}", line)
        yield Row(line, {name: cell for name, cell in zip(names, cells, strict=False) if name and cell})


def _records(text: str, start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = re.split(r"(?<=\n)", text)[start - 1 :]
    spaced = [line.partition(delimiter)[2].startswith(" ") for line in lines]  # Typed as "a, b", from the header on.
    reader = csv.reader(lines[1:], delimiter=delimiter, skipinitialspace=spaced[0] and any(spaced[1:]), strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise FileError(f"a quoted cell does not end with its quote, or is too long ({error})", line) from None


def _holds_data(cells: list[str], names: list[str]) -> bool:
    """False for a blank row, psql's footer, or a repeated header where two exports were joined."""
    is_header = len(names) > 1 and [column_name(cell) for cell in cells[: len(names)]] == names
    return not is_header and not re.fullmatch(r"(\(\d+ rows?\))?\s*", " ".join(cells))
