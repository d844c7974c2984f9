"""Rows from CSV, JSON Lines or a JSON array, told apart by content."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hintsite.files.errors import FileError, quoted
from hintsite.files.strict_json import parse_json, walk
from hintsite.files.tables import Header, Row, column_name, find_header, read_table, required_header
from hintsite.files.text import decode

JSON_LINES = re.compile(r'\s*\{\s*["}]')
JSON_ARRAY = re.compile(r'\s*\[\s*[{\]"]')
JSON_FURTHER_DOWN = re.compile(r'^(\[?\{ *"|\[$)', re.MULTILINE)


def read_rows(data: bytes, *, required: Sequence[str]) -> Iterator[Row]:
    """`required` names what the header, or each JSON object, must have. Empty cells and nulls are left out."""
    text = decode(data)
    if not _is_json(text):
        yield from read_table(text, _required_header(text, required))
        return
    for line, item in _json_items(text):
        yield _json_row(line, item, required)


def read_messages(data: bytes) -> list[str]:
    """The `message` column of a table or a log; failing that, one message a line."""
    text = decode(data)
    if _is_json(text):
        items = _json_items(text)
        rows = [_json_row(line, {"message": item} if isinstance(item, str) else item, ()) for line, item in items]
        if rows and not any("message" in row.fields for row in rows):
            raise FileError("no row has a field named message", rows[0].line)
    elif header := _header_with_messages(text):
        # In a lone column a comma is part of the message. No text holds a zero byte, so that splits nothing.
        rows = list(read_table(text, header if len(header.names) > 1 else replace(header, delimiter="\0")))
    else:
        return [line for line in text.split("\n") if line.strip()]
    return [_message(row) for row in rows if row.fields.get("message", "") != ""]


def _is_json(text: str) -> bool:
    return bool(JSON_LINES.match(text) or JSON_ARRAY.match(text))


def _required_header(text: str, required: Sequence[str]) -> Header:
    try:
        return required_header(text, required)
    except FileError:
        if JSON_FURTHER_DOWN.search(text):
            raise FileError("remove the title or comment above the JSON", line=1) from None
        raise


def _json_items(text: str) -> Iterator[tuple[int, object]]:
    return _array_items(text) if JSON_ARRAY.match(text) else _line_items(text)


def _array_items(text: str) -> Iterator[tuple[int, object]]:
    items = parse_json(text)
    assert isinstance(items, list)
    starts = (value.offset for value in walk(text) if len(value.path) == 1)
    line, counted_to = 1, 0
    for start, item in zip(starts, items, strict=True):
        line, counted_to = line + text.count("\n", counted_to, start), start
        yield line, item


def _line_items(text: str) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, parse_json(line.lstrip("\ufeff"))  # Joined files keep their byte-order marks.
        except FileError as error:
            raise FileError(f"{error.cause} (JSON Lines has one whole object on each line)", number) from None


def _json_row(line: int, item: object, required: Sequence[str]) -> Row:
    if not isinstance(item, dict):
        raise FileError("each row must be a JSON object", line)
    fields: dict[str, object] = {}
    for key, value in item.items():
        if (name := column_name(key)) in fields:
            raise FileError(f"the field {quoted(name)} appears twice", line)
        fields[name] = value
    if missing := [name for name in required if name not in fields]:
        raise FileError(f"this row has no field named {' or '.join(missing)}", line)
    return Row(line, {name: value for name, value in fields.items() if value is not None})


def _header_with_messages(text: str) -> Header | None:
    header = find_header(text, ["message"])
    if header is None or "message" not in header.names:
        return None
    # Further down a list of messages, the bare word is one of them.
    lines_above = text.split("\n", header.line)[: header.line - 1]
    is_first = all(not line.strip() or line.startswith("sep=") for line in lines_above)
    return header if header.width > 1 or is_first else None


def _message(row: Row) -> str:
    message = row.fields["message"]
    if not isinstance(message, str):
        raise FileError("message must be text", row.line)
    return message
