"""When a preference stops holding: "for the next two weeks", "until March"."""

import re
from datetime import MAXYEAR, UTC, datetime, time, timedelta
from functools import partial

from dateparser.conf import settings as dateparser_settings
from dateparser.languages.loader import default_loader
from dateutil import parser
from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

from hintsite.language import glossary
from hintsite.language.packs import TRANSLATED
from hintsite.language.text import Text, fold
from hintsite.language.words import likely, split

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: number for number, word in enumerate(_COUNTS, start=1)} | {"couple": 2, "few": 3, "thirty": 30}
_UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_SHORT_UNITS = {"wk": "week", "mo": "month", "mth": "month", "yr": "year"}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_FEASTS = {"christmas": "december 25", "xmas": "december 25", "new year": "next year", "new year's": "next year"}

OPENERS = ("until", "untill", "till", "til", "through", "thru", "for", "over", "during", "this")
_UNTIL = r"(?:until|untill|till|til|through|thru)"
_LENGTH = re.compile(
    rf"""(?:for|over|during)\ (?:(?:next|coming|another|about|a|an|whole)\ )*
    (?:(?P<count>\d{{1,3}}|{"|".join(_NUMBERS)})\ ?(?:of\ |more\ )?)? (?P<unit>{"|".join(_UNITS | _SHORT_UNITS)})s?""",
    re.VERBOSE,
)
_LAST_DAY = re.compile(rf"(?:(?:for|during) )?(?:all )?(?:rest of |month of )?|{_UNTIL} (?:end of|after) |thr\w+ ")
_FIRST_DAY = re.compile(rf"{_UNTIL} (?:(?:start|beginning) of )?")
# Parsed with each of these for a default, a date shows which of its parts were stated.
_NOT_GIVEN = datetime(4, 1, 1, tzinfo=UTC), datetime(8, 3, 2, tzinfo=UTC)
_NAMES = parser.parserinfo()
# From word-for-word English to English, in this order.
_REWORDINGS = {
    r"\b(?:only|the)\b": "",
    r"^ +| +$| +(?= )": "",
    r"^(?!until |for |this |next \w+$)(?=next |whole |rest of |\w+ (?:next )?(?:day|week|month)$)": "for ",
    r"^for (until|for)\b": r"\1",
    r"^(until|for) (.+) next$": r"\1 next \2",
    r"^for (\w+) next ": r"for next \1 ",
    r"^until (?:day )?(\d\d?)\.?$": r"until \1th",
    r"^until day (?=\d)": "until ",
    r"^for (?=day$|week$)": "during ",
}

Period = tuple[datetime, datetime]


def read_end(words: str, now: datetime, language: str | None = None) -> datetime | None:
    """The moment after `now`, in its zone, that the words name. "Until Friday" includes it; "until May" does not."""
    if language in TRANSLATED and _names_a_clock_time(words[:100], language):
        return None
    text = Text.of(_in_english(words[:100], language) if language in TRANSLATED else words[:100])
    spelt = (likely(word.text) for word in split(text, 0, len(text.folded)) if word.text not in ",.!'")
    phrase = " ".join(word for word in spelt if word not in ("the", "only", "just", "please"))
    if phrase in ("during day", "during week"):  # These come round again.
        return None
    if length := _LENGTH.fullmatch(phrase):
        count = int(_NUMBERS.get(length["count"], length["count"] or 1))
        return now + _UNITS[_SHORT_UNITS.get(length["unit"], length["unit"])] * count if count else None
    if not phrase.startswith(OPENERS):
        return None
    for opener in (_LAST_DAY, _FIRST_DAY):
        for cut in (space.end() for space in re.finditer("^| ", phrase) if opener.fullmatch(phrase[: space.end()])):
            if period := _period(phrase[cut:], now):
                first, last = period
                is_day = last - first < timedelta(days=1)
                end = first if opener is _FIRST_DAY and not is_day and first > now else last
                return end if end > now else None
    return None


def _names_a_clock_time(words: str, language: str) -> bool:
    shape = " ".join(re.sub(r"\d+(?:[:.]\d\d)?", " # ", fold(words)).split())
    return bool(re.search(rf"(?<!\w){glossary.pattern_of('clock', language)}(?!\w)", shape))


def _in_english(words: str, language: str) -> str:
    """The language's pack has the small words, and dateparser the names of days and months."""
    names = partial(default_loader.get_locale(language).translate, settings=dateparser_settings)
    english = glossary.times(language).translate(words, otherwise=names)
    for pattern, replacement in _REWORDINGS.items():
        english = re.sub(pattern, replacement, english)
    return english


def _period(name: str, now: datetime) -> Period | None:
    """The first and last second of the day, week, month or year with this name."""
    name = _FEASTS.get(name, name)
    today = datetime.combine(now, time(), now.tzinfo)
    if name in _DAYS_AHEAD:
        return _lasting(today + timedelta(_DAYS_AHEAD[name]), "day")
    which, _, unit = name.rpartition(" ")
    starts = {"week": today - timedelta(today.weekday()), "month": today.replace(day=1)}
    starts["year"] = today.replace(month=1, day=1)
    if unit in starts and which in ("", "this", "next"):
        return _lasting(starts[unit] + _UNITS[unit] * (which == "next"), unit)
    if (weekday := _NAMES.weekday(unit)) is not None and which in ("", "this", "next"):
        return _lasting(today + relativedelta(days=1, weekday=weekday), "day")
    if name in ("lent", "easter"):
        sundays = (datetime.combine(easter(now.year + years), time(), now.tzinfo) for years in (0, 1))
        return _lasting(next(sunday for sunday in sundays if sunday >= today), "day")
    return _dated(name.removeprefix("next "), today)


def _dated(name: str, today: datetime) -> Period | None:
    """Such as "march", "3 march 2031" or "15th". A date in figures, like 3/4, may be either way round."""
    has_month = any(_NAMES.month(word) for word in name.split())
    if not has_month and not re.fullmatch(r"\d\d?(?:st|nd|rd|th)|\d{4}-\d\d-\d\d", name):
        return None
    try:
        one, other = (parser.parse(name, default=default, ignoretz=True) for default in _NOT_GIVEN)
    except (ValueError, OverflowError):
        return None
    stated = {
        part: getattr(one, part) for part in ("year", "month", "day") if getattr(one, part) == getattr(other, part)
    }
    if stated.get("year", 0) >= MAXYEAR:
        return None
    unit, step = "day" if "day" in stated else "month", _UNITS["year" if "month" in stated else "month"]
    first, last = _lasting(today + relativedelta(**{"day": 1} | stated), unit)
    return (first, last) if last > today or "year" in stated else _lasting(first + step, unit)


def _lasting(start: datetime, unit: str) -> Period:
    return start, start + _UNITS[unit] - timedelta(seconds=1)
