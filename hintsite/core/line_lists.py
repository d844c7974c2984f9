"""Text fields that hold a list, with one entry a line. People also type lists on one line."""

import re
from collections.abc import Callable

from django.core.exceptions import ValidationError

from hintsite.language.patterns import PatternError, check_size, compile_pattern

ONE_LINE_LIST = "one_line_list"  # The code of an error about a pattern that works, but probably not as meant.

_QUOTED = r""""[^"\n]*"|“[^”\n]*”"""
_NAME = re.compile(rf"(?:{_QUOTED}|[^,;|\t\n\uff0c\u3001])+")
_PERHAPS_SEVERAL_NAMES = re.compile(r"\s(or|and|[&+/])\s|_\S*\s|\s\S*_", re.IGNORECASE)
_ANCHORED = re.compile(r"\^[^$^]*\$")  # With one ^ before it all and one $ after, it cannot be a list.
# An escape, a class, a repeat count, a bracket, or a separator that no quantifier, digit or \s follows.
_PATTERN_PART = re.compile(
    r"\\.|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|[()]|(?P<separator>[,;\uff0c\u3001](?![?*+{\d]|\\[sWd])| \| )"
)


def lines(text: str) -> tuple[str, ...]:
    """The trimmed lines of a text, without blank ones."""
    return tuple(entry for line in text.split("\n") if (entry := line.strip()))


def names(text: str) -> tuple[str, ...]:
    """Split a list of names, one a line or with commas. Quotes, bullets and square brackets are dropped."""
    entries = (re.sub(r"^[-*•] ", "", entry.strip()).strip(" []\"'“”") for entry in _NAME.findall(text))
    return tuple(filter(None, entries))


def validate_names(text: str) -> None:
    """Refuse what could be one name or several, such as `calendar or gmail`."""
    for entry in names(re.sub(_QUOTED, "", text)):
        if _PERHAPS_SEVERAL_NAMES.search(entry):
            raise ValidationError(f"If “{entry[:60]}” is several names, put commas between. If it is one, quote it.")


def line_problems(text: str, check: Callable[[str], object]) -> list[str]:
    """Run `check` on each line, and return a message for each ValueError that it raises."""
    problems = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if entry := line.strip():
                check(entry)
        except ValueError as cause:
            problems.append(f"Line {number}, “{entry[:60]}”: {cause}")
    return problems


def validate_patterns(text: str) -> None:
    """Raise ValidationError unless each line is one regular expression, and together they are not too large."""
    if problems := line_problems(text, compile_pattern):
        raise ValidationError(problems)
    try:
        check_size(lines(text))
    except PatternError as cause:
        raise ValidationError(f"These cannot be used: {cause}. Shorten the longest repeats.") from None
    if problems := line_problems(text, _check_is_one_pattern):
        raise ValidationError([ValidationError(problem, code=ONE_LINE_LIST) for problem in problems])


def _check_is_one_pattern(pattern: str) -> None:
    """Raise ValueError if the line looks like several phrases with commas between."""
    if _ANCHORED.fullmatch(pattern):
        return
    depth = 0
    for part in _PATTERN_PART.finditer(pattern):
        depth += {"(": 1, ")": -1}.get(part[0], 0)
        if part["separator"] and not depth:
            raise ValueError("this looks like a list. Give each phrase its own line. To match a comma, write [,]")


def valid_patterns(text: str) -> list[str]:
    """The lines that compile: one that was broken outside the admin must not take the others down."""
    return [pattern for pattern in lines(text) if not line_problems(pattern, compile_pattern)]
