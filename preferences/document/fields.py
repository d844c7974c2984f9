"""What a preferences.json may say about itself, a group and one preference."""

import re
from typing import Any

from rest_framework import serializers

from hintsite.core.api.fields import Input, Moment, StoredText
from hintsite.language.text import visible
from preferences.models import Kind, Polarity
from preferences.names import MAX_NAME_LENGTH, validate_key
from preferences.reading.definitions import MAX_NOTE, MAX_QUALIFIER, MAX_VALUE

_CONTROL_SPACE = re.compile("[\v\f\x1c-\x1f\x85]")
# A terminal's colour or cursor code, link or title.
_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*(?:\a|\x1b\\)|\x1b\([0B]")


def printable(text: str) -> str:
    """The text as a reader sees it, without terminal codes and invisible characters."""
    return visible(_TERMINAL_CODE.sub("", _CONTROL_SPACE.sub(" ", text)))


class _Printable(StoredText):
    def to_internal_value(self, data: Any) -> str:
        return printable(super().to_internal_value(data))


class _Sources(serializers.ListField):
    child = _Printable()

    def to_internal_value(self, data: Any) -> list[Any]:
        return super().to_internal_value([data] if isinstance(data, str) else data)


class Facts(Input):
    confidence = serializers.FloatField(required=False, min_value=0, max_value=1)
    learned_from = _Sources(required=False, source="sources")
    last_updated = Moment(required=False, source="updated_at")


class Header(Input):
    last_updated = Moment(required=False, source="updated_at")


class Detail(Facts):
    key = _Printable(allow_blank=False)
    value = _Printable(allow_blank=False, max_length=MAX_VALUE)
    polarity = serializers.ChoiceField(Polarity.values)
    qualifier = _Printable(required=False, max_length=MAX_QUALIFIER)
    kind = serializers.ChoiceField(Kind.values, required=False)
    note = _Printable(required=False, max_length=MAX_NOTE)
    expires_at = Moment(required=False, source="ends_at")
    cue = _Printable(required=False, max_length=MAX_NAME_LENGTH)
    created_at = Moment(required=False)
    details_only = serializers.BooleanField(default=False)
    outside_avoid = serializers.BooleanField(default=False)

    def validate_key(self, key: str) -> str:
        validate_key(key)
        return key
