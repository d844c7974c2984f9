from copy import copy
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from capabilities.admin.preview import Comparison
from capabilities.models import Hint
from hintsite.core.admin.base import TunedByStaffForm
from hintsite.core.line_lists import lines
from hintsite.core.message import MAX_MESSAGE_LENGTH
from hintsite.files import MAX_FILE_BYTES, FileError, encoding_warning, read_messages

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
        help_text="Text with one message a line, or CSV or JSON Lines with a “message” column.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.preview: Comparison | None = None
        self.sample_warning: str | None = None

    def is_valid(self) -> bool:
        """The Preview button stops short of saving: the admin shows the form again, with the outcome."""
        valid = super().is_valid()
        if valid and "_preview" in self.data:
            sample = [message for field in SAMPLE_FIELDS for message in self.cleaned_data[field]]
            self.preview = Comparison(self.instance, sample)
            # A browser forgets an upload, and the next Preview should see the same messages.
            self.data = copy(self.data)
            self.data["sample"] = "\n".join(" ".join(message.split()) for message in sample)  # type: ignore[index]
        return valid and not self.preview

    def clean_sample(self) -> list[str]:
        return _within_limits(list(lines(self.cleaned_data["sample"])))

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
            self._check_as_a_whole(self.instance)

    def _check_as_a_whole(self, hint: Hint) -> None:
        for line in set(lines(hint.examples)) & set(lines(hint.counter_examples)):
            self.add_error("counter_examples", f"“{line[:60]}” is in both lists of examples.")


def _within_limits(messages: list[str]) -> list[str]:
    if len(messages) > MAX_SAMPLE:
        raise forms.ValidationError(f"This is {len(messages):,} messages. A sample can hold {MAX_SAMPLE:,}.")
    for number, message in enumerate(messages, start=1):
        if len(message) > MAX_MESSAGE_LENGTH:
            raise forms.ValidationError(f"Message {number} is longer than {MAX_MESSAGE_LENGTH:,} characters.")
    return messages
