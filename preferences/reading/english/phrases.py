"""Looking for words and phrases among the words of a sentence."""

from collections.abc import Callable, Collection

from hintsite.language.words import Word, Words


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
