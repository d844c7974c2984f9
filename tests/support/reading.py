"""Reading with the shipped defaults, in a form that keeps tables of sentences short."""

from datetime import UTC, datetime
from functools import cache

from hintsite.language.text import Text
from preferences.defaults import shipped_categories, shipped_cues
from preferences.reading import PreferenceReader

NOW = datetime(2026, 1, 14, 9, tzinfo=UTC)  # A Wednesday.


@cache
def shipped_reader():
    return PreferenceReader(shipped_cues(), shipped_categories(), known_cues=shipped_cues())


def read(message, *recent_messages, reader=None):
    return (reader or shipped_reader()).read(Text.of(message), recent_messages, now=NOW)


def only(message, *recent_messages, reader=None):
    [statement] = read(message, *recent_messages, reader=reader)
    return statement


def gist(message, reader=None):
    """Such as "like: sushi; avoid: wasabi"."""
    return "; ".join(f"{statement.polarity}: {statement.value}" for statement in read(message, reader=reader))
