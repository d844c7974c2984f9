"""From JSON to typed results. Unknown fields are ignored; a missing or mistyped one is a `BadResponse`."""

from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from datetime import date, datetime
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin

from hintsite_client.errors import BadResponse

T = TypeVar("T")


def parse(kind: type[T], answer: object) -> T:
    """Convert a JSON answer to this type, or raise BadResponse."""
    return cast(T, _parse(kind, answer, "answer"))


def pick(name: str, kind: type[T], answer: object) -> T:
    """Convert one field of a JSON answer to this type, or raise BadResponse."""
    return cast(T, _parse(kind, parse(dict[str, Any], answer).get(name), name))


def _parse(kind: Any, value: object, name: str) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    match value:
        case _ if kind is Any or type(value) is kind:
            return value
        case _ if origin is UnionType:  # Always `X | None`.
            return None if value is None else _parse(arguments[0], value, name)
        case list() if origin is list:
            return [_parse(arguments[0], item, name) for item in value]
        case dict() if origin is dict:
            return {key: _parse(arguments[1], item, name) for key, item in value.items()}
        case dict() if is_dataclass(kind):
            return _parse_fields(kind, value)
        case int() if kind is float:
            return float(value)
        case str() if kind in (date, datetime):
            with suppress(ValueError):
                return kind.fromisoformat(value)
    raise BadResponse(f"The service's {name} is missing or has the wrong type.")


def _parse_fields(kind: Any, answer: dict[str, object]) -> object:
    values = {}
    for field in fields(kind):
        name = field.metadata.get("sent_as", field.name)
        is_required = field.default is MISSING and field.default_factory is MISSING
        if is_required or (answer.get(name) is not None and not name.startswith("_")):
            values[field.name] = _parse(field.type, answer.get(name), name)
    return kind(**values)
