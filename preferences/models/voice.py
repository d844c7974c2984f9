"""The rows that staff edit to change what the assistant says, and what it takes for a yes or a no."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from string import Formatter
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from simple_history.models import HistoricalRecords

from hintsite.core.install.defaults import read_toml
from hintsite.core.line_lists import lines, names
from hintsite.language import packs

MAX_LINE_LENGTH = 2000


@dataclass(frozen=True, kw_only=True)
class Line:
    """The definition of one reply or list of answer words: a table of defaults/voice.toml."""

    when: str
    standard: str
    casual: str | None = None
    language: str = packs.ENGLISH
    placeholders: Sequence[str] = ()
    shows: Sequence[str] = ()
    shows_too: str = ""
    may_be_empty: bool = False
    is_table: bool = False  # Each line is "name = words".
    answer: str = ""  # The answer that its words give, for a line that is read and not filled in.

    @classmethod
    def of(cls, table: dict[str, Any]) -> "Line":
        return replace(cls(**table), standard=_as_text(table["standard"]))

    def translated(self, language: str, texts: dict[str, Any]) -> "Line":
        """The same line, with the texts from a language's replies.toml."""
        return replace(self, language=language, standard=_as_text(texts["standard"]), casual=texts.get("casual"))

    @property
    def is_list(self) -> bool:
        """Whether it is read line by line, and not said."""
        return bool(self.answer) or self.is_table

    def problem_with(self, text: str) -> str | None:
        """Why staff's text cannot be used for this line, or None if it can."""
        if not text.strip():
            return None if self.may_be_empty else "This must not be empty."
        if len(text) > MAX_LINE_LENGTH:
            return f"This may have {MAX_LINE_LENGTH} characters, and has {len(text)}."
        if self.is_table:
            odd = next((line for line in lines(text) if not all(map(str.strip, line.partition("=")))), None)
            return odd and f"“{odd[:60]}” must be a name, an equals sign and its words."
        return None if self.answer else self._problem_with_placeholders(text)

    def _problem_with_placeholders(self, text: str) -> str | None:
        try:
            fields = [field for field in Formatter().parse(text) if field[1] is not None]
        except ValueError:
            return "A brace is not closed, or not opened. Write {{ or }} for a brace of its own."
        for _, name, spec, conversion in fields:
            if name not in self.placeholders or spec or conversion:
                typed = f"{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}"
                known = f"Use {_list_placeholders(self.placeholders)}." if self.placeholders else "This reply has none."
                return f"{{{typed}}} is not a placeholder. {known}"
        used = {field[1] for field in fields}
        for needed in (self.shows, self.shows_too.split()):
            if needed and used.isdisjoint(needed):
                return f"This needs {_list_placeholders(needed)}, or the user would not see what it is about."
        return None


def _list_placeholders(names: Sequence[str]) -> str:
    return " or ".join(f"{{{name}}}" for name in names)


def _as_text(standard: str | list[str]) -> str:
    return standard if isinstance(standard, str) else "\n".join(standard)


def line_name(name: str, language: str) -> str:
    """A line's name in `LINES`: "question" in English, and "es.question" in Spanish."""
    return name if language == packs.ENGLISH else f"{language}.{name}"


def _read_lines() -> dict[str, Line]:
    tables = read_toml(Path(__file__).parents[1] / "defaults/voice.toml")
    english = {name: Line.of(table) for name, table in tables.items()}
    return english | {
        line_name(name, language): line.translated(language, packs.read(language, "replies")["replies"][name])
        for language in packs.TRANSLATED
        for name, line in english.items()
    }


LINES = _read_lines()


class VoiceLine(models.Model):
    """Staff's text for one of the `LINES`."""

    name = models.CharField(max_length=40, unique=True, editable=False)
    text = models.TextField(blank=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["pk"]
        verbose_name = "reply"
        verbose_name_plural = "replies"
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        language, _, name = self.name.rpartition(".")
        return name.replace("_", " ").capitalize() + (f" ({packs.name_of(language)})" if language else "")

    def clean(self) -> None:
        if problem := LINES[self.name].problem_with(self.text):
            raise ValidationError({"text": problem})
        # It is not split, since "yes, please" would then make "please" a yes.
        if self.name.endswith("_words") and (listed := [line for line in lines(self.text) if len(names(line)) > 1]):
            advice = "Give each answer its own line. If this is one answer, leave the punctuation out."
            raise ValidationError({"text": f"“{listed[0][:60]}” looks like a list. {advice}"})
