"""The rows that staff edit to change what the assistant says, and what it takes for a yes or a no."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from simple_history.models import HistoricalRecords

from hintsite.core.install.defaults import read_toml

MAX_LINE_LENGTH = 2000


@dataclass(frozen=True, kw_only=True)
class Line:
    """One table of defaults/voice.toml."""

    when: str
    standard: str
    casual: str | None = None
    placeholders: Sequence[str] = ()
    shows: Sequence[str] = ()
    shows_too: str = ""
    may_be_empty: bool = False
    answer: str = ""  # The answer that its words give, for a line that is read and not filled in.

    @classmethod
    def of(cls, table: dict[str, Any]) -> "Line":
        standard = table["standard"]
        return cls(**table) if isinstance(standard, str) else cls.of(table | {"standard": "\n".join(standard)})

    def problem_with(self, text: str) -> str | None:
        if not text.strip():
            return None if self.may_be_empty else "This must not be empty."
        if len(text) > MAX_LINE_LENGTH:
            return f"This may have {MAX_LINE_LENGTH} characters, and has {len(text)}."
        return None if self.answer else self._problem_with_placeholders(text)

    def _problem_with_placeholders(self, text: str) -> str | None:
        try:
            fields = [field for field in Formatter().parse(text) if field[1] is not None]
        except ValueError:
            return "A brace is not closed, or not opened. Write {{ or }} for a brace of its own."
        for _, name, spec, conversion in fields:
            if name not in self.placeholders or spec or conversion:
                typed = f"{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}"
                known = f"Use {_braced(self.placeholders)}." if self.placeholders else "This reply has none."
                return f"{{{typed}}} is not a placeholder. {known}"
        used = {field[1] for field in fields}
        for needed in (self.shows, self.shows_too.split()):
            if needed and used.isdisjoint(needed):
                return f"This needs {_braced(needed)}, or the user would not see what it is about."
        return None


def _braced(names: Sequence[str]) -> str:
    return " or ".join(f"{{{name}}}" for name in names)


LINES = {name: Line.of(table) for name, table in read_toml(Path(__file__).parents[1] / "defaults/voice.toml").items()}


class VoiceLine(models.Model):
    name = models.CharField(max_length=40, unique=True, editable=False)
    text = models.TextField(blank=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]
        verbose_name = "reply"
        verbose_name_plural = "replies"
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def clean(self) -> None:
        if problem := LINES[self.name].problem_with(self.text):
            raise ValidationError({"text": problem})
