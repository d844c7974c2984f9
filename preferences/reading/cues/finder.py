"""Finding cues in a message, however they are spelled, and not in what the user pasted or quoted."""

import heapq
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from hintsite.language.patterns import PatternError, PatternSet, as_folded, check_size, compile_pattern
from hintsite.language.text import Text
from hintsite.language.words import SPELLINGS, STANDARD, split
from preferences.reading.cues.mentions import Mention, sentence_around
from preferences.reading.definitions import Cue
from preferences.reading.english import ADVERBS
from preferences.reading.quoting import own_words

MAX_MENTIONS = 40  # Bounds the work on a message of any length.

_ADVERBS = rf"(?:(?:{'|'.join(sorted(ADVERBS))}|[a-z]+ly|kind of|sort of|for one|myself|so+) )*"
_TAKES_ADVERBS = frozenset({"i", "i'm", "i'd", "i've", "don't", "can't", "not", "never", "been", "is", "are"})
_JOINTS = ("and", "but", "so", "yet", "please", "fyi", "btw", "also")
_NO_SUBJECT = rf"(?:^|[.!?,;:\n] ?|\b(?:{'|'.join(_JOINTS)}) )"
_DRAWN_OUT = {"love": "lo+v+e+", "hate": "ha+te+"}
_PATTERN_PART = re.compile(
    rf"""\\[pP]\{{\w+\}} | \\. | \[(?:\\.|[^\]])+\] | \(\?P?<\w+> | \(\?[a-zA-Z-]+  # RE2's own syntax
    | (?P<word>{"|".join(re.escape(spelling) for spelling in STANDARD if " " in spelling)}|[a-z']+)
      (?![a-z'?*+{{]) (?P<space>\ (?![?*+{{]))?
    | [a-z']+""",
    re.VERBOSE | re.IGNORECASE,
)


class CueFinder:
    def __init__(self, cues: Iterable[Cue], known_cues: Iterable[Cue]) -> None:
        self.broken: dict[str, str] = {}
        self._set = PatternSet((cue, pattern) for cue in cues for pattern in self._patterns(cue))
        self._known = PatternSet((cue, f"^(?:{pattern})$") for cue in known_cues for pattern in self._patterns(cue))

    def _patterns(self, cue: Cue) -> list[str]:
        try:
            patterns = [_checked(pattern.strip()) for pattern in cue.patterns if pattern.strip()]
            check_size(patterns)
        except PatternError as error:
            self.broken[cue.name] = str(error)
            return []
        return patterns

    def mentions(self, text: Text) -> list[Mention]:
        """In message order."""
        matched = self._set.matches(text.folded)
        if not matched:
            return []
        text = own_words(text)
        searches = (_search(cue, pattern, text) for cue, pattern in matched)
        matches = islice(heapq.merge(*searches, key=lambda found: found[1].start()), MAX_MENTIONS)
        return [mention for cue, match in matches if (mention := self._mention(cue, match, text))]

    def _mention(self, cue: Cue, match: Any, text: Text) -> Mention | None:
        said = split(text, *match.span())
        while said and (said[0].is_mark or said[0].text in _JOINTS):  # What stands for a dropped "I".
            said = said[1:]
        if not said:
            return None
        brackets = split(text, *match.span(match.re.groups)) if match.re.groups else []
        before, after = sentence_around(text, said[0].start, match.end())
        is_known = any(known.polarity == cue.polarity for known, _ in self._known.matches(match[0]))
        return Mention(cue, said, brackets, before, after, is_known)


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
    )
    apart = (f"i {_ADVERBS}have",) if word == "i've" else ()  # "I also have"
    return f"(?:{'|'.join(spellings + apart)})"


def _search(cue: Cue, pattern: str, text: Text) -> Iterator[tuple[Cue, Any]]:
    return ((cue, match) for match in compile_pattern(pattern).finditer(text.folded))
