from copy import copy
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from capabilities.admin.preview import Comparison
from capabilities.models import Hint
from capabilities.models.hint import without_identifiers
from hintsite.core.admin.base import TunedByStaffForm
from hintsite.core.line_lists import lines
from hintsite.core.message import MAX_MESSAGE_LENGTH
from hintsite.files import MAX_FILE_BYTES, FileError, encoding_warning, is_table, read_messages
from hintsite.files.strict_json import JSON_START

MAX_SAMPLE = 10_000
SAMPLE_FIELDS = ["sample", "sample_file"]


class HintForm(TunedByStaffForm[Hint]):
    sample = forms.CharField(
        label="Paste messages",
        required=False,
        widget=forms.Textarea({"rows": 4, "class": "lines", "wrap": "off", "autocomplete": "off"}),
        help_text="One a line.",
    )
    sample_file = forms.FileField(
        label="Or upload them",
        required=False,
        help_text="Text with one message a line, or CSV or JSON Lines with “message”, or “role” and “content”.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.preview: Comparison | None = None
        self.sample_warning: str | None = None

    def is_valid(self) -> bool:
        """Validate. If Preview was pressed, build the preview and return False, so that nothing is saved."""
        valid = super().is_valid()
        sample = [message for field in SAMPLE_FIELDS for message in getattr(self, "cleaned_data", {}).get(field, [])]
        if valid and "_preview" in self.data:
            self.preview = Comparison(self.instance, sample)
        if sample and "sample" not in self.errors:
            # A browser forgets an upload, and the next Preview should see the same messages.
            self.data = copy(self.data)
            self.data["sample"] = "\n".join(" ".join(message.split()) for message in sample)  # type: ignore[index]
        return valid and not self.preview

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if twin := Hint.objects.filter(slug__iexact=slug).exclude(slug=slug).first():
            raise forms.ValidationError(f"The hint “{twin.slug}” differs from this only in case. Choose another.")
        return slug

    def clean_examples(self) -> str:
        return self._with_new_lines_masked("examples")

    def clean_counter_examples(self) -> str:
        return self._with_new_lines_masked("counter_examples")

    def _with_new_lines_masked(self, field: str) -> str:
        """The field's text, with email addresses and long numbers masked in the lines that were added."""
        saved, typed = set(lines(getattr(self.instance, field))), self.cleaned_data[field].split("\n")
        return "\n".join(line if line.strip() in saved else without_identifiers(line) for line in typed)

    def clean_sample(self) -> list[str]:
        pasted = self.cleaned_data["sample"]
        try:
            return _within_limits(
                read_messages(pasted.encode()) if is_table(pasted) or JSON_START.match(pasted) else list(lines(pasted))
            )
        except FileError as error:
            raise forms.ValidationError(f"These cannot be read: {error}") from None

    def clean_sample_file(self) -> list[str]:
        upload: UploadedFile | None = self.cleaned_data["sample_file"]
        if upload is None:
            return []
        if (upload.size or 0) > MAX_FILE_BYTES:
            raise forms.ValidationError(f"The file is larger than {MAX_FILE_BYTES // 2**20} MiB.")
        self.sample_warning = encoding_warning(data := upload.read())
        try:
            return _within_limits(read_messages(data))
        except FileError as error:
            raise forms.ValidationError(f"The file cannot be read: {error}") from None

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.errors:
            for line in set(lines(self.instance.examples)) & set(lines(self.instance.counter_examples)):
                self.add_error("counter_examples", f"“{line[:60]}” is in both lists of examples.")


def _within_limits(messages: list[str]) -> list[str]:
    """Return the sample, or raise ValidationError if it has too many messages or one is too long."""
    if len(messages) > MAX_SAMPLE:
        raise forms.ValidationError(f"This is {len(messages):,} messages. A sample can hold {MAX_SAMPLE:,}.")
    for number, message in enumerate(messages, start=1):
        if len(message) > MAX_MESSAGE_LENGTH:
            raise forms.ValidationError(f"Message {number} is longer than {MAX_MESSAGE_LENGTH:,} characters.")
    return messages
