"""Word-for-word English, so that things in any language can be filed and compared. No user ever sees it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache

from hintsite.language import packs
from hintsite.language.languages import likeliest_of
from hintsite.language.packs import ENGLISH, TRANSLATED
from hintsite.language.text import fold

_WORD = re.compile(r"\.?\w+[+#]*")  # With the marks of "C++" and ".NET".
_LONGEST_PHRASE, _LONGEST_THING = 4, 50  # In words, and in characters.
_SHORT = 4  # Letters. Without its accent such a word may be another: "té" and "te", "maïs" and "mais".

Phrase = tuple[str, ...]


class Glossary:
    def __init__(self, language: str, table: Mapping[str, str]) -> None:
        """`table` has the language's forms under each English word or phrase."""
        forms = {form.casefold(): english for english in table for form in packs.entries(table[english])}
        # In a length of time, "una" is a number.
        articles = (article for article in packs.words("articles", language) if article not in forms)
        self._articles = {spelling for article in articles for spelling in (article, fold(article))}
        # The shortest last, so that "téléphone" is not taken for "au téléphone".
        self._exact = {self._phrase(form): forms[form] for form in sorted(forms, key=len, reverse=True)}
        self._folded = {tuple(map(fold, phrase)): english for phrase, english in self._exact.items()}

    def look_up(self, text: str) -> str | None:
        """The English for the whole text, if it is listed."""
        return self._english(self._phrase(text), is_whole=True)

    def translate(self, text: str, otherwise: Callable[[str], str] = str) -> str:
        """The text without articles, and with listed phrases in English. Each run of other words is `otherwise`."""
        return self.look_up(text) or " ".join(filter(None, self._pieces(self._phrase(text), otherwise))) or text

    def _pieces(self, words: Phrase, otherwise: Callable[[str], str]) -> Iterator[str]:
        start = unlisted = 0
        while start < len(words):
            ends = range(min(start + _LONGEST_PHRASE, len(words)), start, -1)
            if end := next((end for end in ends if self._english(words[start:end])), 0):
                yield otherwise(" ".join(words[unlisted:start])) if unlisted < start else ""
                yield self._english(words[start:end]) or ""
                unlisted = end
            start = end or start + 1
        yield otherwise(" ".join(words[unlisted:])) if words[unlisted:] else ""

    def _english(self, phrase: Phrase, *, is_whole: bool = False) -> str | None:
        if phrase in self._exact:
            return self._exact[phrase]
        is_distinct = is_whole or len("".join(phrase)) > _SHORT
        return self._folded.get(tuple(map(fold, phrase))) if is_distinct else None

    def _phrase(self, text: str) -> Phrase:
        return tuple(word for word in _WORD.findall(text.casefold()) if word not in self._articles)


@cache
def things(language: str) -> Glossary:
    return Glossary(language, packs.read(language, "glossary"))


@cache
def times(language: str) -> Glossary:
    return Glossary(language, packs.read(language, "words")["time"])


@cache
def pattern_of(kind: str, *languages: str) -> str:
    """A pattern for any entry of one of the packs' lists, in folded text."""
    longest_first = sorted(map(fold, packs.words(kind, *languages)), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


def load_all() -> None:
    """Read every glossary now, so that no message waits for one."""
    for language in TRANSLATED:
        things(language), times(language)
    _borrowed()


def in_english(text: str, language: str | None) -> str:
    """A thing or a sentence, word for word. Unchanged where the language is English, unknown or not spoken."""
    return things(language).translate(text) if language in TRANSLATED else text


@lru_cache(maxsize=8192)  # A turn compares with all of a user's preferences several times, under their lock.
def name_in_english(value: str, language: str) -> str:
    """`in_english`, for what is stored anyway."""
    return in_english(value, language)


def language_of_thing(value: str) -> str | None:
    """The language whose glossary lists a thing that came with no sentence. None for what English says too."""
    if len(value) > _LONGEST_THING or fold(value).casefold() in _borrowed():
        return None
    listing = [language for language in TRANSLATED if things(language).look_up(value)]
    return likeliest_of(listing, value) if listing[1:] else next(iter(listing), None)


@cache
def _borrowed() -> frozenset[str]:
    english = (word for language in TRANSLATED for word in packs.read(language, "glossary"))
    return frozenset(map(fold, (*packs.words("borrowed", ENGLISH), *english)))
