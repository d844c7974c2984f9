"""Detecting and extracting preferences from a message, in plain Python."""

from preferences.reading.changes import Change, changes_in, is_only_a_correction
from preferences.reading.definitions import (
    INFERRED,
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
from preferences.reading.ends import read_end
from preferences.reading.filing.comparison import allergens_under, comparison_key
from preferences.reading.filing.kinds import need_in_note, need_named_by
from preferences.reading.filing.relevance import RELEVANT
from preferences.reading.filing.renames import Renames
from preferences.reading.occasions import split_occasion
from preferences.reading.reader import PreferenceReader, marks_in
from preferences.reading.secrets import holds_secret

__all__ = [
    "INFERRED",
    "RELEVANT",
    "RESERVED_KEYS",
    "Category",
    "Change",
    "Cue",
    "Form",
    "Key",
    "Kind",
    "Polarity",
    "PreferenceReader",
    "Remembered",
    "Renames",
    "Statement",
    "allergens_under",
    "changes_in",
    "comparison_key",
    "holds_secret",
    "is_only_a_correction",
    "marks_in",
    "need_in_note",
    "need_named_by",
    "read_end",
    "split_occasion",
]
