"""The fields of a row that staff tune, to and from JSON. A field's kind is the type that it has in a file."""

from collections.abc import Sequence
from typing import Any

from hintsite.core.api.fields import is_storable
from hintsite.core.line_lists import lines
from hintsite.files import FileError, line_of

Path = Sequence[str | int]

_TYPE_NAMES = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list of texts",
    dict: "an object",
}


class BadDefinition(ValueError):
    """A wrong value in a configuration file, with its JSON path."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{'.'.join(str(step)[:100] for step in path)}: {cause}")
        self.path = path

    def in_file(self, data: bytes) -> FileError:
        """This error as a FileError at the value's line or, if the file leaves it out, at its parent's."""
        found = (line_of(data, self.path[:depth]) for depth in range(len(self.path), 0, -1))
        return FileError(str(self), line=next(filter(None, found), None))


def file_value(column: Any, kind: type) -> Any:
    """Convert a model field's value to its form in a file."""
    if kind is list:
        return list(lines(column))
    if kind is dict and isinstance(column, dict):
        return dict(sorted(column.items()))  # PostgreSQL keeps an order of its own.
    if isinstance(column, float) and column.is_integer():
        return int(column)
    return None if column == "" else column


def column_value(path: Path, value: object, kind: type) -> Any:
    """Check a file's value, and convert it to what the model stores.

    It is read as the admin's form would: text is trimmed, and 20.0 is a whole number.
    """
    if kind is str and isinstance(value, str | None):
        value = (value or "").strip()
    elif kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    elif kind is list:
        return "\n".join(lines("\n".join(entries(path, value))))
    return of_kind(path, value, kind)


def entries(path: Path, value: object) -> list[str]:
    """Return the value if it is a list of one-line texts, or raise BadDefinition."""
    texts: list[str] = of_kind(path, value, list)
    for index, text in enumerate(texts):
        if "\n" in of_kind([*path, index], text, str):
            raise BadDefinition([*path, index], "an entry must fit on one line")
    return texts


def of_kind(path: Path, value: Any, kind: type) -> Any:
    """Return the value if it has this JSON type and can be stored, or raise BadDefinition."""
    if type(value) not in ((int, float) if kind is float else (kind,)):
        raise BadDefinition(path, f"this must be {_TYPE_NAMES[kind]}")
    if kind is str and not is_storable(value):
        raise BadDefinition(path, "this holds NUL or half a surrogate pair")
    if kind in (int, float) and abs(value) > 1e9:
        raise BadDefinition(path, "this number is too large")
    return value
