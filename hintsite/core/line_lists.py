"""Text fields that hold one entry a line."""

from collections.abc import Callable

from django.core.exceptions import ValidationError

from hintsite.language.patterns import PatternError, check_size, compile_pattern


def lines(text: str) -> tuple[str, ...]:
    return tuple(entry for line in text.split("\n") if (entry := line.strip()))


def line_problems(text: str, check: Callable[[str], object]) -> list[str]:
    problems = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if entry := line.strip():
                check(entry)
        except ValueError as cause:
            problems.append(f"Line {number}, “{entry[:60]}”: {cause}")
    return problems


def validate_patterns(text: str) -> None:
    if problems := line_problems(text, compile_pattern):
        raise ValidationError(problems)
    try:
        check_size(lines(text))
    except PatternError as cause:
        raise ValidationError(f"These cannot be used: {cause}. Shorten the longest repeats.") from None


def sound_patterns(text: str) -> list[str]:
    """The lines that compile: one that was broken outside the admin must not take the others down."""
    return [pattern for pattern in lines(text) if not line_problems(pattern, compile_pattern)]
