"""The fields that a user may change, however the change arrives."""

from typing import Any

from rest_framework import serializers

from hintsite.core.api.fields import Input, StoredText
from hintsite.language.text import tidy
from preferences.models import Polarity
from preferences.names import MAX_NAME_LENGTH, as_name, validate_category, validate_key
from preferences.reading import holds_secret
from preferences.reading.definitions import MAX_QUALIFIER, MAX_VALUE


class OneLine(StoredText):
    default_error_messages = {"secret": "This looks like a password or a card number, which are never stored."}

    def to_internal_value(self, data: Any) -> str:
        # A line break would let a value pose as another line of the preview.
        text = tidy(super().to_internal_value(data)).replace("\n", " ")
        if not text and not self.allow_blank:
            self.fail("blank")
        if holds_secret(text):
            self.fail("secret")
        return text


class Edits(Input):
    category = OneLine(required=False, allow_blank=False, max_length=MAX_NAME_LENGTH)
    key = OneLine(required=False, allow_blank=False, max_length=MAX_NAME_LENGTH)
    value = OneLine(required=False, allow_blank=False, max_length=MAX_VALUE)
    polarity = serializers.ChoiceField(
        Polarity.values, required=False, error_messages={"invalid_choice": "This must be like or avoid."}
    )
    qualifier = OneLine(required=False, max_length=MAX_QUALIFIER, help_text="An empty string removes it.")

    def validate_category(self, typed: str) -> str:
        validate_category(name := as_name(typed))
        return name

    def validate_key(self, typed: str) -> str:
        validate_key(name := as_name(typed))
        return name
