"""Finding cues in a message, however they are spelled, and not in what the user pasted or quoted."""

import heapq
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from hintsite.language.patterns import PatternError, PatternSet, as_folded, check_size, compile_pattern
from hintsite.language.text import Text
from hintsite.language.words import SPELLINGS, STANDARD
from preferences.reading.cues.mentions import Mention, mention_at
from preferences.reading.cues.quoting import own_words
from preferences.reading.definitions import Cue
from preferences.reading.english.grammar import INTENSIFIERS
from preferences.reading.english.typos import TYPOS

MAX_MENTIONS = 40  # Bounds the work on a message of any length.

_ADVERBS = rf"(?:(?:{'|'.join(sorted(INTENSIFIERS))}|[a-z]+ly|kind of|sort of|for one|myself|so+) )*"
_TAKES_ADVERBS = frozenset({"i", "i'm", "i'd", "i've", "don't", "can't", "not", "never", "been", "is", "are"})
_NO_SUBJECT = r"(?:^|[.!?,;:\n] ?|\b(?:and|but|so|yet|please|fyi|btw|oh also) )"
_DRAWN_OUT = {"love": "lo+v+e+", "hate": "ha+te+"}
_PATTERN_PART = re.compile(
    rf"""\\[pP]\{{\w+\}} | \\. | \[(?:\\.|[^\]])+\] | \(\?P?<\w+> | \(\?[a-zA-Z-]+  # RE2's own syntax
    | (?P<word>{"|".join(re.escape(spelling) for spelling in STANDARD if " " in spelling)}|[a-z']+)
      (?![a-z'?*+{{]) (?P<space>\ (?![?*+{{]))?
    | [a-z']+""",
    re.VERBOSE | re.IGNORECASE,
)


class CueFinder:
    def __init__(self, cues: Iterable[Cue]) -> None:
        self.broken: dict[str, str] = {}
        self._set = PatternSet((cue, pattern) for cue in cues for pattern in self._patterns(cue))

    def _patterns(self, cue: Cue) -> list[str]:
        try:
            patterns = [_checked(pattern.strip()) for pattern in cue.patterns if pattern.strip()]
            check_size(patterns)
        except PatternError as error:
            self.broken[cue.name] = str(error)
            return []
        return patterns

    def mentions(self, text: Text) -> list[Mention]:
        """In message order; where several start together, the longest first."""
        matched = self._set.matches(text.folded)
        if not matched:
            return []
        text = own_words(text)
        searches = (_search(cue, pattern, text) for cue, pattern in matched)
        matches = islice(heapq.merge(*searches, key=lambda found: found[1].start()), MAX_MENTIONS)
        mentions = [
            mention for cue, match in matches if (mention := mention_at(text, cue, match.span(), _brackets(match)))
        ]
        return sorted(mentions, key=lambda mention: (mention.start, -len(mention.said)))


def _checked(pattern: str) -> str:
    compile_pattern(pattern)  # First as written, so that an error quotes what staff typed.
    widened = _as_in_chat(pattern)
    compile_pattern(widened)
    return widened


def _as_in_chat(pattern: str) -> str:
    """Widen a pattern to chat's spellings, adverbs between its words, and a dropped "I"."""
    pattern = as_folded(pattern)
    opening = r"\b" if re.match(r"[\w(]", pattern, re.ASCII) and pattern.isascii() else ""
    closing = r"\b" if re.match(r"[\w)?+*\]}]", pattern[-1]) and pattern.isascii() else ""
    subject = re.match(r"(i'm|i am|i've|i) (?![?*+{]|have\b|would\b)", pattern, re.IGNORECASE)
    if not subject:
        return f"{opening}(?:{_PATTERN_PART.sub(_widen, pattern)}){closing}"
    rest = _PATTERN_PART.sub(_widen, pattern[subject.end() :])
    return rf"(?:(?:\b{_spellings(subject[1].lower())} |{_NO_SUBJECT}){_ADVERBS}{rest}){closing}"


def _widen(part: re.Match[str]) -> str:
    if not part["word"]:
        return part[0]
    word = part["word"].lower()
    gap = " " + _ADVERBS * (STANDARD.get(word, word) in _TAKES_ADVERBS) if part["space"] else ""
    return _spellings(word) + gap


def _spellings(word: str) -> str:
    word = STANDARD.get(word, word)
    spellings = (
        _DRAWN_OUT.get(word, word).replace("'", "(?: ?['`] ?| )?"),
        *SPELLINGS.get(word, ()),
        *TYPOS.get(word, ()),
    )
    apart = (f"i {_ADVERBS}have",) if word == "i've" else ()  # "I also have"
    return f"(?:{'|'.join(spellings + apart)})"


def _search(cue: Cue, pattern: str, text: Text) -> Iterator[tuple[Cue, Any]]:
    return ((cue, match) for match in compile_pattern(pattern).finditer(text.folded))


def _brackets(match: Any) -> tuple[int, int] | None:
    return match.span(match.re.groups) if match.re.groups else None
