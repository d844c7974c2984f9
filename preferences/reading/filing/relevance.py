"""Which categories a message is about, and so which saved preferences bear on it."""

from collections.abc import Sequence
from functools import lru_cache

from hintsite.language.text import Text
from hintsite.language.words import Word, Words, split, stem
from preferences.reading.definitions import Remembered
from preferences.reading.english import EVERYDAY, is_adjective, is_content, without_greeting
from preferences.reading.filing.comparison import comparison_key
from preferences.reading.filing.vocabulary import Vocabulary

RELEVANT = 0.5

# Relevance, by what the message has in common with the preference.
SAME_THING, SAME_KEY, SAME_SUBJECT, SAME_CATEGORY = 1.0, 0.8, 0.7, 0.55
SAME_QUALIFIER = 0.1

_RESEMBLES = 0.33
_MAX_UNLISTED = 12


def relevance(words: Words, preferences: Sequence[Remembered], vocabulary: Vocabulary) -> list[float]:
    words = without_greeting(words)
    topics = _topics(words, vocabulary)
    said = {stem(part) for word in words for part in word.text.split("-")}
    telling = {stem(word.text) for word in words if _is_telling(word)}

    def score(preference: Remembered) -> float:
        value = _stems(preference.english)
        best = max(topics.get((preference.category, key), 0.0) for key in (None, preference.key))
        if value <= said and value & telling:
            best = SAME_THING
        elif stem(preference.key) in telling:
            best = max(best, SAME_KEY)
        if best and preference.qualifier and _stems(preference.qualifier) <= said:
            best += SAME_QUALIFIER
        return min(best, 1.0)

    named = {preference.category for preference in preferences}
    topics |= {(slug, None): SAME_SUBJECT for slug in named if stem(slug.rpartition(".")[2]) in telling}
    return [score(preference) for preference in preferences]


def has_content(passage: str) -> bool:
    """False where there are only greetings, small words and marks."""
    text = Text.of(passage)
    return any(map(is_content, without_greeting(split(text, 0, len(text.folded)))))


def _topics(words: Words, vocabulary: Vocabulary) -> dict[tuple[str, str | None], float]:
    """How much the words are about each (category, key), and each (category, None)."""
    terms = vocabulary.terms(words)
    entries = [
        entry
        for term in terms
        for entry in term.entries
        if entry.key is None or term.end - term.start > 1 or _is_telling(words[term.start])
    ]
    topics: dict[tuple[str, str | None], float] = {(entry.category, None): SAME_CATEGORY for entry in entries}
    for entry in entries:
        topics[entry.category, entry.key.name if entry.key else None] = SAME_KEY if entry.key else SAME_SUBJECT
    return topics or {(category, None): SAME_CATEGORY for category in _resembled(words, vocabulary)}


def _resembled(words: Words, vocabulary: Vocabulary) -> list[str]:
    unlisted = [word.text for word in words if _is_telling(word)][:_MAX_UNLISTED]
    return [slug for word in unlisted for slug, cosine in vocabulary.resemblance(word).items() if cosine >= _RESEMBLES]


def _is_telling(word: Word) -> bool:
    """Whether the word says what a message is about even in small talk."""
    return is_content(word) and word.text not in EVERYDAY and not is_adjective(word.text)


@lru_cache(maxsize=8192)  # More than a file may hold, or a large import would miss every time.
def _stems(value: str) -> frozenset[str]:
    return frozenset(comparison_key(value).split())
