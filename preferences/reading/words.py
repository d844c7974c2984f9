"""A stretch of a message as words, each of which knows where it was written."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from hintsite.language.text import Text
from preferences.reading.spelling import standard

_LETTERS = r"[\w\u0300-\u1dff]+"  # \w leaves out the vowel signs of Indic scripts and Thai.
_TOKEN = re.compile(
    rf"""
      (?:dr|mr|mrs|st|mt)\. | (?:[a-z]\.){{2,}}
    | \$?{_LETTERS} (?: \ ?'\ ?(?:s|t|m|d|re|ve|ll)\b | (?:['&-]|(?<=\d)[.:,](?=\d)){_LETTERS} )*
      (?: \+\+? | \# | % | \.(?:js|com|org|net|io)\b )?
    | [^ ]
    """,
    re.VERBOSE,
)


class Word(NamedTuple):
    text: str  # Folded, in standard spelling. A punctuation mark or an emoji is a word too.
    written: str
    start: int
    end: int

    @property
    def is_mark(self) -> bool:
        return len(self.text) == 1 and not self.text.isalnum()

    @property
    def is_capitalised(self) -> bool:
        return self.written[0].isupper() and self.text != "i"

    @property
    def is_title_case(self) -> bool:
        return self.is_capitalised and not self.written.isupper()

    @property
    def is_plural(self) -> bool:
        return self.text.endswith("s") and not self.text.endswith(("ss", "'s", "ous"))


Words = Sequence[Word]


def split(text: Text, start: int, end: int) -> list[Word]:
    return [
        Word(standard(token[0]), text.written[token.start() : token.end()], *token.span())
        for token in _TOKEN.finditer(text.folded, max(start, 0), end)
    ]


def as_written(words: Words) -> str:
    """The user's own spelling and case."""
    return "".join(
        " " * (index > 0 and word.start > words[index - 1].end and word.text != ",") + word.written.replace(" ", "")
        for index, word in enumerate(words)
    )


def at(words: Words, index: int) -> str:
    """The word at an index, or "" beyond either end."""
    return words[index].text if -len(words) <= index < len(words) else ""


def has(words: Words, wanted: Collection[str]) -> bool:
    return any(word.text in wanted for word in words)


def until(words: Words, stop: Callable[[Word], bool]) -> Words:
    return words[: next((index for index, word in enumerate(words) if stop(word)), len(words))]


def since(words: Words, stop: Callable[[Word], bool]) -> Words:
    """What follows the last word that `stop` accepts."""
    return until(words[::-1], stop)[::-1]


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Phrases:
    """A comma-separated list of phrases to look for among words."""

    def __init__(self, phrases: str) -> None:
        self._by_first_word: dict[str, list[list[str]]] = {}
        for phrase in sorted((phrase.split() for phrase in phrases.split(",")), key=len, reverse=True):
            self._by_first_word.setdefault(phrase[0], []).append(phrase)
        self._longest = max(len(phrase.split()) for phrase in phrases.split(","))

    def length_at(self, words: Words, index: int = 0) -> int:
        """The length of the longest phrase that starts there, or 0."""
        for phrase in self._by_first_word.get(at(words, index), ()):
            if [word.text for word in words[index : index + len(phrase)]] == phrase:
                return len(phrase)
        return 0

    def count_in(self, words: Words) -> int:
        return sum(word.text in self._by_first_word and self.length_at(words, i) > 0 for i, word in enumerate(words))

    def length_closing(self, words: Words) -> int:
        """The length of the longest phrase that ends the words, or 0."""
        return next((n for n in range(self._longest, 0, -1) if self.length_at(words[-n:]) == n), 0)

    def strip_from(self, words: Words) -> Words:
        while length := self.length_at(words):
            words = words[length:]
        return words
