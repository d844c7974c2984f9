"""Staff-written patterns, matched by RE2 in linear time against folded text."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Generic, TypeVar

import re2

from hintsite.language.text import fold

Label = TypeVar("Label")

_SET_MEMORY = 64 * 1024 * 1024
_ZERO_WIDTH_PROBES = ("", "a b")


class PatternError(ValueError):
    """The message is the cause, in words that staff can act on."""


def _options(max_mem: int = 1024 * 1024) -> re2.Options:
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    options.max_mem = max_mem
    return options


def _without_accents(pattern: str) -> str:
    # ASCII stays as it is: \W and \w differ.
    return "".join(character if character.isascii() else fold(character) for character in pattern)


@lru_cache(maxsize=8192)
def compile_pattern(pattern: str) -> Any:
    """An RE2 expression with the interface of `re.Pattern`, or a `PatternError`."""
    try:
        expression = re2.compile(_without_accents(pattern), _options())
    except (re2.error, UnicodeError) as error:
        raise PatternError(_cause(pattern, error)) from None
    if any((found := expression.search(probe)) and not found.group() for probe in _ZERO_WIDTH_PROBES):
        raise PatternError("it matches empty text, so it would match every message")
    return expression


def _cause(pattern: str, error: Exception) -> str:
    if any(opening in pattern for opening in ("(?=", "(?!", "(?<=", "(?<!")):
        return "look-ahead and look-behind are not supported"
    detail = error.args[0]
    return detail.decode(errors="replace") if isinstance(detail, bytes) else str(error)


class PatternSet(Generic[Label]):
    """Any number of labelled patterns, all matched in one pass."""

    def __init__(self, entries: Iterable[tuple[Label, str]]) -> None:
        self._entries = list(entries)
        self._set = re2.Set.SearchSet(_options(_SET_MEMORY))
        for _, pattern in self._entries:
            compile_pattern(pattern)
            self._set.Add(_without_accents(pattern))
        try:
            self._set.Compile()
        except re2.error:
            raise PatternError("the patterns are too large to be matched together") from None

    def matches(self, folded: str) -> list[tuple[Label, str]]:
        """Each (label, pattern) found in the text, in the order they were given."""
        return [self._entries[index] for index in sorted(self._set.Match(folded) or ())]
