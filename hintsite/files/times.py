"""Dates and times in any spelling that has one meaning. Nothing is guessed."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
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
COMPACT_NUMBER = re.compile(r"(19|20)\d{6}(\d{6})?")  # 20260109, 20260109103000
COMPACT_DATE = re.compile(r"(?P<day>\d{8})(?:[T ]?(?P<time>\d{4}.*))?")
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
ISO_TIME = re.compile(r"\d\d:?\d\d(:?\d\d([.,]\d+)?)?")
ZONE_BEFORE_YEAR = re.compile(r"(:\d\d) ([A-Z]{3,5}|[-+]\d{2,4}) (\d{4})$")  # As the `date` command prints it.
NAMES = parser.parserinfo()
FILLER = ("st", "nd", "rd", "th", "of")


def parse_time(value: object, *, zone: tzinfo = UTC) -> datetime:
    """The moment in UTC. `zone` applies where the value names none."""
    text = _tidy(str(value))
    try:
        if len(text) > MAX_CHARACTERS or not isinstance(value, str | int | float | datetime):
            raise ValueError(UNREADABLE)
        if NUMBER.fullmatch(text) and not COMPACT_NUMBER.fullmatch(text):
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
    found = ZONE.fullmatch(ZONE_BEFORE_YEAR.sub(r"\1 \3 \2", text))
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
    if found := NUMERIC_DATE.fullmatch(text):
        day, clock = _numeric_date(found), found["time"] or "00:00"
    elif found := COMPACT_DATE.fullmatch(text):
        day, clock = found["day"], found["time"] or "00:00"
    else:
        return _with_month_name(text)
    try:
        return datetime.combine(date.fromisoformat(day), _time_of_day(clock))
    except ValueError:
        raise ValueError(UNREADABLE) from None


def _numeric_date(found: re.Match[str]) -> str:
    first, separator, second, third = found.group(1, 2, 3, 4)
    if len(first) == 4:
        orders = [(first, second, third)]
    elif len(third) == 2:
        orders = [(f"20{third}", second, first), (f"20{third}", first, second), (f"20{first}", second, third)]
    elif separator == "." and int(second) <= 12:  # With dots the day comes first, as in PostgreSQL's German style.
        orders = [(third, second, first)]
    else:
        orders = [(third, second, first), (third, first, second)]
    dates = {f"{y}-{m:0>2}-{d:0>2}" for y, m, d in orders if len(y) == 4 and 1 <= int(m) <= 12 and 1 <= int(d) <= 31}
    if len(dates) != 1:
        raise ValueError(f"could be {' or '.join(sorted(dates))}" if dates else UNREADABLE)
    return dates.pop()


def _time_of_day(text: str) -> time:
    if ISO_TIME.fullmatch(text):
        return time.fromisoformat(text)
    if not TIME_OF_DAY.fullmatch(text):
        raise ValueError(UNREADABLE)
    return _by_dateutil(text).time()


def _with_month_name(text: str) -> datetime:
    """dateutil fills in what is missing and reorders what does not fit, so check that it did neither."""
    day = TIME_OF_DAY.sub(" ", text, count=1).lower()
    words = [word for word in re.findall(r"[^\W\d]+", day) if word not in FILLER and NAMES.weekday(word) is None]
    numbers = sorted(re.findall(r"\d+", day), key=len)
    if len(words) != 1 or not NAMES.month(words[0]) or len(numbers) != 2 or len(numbers[1]) not in (2, 4):
        raise ValueError(UNREADABLE)
    moment = _by_dateutil(text)
    if (moment.day, moment.year % 100) != (int(numbers[0]), int(numbers[1]) % 100):
        raise ValueError(UNREADABLE)
    return moment


def _by_dateutil(text: str) -> datetime:
    try:
        moment: datetime = parser.parse(text, default=datetime.min, ignoretz=True)  # noqa: DTZ901
    except (ValueError, ArithmeticError):
        raise ValueError(UNREADABLE) from None
    return moment


def _in_utc(wall_clock: datetime, zone: tzinfo) -> datetime:
    if wall_clock.year not in YEARS:
        raise ValueError(f"is not between the years {YEARS[0]} and {YEARS[-1]}")
    earlier, later = (wall_clock.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if earlier != later:
        raise ValueError(f"falls where the clocks change in {zone}, and needs an offset")
    return earlier
