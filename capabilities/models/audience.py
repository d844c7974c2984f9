"""Who a hint is for: each attribute that it names must have one of its values."""

import re
import unicodedata
from collections.abc import Mapping

from django.core.exceptions import ValidationError

from hintsite.core.api.fields import is_storable

Value = str | float | bool
Attributes = Mapping[str, Value]

LOCALE = "locale"
MAX_ATTRIBUTES = 50  # No message has more.
MAX_VALUES = 1000
MAX_LENGTH = 255

_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")


class Audience:
    """Tests a user's attributes against those that a hint requires.

    Raises ValidationError unless `definition` is like {"plan": ["pro", "team"]}.
    """

    def __init__(self, definition: object) -> None:
        if not isinstance(definition, dict):
            raise ValidationError('This must be attributes with their values, such as {"plan": ["pro", "team"]}.')
        if len(definition) > MAX_ATTRIBUTES:
            raise ValidationError(f"Name no more than {MAX_ATTRIBUTES} attributes.")
        self._allowed: dict[str, set[str]] = {}
        for name, values in definition.items():
            _validate_attribute(name, values)
            if (attribute := folded(name)) in self._allowed:
                raise named_twice(name)
            self._allowed[attribute] = {_comparable(attribute, value) for value in values}

    def unmet_by(self, attributes: Attributes) -> list[str]:
        """The attributes that are missing or have another value. A user with none such is in the audience."""
        sent = {folded(name): value for name, value in attributes.items()} if self._allowed else {}
        return [
            name
            for name, allowed in self._allowed.items()
            if name not in sent or allowed.isdisjoint(_covering(name, sent[name]))
        ]


def named_twice(name: str) -> ValidationError:
    """The error for an attribute that an audience names twice."""
    return ValidationError(f"“{name[:60]}” is named twice. Give all of its values together.")


def as_typed(value: Value) -> str:
    """The value as staff would type it in a form."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def folded(value: Value) -> str:
    """The value as trimmed, normalised lower-case text."""
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()


def _comparable(name: str, value: Value) -> str:
    """Normalise an attribute's value for comparison.

    A form holds only text, so true is "true", and 3.0 is "3". Version "3.10" is still not "3.1".
    """
    text = folded(value)
    if name == LOCALE:
        return text.partition(".")[0].replace("_", "-")  # en_GB.UTF-8
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


def _covering(name: str, value: Value) -> list[str]:
    """The audience values that would match this one: en-gb and en, for the locale en-GB."""
    text = _comparable(name, value)
    if name != LOCALE:
        return [text]
    parts = text[:MAX_LENGTH].split("-")
    return ["-".join(parts[:length]) for length in range(1, len(parts) + 1)]


def _validate_attribute(name: str, values: object) -> None:
    if not name.strip():
        raise ValidationError("An attribute needs a name.")
    _validate_text(name)
    if not isinstance(values, list) or not all(isinstance(value, str | int | float) for value in values):
        raise ValidationError(f'“{name[:60]}” needs a list of texts, numbers or booleans, such as ["pro"].')
    if not values:
        raise ValidationError(f"“{name[:60]}” needs at least one value.")
    if len(values) > MAX_VALUES:
        raise ValidationError(f"“{name[:60]}” has more than {MAX_VALUES:,} values.")
    for value in map(as_typed, values):
        if not value.strip():
            raise ValidationError(f"“{name[:60]}” has an empty value.")
        _validate_text(value)


def _validate_text(text: str) -> None:
    if not is_storable(text) or "\n" in text or "\r" in text:
        raise ValidationError(f"{text[:60]!a} holds a line break, NUL or half a surrogate pair.")
    if len(text) > MAX_LENGTH:
        raise ValidationError(f"“{text[:60]}…” is longer than {MAX_LENGTH} characters.")
