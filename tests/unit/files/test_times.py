from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from hintsite.files import parse_time

MOMENT = datetime(2026, 1, 25, 15, 30, tzinfo=UTC)
PARIS = ZoneInfo("Europe/Paris")


@pytest.mark.parametrize(
    "value",
    [
        "2026-01-25T15:30:00Z",
        "2026-01-25t15:30z",
        "2026-01-25T21:00:00+05:30",
        "20260125T153000Z",
        "20260125153000",
        " 2026/1/25  15:30 ",
        "2026-01-25 15:30:00.000+00",
        "2026-01-25 07:30:00-08",
        "01/25/2026 15:30:00.00 UTC",
        "25.01.2026 16:30:00.00 CET",
        "Sun Jan 25 10:30:00.00 2026 EST",
        "Sun 25 Jan 18:30:00 2026 +03",
        "Sun Jan 25 15:30:00 UTC 2026",
        "Sun, 25 Jan 2026 10:30:00 -0500",
        "Sun, 25 Jan 2026 15:30:00 GMT",
        "Sun Jan 25 2026 17:30:00 GMT+0200 (Eastern European Standard Time)",
        "2026-01-25 17:30 GMT+2",
        "2026-01-25 10:30 gmt -05:00",
        "Sun Jan 25 17:30:00 GMT+02:00 2026",
        "2026-01-25 09:30:00 -0600 CST",
        "2026-01-25T16:30+01:00[Europe/Paris]",
        "2026-01-25 16:30 Europe/Paris",
        "25/01/2026 15:30",
        "1/25/2026, 3:30:00\u202fPM",
        "1/25/26 15:30",
        "January 25th, 2026 at 3:30 p.m.",
        "25-Jan-26 15:30",
        "1769355000",
        1769355000,
        1769355000.0,
        1769355000000,
    ],
)
def test_every_spelling_gives_the_same_moment(value):
    assert parse_time(value) == MOMENT


@pytest.mark.parametrize("value", ["2026-02-02", "20260202", "02/02/2026", "2.2.2026", "2 February 2026"])
def test_a_date_alone_is_its_midnight(value):
    assert parse_time(value) == datetime(2026, 2, 2, tzinfo=UTC)


def test_fractions_of_a_second_are_kept():
    assert parse_time("2026-01-25 15:30:00.123+00") == MOMENT.replace(microsecond=123_000)


def test_the_given_zone_applies_only_where_the_value_names_none():
    assert parse_time("2026-01-25 16:30", zone=PARIS) == parse_time("2026-01-25 15:30Z", zone=PARIS) == MOMENT


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("01/02/2026", "could be 2026-01-02 or 2026-02-01"),
        ("25/12/26", "could be 2025-12-26 or 2026-12-25"),
        ("02-JAN-2026 EST", "not a date and time"),
        ("2026-01-25 15:30 CST", "ambiguous time zone"),
        ("2026-01-25 15:30 Mars/Olympus", "unknown or ambiguous time zone"),
        ("1900-01-01 00:00+10", "not between the years"),
        ("2026-10-25 02:30", "where the clocks change in Europe/Paris"),
        ("2026-03-29 02:30", "where the clocks change"),
        ("46047.6", "a spreadsheet's day number"),
        ("0001-01-01 00:00+10", "not between the years"),
    ],
)
def test_a_doubtful_value_is_refused_with_the_cause_and_the_fix(value, cause):
    with pytest.raises(ValueError, match=f"{cause}.*; write it like 2026-01-09T10:30:00Z"):
        parse_time(value, zone=PARIS)


@pytest.mark.parametrize(
    "value",
    [
        *["", "soon", "infinity", "15:30", "Jan 2026", "Jan 25", "Monday", "Jan 45, 26", "Jan Feb 3 2026"],
        *["2026-13-01", "20261301", "2026-02-30", "2026-01-25 25:00", "2026-01-25 13:00 PM", "25 Jan 2026 BC"],
        *["2026-01-25 15:30+99", "2026-01-25 -0500", "2026-01-25-08:00", "2026-01-25 15.30", "2026-01-25 15:30 CET+2"],
        *["Sun 01/02/2026", "01 02 2026", "1 2026"],
        *[None, True, [1769355000], float("nan")],
    ],
)
def test_missing_or_impossible_parts_are_never_made_up(value):
    with pytest.raises(ValueError, match="is not a date and time"):
        parse_time(value)
