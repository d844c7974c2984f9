"""Staff-written patterns, matched by RE2 in linear time against folded text."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Generic, TypeVar

import re2

from hintsite.language.text import JOINERS, fold, tidy

Label = TypeVar("Label")

# Sizes are in RE2's instructions: 30 for `\bflying to\s+\w+`, and 1,200 for each `\pL`.
MAX_SIZE = 1_000_000
_SHARED_SIZE = 100_000
_LARGE = 5000
_ZERO_WIDTH_PROBES = ("", "a b")

# An escape, a class, or a character beyond ASCII.
_PART = re.compile(r"\\[ -~]|\[(?:\\.|[^\]])+\]|\\?[^\x00-\x7f]")
_ESCAPE = re.compile(r"\\(?:x(?P<hex>[0-9a-fA-F]{2}|\{[0-9a-fA-F]{1,8}\})|(?P<octal>[0-7]{3})|.)")
_CHARACTER = r"\\x\{\w+\}|\\x\w\w|\\?."
_MEMBER = re.compile(rf"(?P<first>{_CHARACTER})(?:-(?!\]$)(?P<last>{_CHARACTER}))?")
_WIDE_FORMS, _LAST_FOLDED = "\uff00", 0x1D7FF
# RE2's \b knows only ASCII. This takes a character, where \b takes none.
_ANY_SCRIPT_EDGE = r"(?:^|$|[^\w\x{c0}-\x{1fff}])"
_ASCII_BESIDE_EDGE = re.compile(r"\w\\b|\\b\w", re.ASCII)
_GAPS = (" ", r"\s", r"\W", r"\s+", r"\W+")


class PatternError(ValueError):
    """The message is the cause, in words that staff can act on."""


def as_folded(pattern: str) -> str:
    r"""Spell a pattern as a folded message is spelt. ASCII stays, since \W and \w differ."""

    def folded(part: re.Match[str]) -> str:
        if part[0].startswith("["):
            members = part[0][1:]
            return "[" + _MEMBER.sub(lambda member: _folded_member(member, members), members)
        return _folded_character(part[0])

    pattern = unicodedata.normalize("NFC", _ESCAPE.sub(_spelt_out, pattern))
    pattern.encode()  # Refuses half a surrogate pair.
    return _PART.sub(folded, pattern)


def _spelt_out(escape: re.Match[str]) -> str:
    r"""The é that \xe9, \x{e9} or \351 stands for. Any other escape stays."""
    code = int(escape["hex"].strip("{}"), 16) if escape["hex"] else int(escape["octal"] or "0", 8)
    return chr(code) if 0x7F < code <= sys.maxunicode and not 0xD800 <= code <= 0xDFFF else escape[0]


def _folded_character(written: str) -> str:
    """Escaped, so that a character beyond ASCII never becomes syntax."""
    if written.isascii() or written in JOINERS:
        return written
    return " " if written[-1].isspace() else re.escape(fold(tidy(written[-1])))


def _folded_member(member: re.Match[str], members: str) -> str:
    """One character or range of a class. Folding only the ends of à-ÿ would make it a-y."""
    if not member["last"] or member[0].isascii():
        return member[0] if member["last"] else _folded_character(member[0])
    first = member["first"][-1] if not member["first"].isascii() else "\x80"
    span = "".join(map(chr, range(ord(first), min(ord(member["last"][-1]), _LAST_FOLDED) + 1)))
    plain = {letter for letter, written in zip(fold(span), span, strict=True) if letter != written}
    is_accented = fold(first).isascii() and fold(first).isalpha() and first < _WIDE_FORMS
    if is_accented and not re.search(r"a-z|\\w|\\pL", members, re.IGNORECASE):
        raise PatternError(
            f"accents are ignored, so {member[0]} would also match plain letters. For any letter, write \\pL"
        )
    # A range that starts elsewhere, such as "all but ASCII", does not gain the letters under the accents.
    gained = plain if fold(first).isascii() else {letter for letter in plain if not letter.isascii()}
    return member[0] + "".join(map(re.escape, sorted(gained - set(span))))


def _with_edges_of_any_script(pattern: str) -> str:
    has_other_letters = any(character.isalpha() and not character.isascii() for character in pattern)

    def edge(part: re.Match[str]) -> str:
        if part[0] != r"\b":
            return part[0]
        before = "" if pattern.endswith(r"\pL", 0, part.start()) else pattern[: part.start()][-1:]
        if _ASCII_BESIDE_EDGE.search(before + pattern[part.start() : part.end() + 1]):
            return part[0]
        if pattern.endswith(_GAPS, 0, part.start()) or pattern.startswith(_GAPS, part.end()):
            return ""
        return _ANY_SCRIPT_EDGE if has_other_letters else rf"(?:\b|{_ANY_SCRIPT_EDGE})"

    return _PART.sub(edge, pattern) if has_other_letters or r"\p" in pattern else pattern


def _options(max_mem: int = 1024 * 1024) -> re2.Options:
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    options.max_mem = max_mem
    return options


@lru_cache(maxsize=16384)
def compile_pattern(pattern: str) -> Any:
    """An RE2 expression with the interface of `re.Pattern`, or a `PatternError`."""
    try:
        expression = re2.compile(_with_edges_of_any_script(as_folded(pattern)), _options())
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


def check_size(patterns: Iterable[str]) -> None:
    """For one owner's patterns, which every message pays for."""
    size = 0
    for pattern in patterns:
        if (size := size + compile_pattern(pattern).programsize) > MAX_SIZE:
            raise PatternError("the patterns are too large to be matched together")


class PatternSet(Generic[Label]):
    """Any number of labelled patterns, matched in one pass or a few."""

    def __init__(self, entries: Iterable[tuple[Label, str]]) -> None:
        self._entries = list(entries)
        # A set gives no sign when it runs out of memory, so each stays small, and a large pattern stays out.
        self._alone: list[tuple[int, Any]] = []
        groups: list[list[int]] = []
        room = 0
        for index, (_, pattern) in enumerate(self._entries):
            expression = compile_pattern(pattern)
            if expression.programsize > _LARGE:
                self._alone.append((index, expression))
                continue
            if expression.programsize > room:
                groups.append([])
                room = _SHARED_SIZE
            groups[-1].append(index)
            room -= expression.programsize
        self._sets = [(group, _compile_set(self._entries[index][1] for index in group)) for group in groups]

    def matches(self, folded: str) -> list[tuple[Label, str]]:
        """Each (label, pattern) found in the text, in the order they were given."""
        found = [group[index] for group, shared in self._sets for index in shared.Match(folded) or ()]
        found += [index for index, expression in self._alone if expression.search(folded)]
        return [self._entries[index] for index in sorted(found)]


def _compile_set(patterns: Iterable[str]) -> Any:
    shared = re2.Set.SearchSet(_options(64 * 1024 * 1024))
    for pattern in patterns:
        shared.Add(compile_pattern(pattern).pattern)
    shared.Compile()
    return shared
