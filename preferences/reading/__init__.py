"""Detecting and extracting preferences from a message, in plain Python."""

from preferences.reading.definitions import (
    RESERVED_KEYS,
    Category,
    Cue,
    Form,
    Key,
    Kind,
    Polarity,
    Remembered,
    Statement,
)
from preferences.reading.english.ends import read_end
from preferences.reading.english.qualifiers import split_occasion
from preferences.reading.filing.relevance import RELEVANT
from preferences.reading.filing.things import thing, without_kind
from preferences.reading.reader import PreferenceReader
from preferences.reading.secrets import holds_secret

__all__ = [
    "RELEVANT",
    "RESERVED_KEYS",
    "Category",
    "Cue",
    "Form",
    "Key",
    "Kind",
    "Polarity",
    "PreferenceReader",
    "Remembered",
    "Statement",
    "holds_secret",
    "read_end",
    "split_occasion",
    "thing",
    "without_kind",
]
