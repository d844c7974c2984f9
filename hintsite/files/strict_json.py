"""Parsing JSON strictly, so that duplicate keys and infinite numbers are errors, and with line numbers."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from hintsite.files.text import FileError, decode

MAX_DEPTH = 32
JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]"])')
TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<colon>\s*:)?|[\[\]{}\n]|(?P<number>[-\dNI][\w.+-]*)|\w+')


def read_json(data: bytes) -> object:
    return _parse(decode(data))


def line_of(data: bytes, path: Sequence[str | int]) -> int | None:
    """The line on which the value at `path` starts in a valid file, or None if there is no such value."""
    return next((line for found, line, _ in _walk(decode(data)) if found == tuple(path)), None)


def json_items(text: str) -> Iterator[tuple[int, object]]:
    """The items of an array, or of JSON Lines, each with its line. Joined files keep their byte-order marks."""
    if text.lstrip().startswith("["):
        return zip((line for path, line, _ in _walk(text) if len(path) == 1), _parse(text), strict=True)
    return ((n, _parse(line.lstrip("\ufeff"), n)) for n, line in enumerate(text.split("\n"), 1) if line.strip())


def _parse(text: str, first_line: int = 1) -> Any:
    try:
        document = json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        advice = "Look for a comment, a code fence, a stray comma or line break"
        cause = f"not valid JSON: {error.msg}: column {error.colno}. {advice}"
        raise FileError(cause, first_line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        document = None  # Too deep, or too many digits: the walk refuses either, and knows the line.
    for path, line, token in _walk(text, first_line):
        if token[0] in ("[", "{") and len(path) >= MAX_DEPTH:
            raise FileError(f"values are nested more than {MAX_DEPTH} deep", line)
        if token["number"] and not math.isfinite(float(token[0])):
            raise FileError(f"{token[0]:.60} is not a number that JSON allows", line)
    return document


def _walk(text: str, line: int = 1) -> Iterator[tuple[tuple[str | int, ...], int, re.Match[str]]]:
    """The path, line and first token of every value in a valid document. The standard parser keeps no positions."""
    path: list[str | int] = []
    keys: list[set[str]] = []  # Those seen so far in each open object.
    for token in TOKEN.finditer(text):
        string = json.loads(token["string"]) if token["string"] else ""
        if half := re.search(r"[\ud800-\udfff]", string):
            raise FileError(f"{half[0]!r} is half of a character, such as a cut emoji", line)
        if token["colon"]:
            if string in keys[-1]:
                raise FileError(f"the key {string!r:.60} appears twice", line)
            path[-1] = string
            keys[-1].add(string)
        elif token[0] in ("]", "}"):
            del path[-1], keys[-1]
        elif token[0] != "\n":
            if path and isinstance(path[-1], int):
                path[-1] += 1
            yield tuple(path), line, token
            if token[0] in ("[", "{"):
                path, keys = [*path, -1 if token[0] == "[" else ""], [*keys, set()]
        line += token[0].count("\n")
