"""The fields that a user may change, however the change arrives."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from hintsite.core.api.fields import Input, Moment, StoredText
from hintsite.language.text import tidy
from preferences.models import Kind, Polarity
from preferences.names import MAX_NAME_LENGTH, as_name, validate_category, validate_key
from preferences.reading import holds_secret
from preferences.reading.definitions import MAX_NOTE, MAX_QUALIFIER, MAX_VALUE


class OneLine(StoredText):
    """Text tidied onto one line. A password or a card number is refused."""

    default_error_messages = {"secret": "This looks like a password or a card number, which are never stored."}

    def to_internal_value(self, data: Any) -> str:
        # A line break would let a value pose as another line of the preview.
        text = tidy(super().to_internal_value(data)).replace("\n", " ")
        if not text and not self.allow_blank:
            self.fail("blank")
        if holds_secret(text):
            self.fail("secret")
        return text


class End(Moment):
    default_error_messages = {"past": "This must be in the future."}

    def run_validation(self, data: Any = serializers.empty) -> datetime | None:
        if data == "":
            return None
        end: datetime = super().run_validation(data).replace(microsecond=0)
        if end <= timezone.now():
            self.fail("past")
        return end


class Edits(Input):
    category = OneLine(required=False, allow_blank=False, max_length=MAX_NAME_LENGTH)
    key = OneLine(required=False, allow_blank=False, max_length=MAX_NAME_LENGTH)
    value = OneLine(required=False, allow_blank=False, max_length=MAX_VALUE)
    polarity = serializers.ChoiceField(
        Polarity.values, required=False, error_messages={"invalid_choice": "This must be like or avoid."}
    )
    qualifier = OneLine(required=False, max_length=MAX_QUALIFIER, help_text="An empty string removes it.")
    kind = serializers.ChoiceField(
        Kind.values, required=False, error_messages={"invalid_choice": "This must be taste, need or style."}
    )
    note = OneLine(required=False, max_length=MAX_NOTE, help_text="An empty string removes it.")
    expires_at = End(required=False, source="ends_at", help_text="Null or an empty string removes it.")

    def to_internal_value(self, data: Any) -> Any:
        # The one null that does not count as absent.
        if isinstance(data, Mapping) and data.get("expires_at", "") is None:
            data = {**data, "expires_at": ""}
        return super().to_internal_value(data)

    def validate_category(self, typed: str) -> str:
        validate_category(name := as_name(typed))
        return name

    def validate_key(self, typed: str) -> str:
        validate_key(name := as_name(typed))
        return name
