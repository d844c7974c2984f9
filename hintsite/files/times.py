"""Dates and times in any spelling that has one meaning. dateutil reads them; this module keeps it from guessing."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from hintsite.files.errors import quoted

FIX = "write it like 2026-01-09T10:30:00Z"
UNREADABLE = "is not a date and time"
MAX_CHARACTERS = 100
YEARS = range(1900, 3000)

# Only those with one meaning: CST, IST, BST and PST each name several zones.
ZONE_HOURS = {
    **{"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3},
    **{"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PDT": -7, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11},
}

NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
COMPACT = re.compile(r"(19|20)\d{6}(\d{6})?")  # 20260109, 20260109103000
CLOCK = r"(?:\d:\d\d(?:[.,]\d+)?|T\d{4,6}(?:\.\d+)?|\d ?[AP]M)"
# dateutil reads GMT+2 as two hours behind, and takes abbreviations for the machine's own zone.
ZONE = re.compile(
    rf"(?P<local>.*{CLOCK}(?: \d{{4}})?) ?"
    r"(?:(?:UTC|GMT)? ?(?P<sign>[-+])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d))?)?"
    r"(?: \([a-z ]+\)| [a-z]{3,5}|\[[\w/+-]+\])?"
    r"|(?P<place>[a-z]+(?:/[\w+-]+)+)"
    r"|(?![AP]M$)(?P<abbreviation>[a-z]{1,5}))",
    re.IGNORECASE,
)
NUMERIC_DATE = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?:(?:T|,? )(?P<time>.+))?", re.IGNORECASE)
TIME_OF_DAY = re.compile(r"\d\d?(:\d\d(:\d\d([.,]\d+)?)?( ?[AP]M)?| ?[AP]M)", re.IGNORECASE)
CALENDAR_WORDS = parser.parserinfo()


def parse_time(value: object, *, zone: tzinfo = UTC) -> datetime:
    """The moment in UTC. `zone` applies where the value names none."""
    text = _tidy(str(value))
    try:
        if len(text) > MAX_CHARACTERS or not isinstance(value, str | int | float | datetime):
            raise ValueError(UNREADABLE)
        if NUMBER.fullmatch(text) and not COMPACT.fullmatch(text):
            return _from_unix(float(text))
        local, named_zone = _split_zone(text)
        return _in_utc(_wall_clock(local), named_zone or zone)
    except ValueError as error:
        raise ValueError(f"{quoted(value)} {error}; {FIX}") from None


def _tidy(text: str) -> str:
    spaced = " ".join(text.replace("\u2212", "-").split())
    return re.sub(r"([ap])\. ?m\.", r"\1m", spaced, flags=re.IGNORECASE).replace(" at ", " ")


def _from_unix(number: float) -> datetime:
    for per_second in (1, 1_000, 1_000_000):
        if 1e8 <= number / per_second < 1e10:  # 1973 to 2286, so the units cannot be confused.
            return datetime.fromtimestamp(number / per_second, UTC)
    raise ValueError("is not a Unix time (a spreadsheet's day number, perhaps)")


def _split_zone(text: str) -> tuple[str, tzinfo | None]:
    found = ZONE.fullmatch(text)
    if not found:
        return text, None
    try:
        return found["local"], _zone(found)
    except (LookupError, ValueError, OSError):
        raise ValueError("has an unknown or ambiguous time zone, and needs an offset such as -06:00") from None


def _zone(found: re.Match[str]) -> tzinfo:
    if found["place"]:
        return ZoneInfo(found["place"])
    if found["abbreviation"]:
        return timezone(timedelta(hours=ZONE_HOURS[found["abbreviation"].upper()]))
    offset = timedelta(**{unit: int(found[unit] or 0) for unit in ("hours", "minutes", "seconds")})
    return timezone(-offset if found["sign"] == "-" else offset)


def _wall_clock(text: str) -> datetime:
    if re.fullmatch(r"\d{8}(T?\d{4}(\d\d(\.\d+)?)?)?", text):
        return _spelled(text)
    if found := NUMERIC_DATE.fullmatch(text):
        if found["time"] and not TIME_OF_DAY.fullmatch(found["time"]):
            raise ValueError(UNREADABLE)
        return _spelled(f"{_numeric_date(found)} {found['time'] or ''}")
    words = [word for word in re.findall(r"[a-z]+", text.lower()) if word not in ("am", "pm", "st", "nd", "rd", "th")]
    known = all(CALENDAR_WORDS.month(word) or CALENDAR_WORDS.weekday(word) is not None for word in words)
    numbers = re.findall(r"\d+", TIME_OF_DAY.sub("", text))
    if not known or not any(map(CALENDAR_WORDS.month, words)) or len(numbers) != 2:
        raise ValueError(UNREADABLE)
    return _spelled(text)


def _numeric_date(found: re.Match[str]) -> str:
    first, separator, second, third = found.group(1, 2, 3, 4)
    if len(first) == 4:
        return f"{first}-{second:0>2}-{third:0>2}"
    if len(third) == 4:
        # With dots the day comes first, as in PostgreSQL's German style.
        orders = [(third, second, first)] + [(third, first, second)] * (separator != "." or int(second) > 12)
    else:
        orders = [
            (f"20{third:0>2}", second, first),
            (f"20{third:0>2}", first, second),
            (f"20{first:0>2}", second, third),
        ]
    dates = sorted({f"{y}-{m:0>2}-{d:0>2}" for y, m, d in orders if 1 <= int(m) <= 12 and 1 <= int(d) <= 31})
    if len(dates) != 1:
        raise ValueError(f"could be {' or '.join(dates)}" if dates else UNREADABLE)
    return dates[0]


def _spelled(text: str) -> datetime:
    try:
        moment = parser.parse(text, default=datetime(1, 1, 1), ignoretz=True)  # noqa: DTZ001
    except (ValueError, ArithmeticError):
        raise ValueError(UNREADABLE) from None
    if moment.year not in YEARS:
        raise ValueError(f"is not between the years {YEARS[0]} and {YEARS[-1]}")
    return moment


def _in_utc(wall_clock: datetime, zone: tzinfo) -> datetime:
    earlier, later = (wall_clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if earlier != later:
        raise ValueError(f"falls where the clocks change in {zone}, and needs an offset")
    return earlier
