"""Parsing booleans, ids and times as spreadsheets, databases and people write them. Ambiguous values are refused."""

import re
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from hintsite.files.text import FileError

TRUE = {"true", "t", "yes", "y", "on", "1", "1.0"}
FALSE = {"false", "f", "no", "n", "off", "0", "0.0"}
# Only those with one meaning: CST, IST, BST and PST each name several zones.
ZONE_HOURS = {"UT": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3}
ZONE_HOURS |= {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PDT": -7, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11}
ISO = re.compile(r"(\d{4}-\d\d-\d\d|(?:19|20)\d{6})(?:[T ]?(\d\d:?\d\d(?::?\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d[\d:]*)?))?")
NUMERIC_DATE = re.compile(r"^(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?:$|[T, ]+)")
OFFSET_LABEL = re.compile(r"(?:UTC|GMT) ?(?=[-+])|(?<=[\d T])([-+]\d\d:?\d\d)(?: \(.+\)| [A-Z]{3,5}|\[.+\])$")
CLOCK = re.compile(r"(?<![-\d:])\d+(:[\d:.,]+| ?[AP]M)( ?[AP]M)?( ?[-+][\d:]+)?|(?<=[\d.:]\d\d \d{4}) [-+]\d+")


def parse_bool(value: object) -> bool:
    if (word := str(value).strip().lower()) not in TRUE | FALSE:
        raise ValueError(f"{value!r:.60} is neither true nor false")
    return word in TRUE


def check_id(cell: str) -> None:
    """Raise ValueError if a spreadsheet seems to have altered the id, which would then name somebody else."""
    if cell != cell.strip():
        raise ValueError(f"{cell!r:.60} starts or ends with a space")
    if re.fullmatch(r"\d+[.,]0+|\d([.,]\d+)?[Ee]\+\d+", cell):  # 1001.0, 1.41556E+10
        raise ValueError(f"{cell!r:.60} looks like a number that a spreadsheet rewrote")


def parse_time(value: object, *, zone: tzinfo = UTC) -> datetime:
    """Parse a date and time, and return it in UTC. `zone` applies if the value names none."""
    try:
        text, *place = re.split(r" ([A-Za-z]+/[A-Za-z][\w/+-]+)$", " ".join(str(value).split()))
        moment = _parse_datetime(text.upper().replace(".M.", "M"))
        moment = moment.replace(tzinfo=moment.tzinfo or (ZoneInfo(place[0]) if place else zone))
        if not datetime(1900, 1, 1, tzinfo=UTC) <= moment < datetime(3000, 1, 1, tzinfo=UTC):
            raise FileError("is not between the years 1900 and 2999")
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise FileError(f"falls where the clocks change in {moment.tzinfo}, and needs an offset")
        return moment.astimezone(UTC)
    except (KeyError, OSError):
        cause = "has an unknown or ambiguous time zone, and needs an offset such as -06:00"
    except (ValueError, ArithmeticError) as error:
        cause = str(error) if isinstance(error, FileError) else "is not a date and time"
    raise ValueError(f"{value!r:.60} {cause}; write it like 2026-01-09T10:30:00Z")


def _parse_datetime(text: str) -> datetime:
    if iso := ISO.fullmatch(text):
        return datetime.fromisoformat(f"{iso[1]}T{iso[2] or '00'}")
    if re.fullmatch(r"\d+(\.\d+)?", text):
        for seconds in (float(text), float(text) / 1e3, float(text) / 1e6):
            if 1e8 <= seconds < 1e10:  # 1973 to 2286, so the units cannot be confused.
                return datetime.fromtimestamp(seconds, UTC)
        raise FileError("is not a Unix time (a spreadsheet's day number, perhaps)")
    # dateutil guesses the order of 01/02, reads GMT+2 as two hours behind, and fills in or moves what does not fit.
    text = OFFSET_LABEL.sub(r"\1", NUMERIC_DATE.sub(_with_month_name, text))
    moment: datetime = parser.parse(text, tzinfos=lambda name, offset: ZONE_HOURS[name] * 3600 if name else offset)
    numbers = [int(number) % 100 for number in sorted(re.findall(r"\d+", CLOCK.sub("", text)), key=len)]
    if numbers != [moment.day, moment.year % 100] or f"{moment:%b}".upper() not in text:
        raise ValueError(text)
    return moment


def _with_month_name(date: re.Match[str]) -> str:
    """Rewrite 31/01/2026 as 31 JAN 2026. A date that could be read in two ways is refused."""
    first, separator, second, third = date.groups()
    orders = [(first, second, third), (third, second, first)]
    if separator != "." or int(second) > 12:  # With dots the day comes first, as in PostgreSQL's German style.
        orders.append((third, first, second))
    possible = [(y, int(m), int(d)) for y, m, d in orders if len(y) in (2, 4) and 0 < int(m) < 13 and 0 < int(d) < 32]
    days = sorted({f"{y if len(y) == 4 else '20' + y}-{m:02}-{d:02}" for y, m, d in possible})
    if len(days) != 1:
        raise FileError(f"could be {' or '.join(days)}" if days else "is not a date and time")
    return f"{datetime.fromisoformat(days[0]):%d %b %Y} ".upper()
