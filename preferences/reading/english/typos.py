"""Slips of the thumb in the words that cues hang on."""

from collections.abc import Iterator

_WORDS = (
    "always never prefer usually favorite allergic remember vegetarian intolerant enjoy avoid dislike love hate like"
)
_LONG = 6  # A shorter word with a letter missing is often another word.


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped, or one left out, but never the first."""
    for index in range(1, len(word) - 1):
        yield word[:index] + word[index + 1] + word[index] + word[index + 2 :]
        if len(word) >= _LONG:
            yield word[:index] + word[index + 1 :]


TYPOS = {word: sorted(set(_slips(word)) - {word}) for word in _WORDS.split()}
MEANT = {typo: word for word, typos in TYPOS.items() for typo in typos}
