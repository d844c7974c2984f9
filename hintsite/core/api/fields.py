"""The fields and base serializers that validate the API's input."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from typing import Any, Self
from zoneinfo import ZoneInfo, available_timezones

from django.core.validators import ProhibitNullCharactersValidator
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.validators import ProhibitSurrogateCharactersValidator

from hintsite.core.message import MAX_MESSAGE_LENGTH, RECENT_MESSAGES_READ
from hintsite.core.models import UserKey
from hintsite.core.models.users import MAX_ID_LENGTH
from hintsite.files import parse_time

_REFUSE_ODD_CHARACTERS = (ProhibitNullCharactersValidator, ProhibitSurrogateCharactersValidator)


class AnyText(serializers.CharField):
    """A JSON string exactly as sent: never trimmed, and never made from another type."""

    default_error_messages = {"invalid": "This must be a string."}

    def __init__(self, *, max_length: int | None = None, allow_blank: bool = True, **options: Any) -> None:
        super().__init__(trim_whitespace=False, allow_blank=allow_blank, **options)
        self.max_length = max_length
        self.validators = [check for check in self.validators if not isinstance(check, _REFUSE_ODD_CHARACTERS)]

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        if self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return data


class StoredText(AnyText):
    """A string that the database can store."""

    default_error_messages = {"unstorable": "This must not hold NUL or half a surrogate pair."}

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        if not is_storable(text):
            self.fail("unstorable")
        return text


class ExternalId(StoredText):
    """An id that the chat server chose. A JSON integer is converted to a string."""

    default_error_messages = {"invalid": "This must be a string or an integer."}

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_ID_LENGTH, allow_blank=not options.get("required", True), **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(str(data) if type(data) is int else data)


class RecentMessages(serializers.ListField):
    child = AnyText()

    def to_internal_value(self, data: Any) -> list[Any]:
        last = data[-RECENT_MESSAGES_READ:] if isinstance(data, list) else data
        return [message[-MAX_MESSAGE_LENGTH:] for message in super().to_internal_value(last)]


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "number"}, {"type": "boolean"}]})
class Scalar(serializers.Field[Any, Any, Any, Any]):
    default_error_messages = {"invalid": "This must be a string, a number or a boolean."}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str | int | float):
            self.fail("invalid")
        return data


@extend_schema_field(OpenApiTypes.DATETIME)
class Moment(serializers.Field[datetime, Any, str, Any]):
    def to_internal_value(self, data: Any) -> datetime:
        try:
            return parse_time(data)
        except ValueError as cause:
            raise serializers.ValidationError(str(cause)) from None


class TimeZone(AnyText):
    default_error_messages = {"unknown": "This must be a name such as America/Los_Angeles."}

    def run_validation(self, *data: Any) -> Any:
        return super().run_validation(*data) or None  # An empty string counts as absent.

    def to_internal_value(self, data: Any) -> Any:
        if (name := super().to_internal_value(data)) not in _zone_names():
            self.fail("unknown")
        return ZoneInfo(name)


_zone_names = cache(available_timezones)


class Input(serializers.Serializer[Any]):
    """Validates a body or a query. A field that is null counts as absent."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            data = {name: value for name, value in data.items() if value is not None}
        return super().to_internal_value(data)

    @classmethod
    def parse(cls, data: Any) -> dict[str, Any]:
        """Return the validated values, or raise ValidationError."""
        values: dict[str, Any] = cls._shared().run_validation(data)
        return values

    @classmethod
    @cache
    def _shared(cls) -> Self:
        """A serializer that requests share. Validating keeps no state, and building the fields is slow."""
        return cls()


class UserInput(Input):
    user_id = ExternalId(help_text="The chat server's own id for the user, compared exactly.")

    def validate_user_id(self, user_id: str) -> UserKey:
        return UserKey(user_id)


_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def is_storable(text: str) -> bool:
    """Whether the text has no NUL, which PostgreSQL refuses, and no lone surrogate, which UTF-8 cannot hold."""
    return not _UNSTORABLE.search(text)
