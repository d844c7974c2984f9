"""JSON with nothing silently dropped or rounded to infinity, and the line on which each value stands."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hintsite.files.errors import FileError, quoted
from hintsite.files.text import decode, line_at

MAX_DEPTH = 32

TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*:)?|[\[\]{}]|[^\s\[\]{},:"]+')
HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


class Value(NamedTuple):
    path: tuple[str | int, ...]
    offset: int
    token: str  # For an object or an array, its opening bracket.


def read_json(data: bytes) -> object:
    text = decode(data)
    if not text.strip():
        raise FileError("the file is empty")
    return parse_json(text)


def line_of(data: bytes, path: Sequence[str | int]) -> int | None:
    """Where the value at `path` starts, in a file that `read_json` accepts. None if there is no such value."""
    text, wanted = decode(data), tuple(path)
    return next((line_at(text, value.offset) for value in walk(text) if value.path == wanted), None)


def parse_json(text: str) -> object:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise _syntax_error(text, error) from None
    except (RecursionError, ValueError):  # Too deep, or too many digits: the check finds the line.
        _check(text)
        raise FileError("this JSON is too large to read") from None
    _check(text)
    return document


def walk(text: str) -> Iterator[Value]:
    """Every value of a valid document, in order. The standard parser keeps no positions."""
    path: list[str | int] = []
    for token in TOKEN.finditer(text):
        if token["colon"]:
            path[-1] = _string(token["string"])
        elif token[0] in ("]", "}"):
            path.pop()
        else:
            if path and isinstance(path[-1], int):
                path[-1] += 1
            yield Value(tuple(path), token.start(), token[0])
            if token[0] in ("[", "{"):
                path.append(-1 if token[0] == "[" else "")


def _string(token: str) -> str:
    return json.loads(token) if "\\" in token else token[1:-1]


def _check(text: str) -> None:
    keys: list[set[str | int]] = []  # Those seen so far in each open object or array.
    for value in walk(text):
        del keys[len(value.path) :]
        if cause := _fault(value) or (keys and _key_fault(value.path[-1], keys[-1])):
            raise FileError(cause, line_at(text, value.offset))
        if keys:
            keys[-1].add(value.path[-1])
        keys.append(set())


def _fault(value: Value) -> str | None:
    if value.token in ("[", "{"):
        return f"values are nested more than {MAX_DEPTH} deep" if len(value.path) >= MAX_DEPTH else None
    if value.token.startswith('"'):
        return _text_fault(_string(value.token))
    if value.token in ("NaN", "Infinity", "-Infinity"):
        return f"{value.token} is not a number that JSON allows"
    if (number := re.match(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?", value.token)) and math.isinf(float(number[0])):
        return f"the number {quoted(value.token)} is too large"
    return None


def _key_fault(key: str | int, earlier: set[str | int]) -> str | None:
    if key in earlier:
        return f"the key {quoted(key)} appears twice"
    return _text_fault(key) if isinstance(key, str) else None


def _text_fault(text: str) -> str | None:
    half = HALF_A_CHARACTER.search(text)
    return f"{quoted(half[0])} is half of a character, such as a cut emoji" if half else None


def _syntax_error(text: str, error: json.JSONDecodeError) -> FileError:
    before, rest = text[: error.pos].rstrip(), text[error.pos :].strip()
    if not rest:
        return FileError("not valid JSON: it ends too early", line_at(text, len(before)))
    if before.endswith(",") and rest[0] in "]}":
        return FileError(f"not valid JSON: remove the comma before {rest[0]}", line_at(text, len(before)))
    if rest[0] in "'\u2018\u2019\u201c\u201d":
        return FileError(f'not valid JSON: use straight double quotes (") at column {error.colno}', error.lineno)
    if rest.startswith(("//", "/*", "#")):
        return FileError("not valid JSON: remove the comment", error.lineno)
    problem = error.msg.removesuffix(" at")
    return FileError(f"not valid JSON: {problem[0].lower()}{problem[1:]} at column {error.colno}", error.lineno)
