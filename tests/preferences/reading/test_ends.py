from datetime import UTC, datetime

import pytest

from preferences.reading import read_end
from tests.preferences.reading.shorthand import NOW, only, read


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("for the next two weeks", "2026-01-28 09:00"),
        ("for 10 days", "2026-01-24 09:00"),
        ("for a month", "2026-02-14 09:00"),
        ("only until March", "2026-03-01 00:00"),
        ("through March", "2026-03-31 23:59"),
        ("until the end of the month", "2026-01-31 23:59"),
        ("till friday", "2026-01-16 23:59"),
        ("until Wednesday", "2026-01-21 23:59"),
        ("until next week", "2026-01-19 00:00"),
        ("this month", "2026-01-31 23:59"),
        ("for the rest of the year", "2026-12-31 23:59"),
        ("until the 3rd", "2026-02-03 23:59"),
        ("until Jan 2", "2027-01-02 23:59"),
        ("until 5 June 2027", "2027-06-05 23:59"),
        ("until christmas", "2026-12-25 23:59"),
        ("for lent", "2026-04-05 23:59"),
    ],
)
def test_an_end_is_worked_out_from_now(words, expected):
    end = read_end(words, NOW)
    assert (f"{end:%Y-%m-%d %H:%M}", end.tzinfo) == (expected, UTC)


@pytest.mark.parametrize(
    "words",
    ["", "March", "until the baby comes", "until noon", "until 3/4", "until 5 June 2019", "until Feb 30", "for 0 days"],
)
def test_other_words_name_no_end(words):
    assert read_end(words, NOW) is None


@pytest.mark.parametrize(
    ("message", "value", "day"),
    [
        ("I can't eat gluten for the next two weeks", "gluten", (1, 28)),
        ("I don't eat sugar until March", "sugar", (3, 1)),
        ("no alcohol for me till friday lol", "alcohol", (1, 16)),
        ("I'm vegan this month", "vegan", (1, 31)),
        ("For the next 10 days, answer in French", "French", (1, 24)),
        ("I prefer decaf, but only until June", "decaf", (6, 1)),
    ],
)
def test_a_stated_end_is_kept_and_leaves_the_value_clean(message, value, day):
    found = only(message)
    assert (found.value, found.qualifier, found.ends_at.date()) == (
        value,
        None,
        datetime(2026, *day, tzinfo=UTC).date(),
    )


@pytest.mark.parametrize("end", ["until the baby comes", "until noon", "for a while"])
def test_an_end_that_is_no_date_is_the_qualifier(end):
    found = only(f"I can't eat sushi {end}")
    assert (found.value, found.qualifier, found.ends_at) == ("sushi", end, None)


@pytest.mark.parametrize(
    "message",
    ["I've been vegan for two years", "I like to travel for a month", "I hate olives and I'm away until March"],
)
def test_a_length_of_something_else_is_no_end(message):
    assert [found.ends_at for found in read(message)] == [None]
