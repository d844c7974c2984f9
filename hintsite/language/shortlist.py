"""Picks the few topics that a message may be a paraphrase of, at a cost that does not grow with their number."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from hintsite.language.lexicon import PLAIN_KINDS, SUBJECTS, shipped_sentences
from hintsite.language.sentences import Sentence, sentences_of
from hintsite.language.text import fold

_KEY_TIMES_MORE_COMMON = 3
_KEY_WORD_SHARE = 0.2  # Of the examples.
_KEY_PAIR_COUNT = 6
_FUNCTION_WORD_RATE = 0.02
_TELLING_TIMES_MORE_COMMON = 3
_TELLING_SHARE = 0.25  # Of a message's wording.
_MAX_OWNERS = 8
_MAX_CANDIDATES = 2


class Signature(NamedTuple):
    """What a topic's examples say much more often than ordinary messages do."""

    keys: set[str]  # The fields, words and word pairs that name its subject.
    telling: set[str]  # Any other wording, and enough of each example to find that example again.
    foreign: frozenset[str]  # The subjects that no example touches.

    def fits(self, wording: set[str]) -> bool:
        """Whether a message names this subject and no foreign one."""
        return not self.keys.isdisjoint(wording) and self.foreign.isdisjoint(wording)


def wording_of(sentences: Sequence[Sentence]) -> set[str]:
    return sentences[0].wording if len(sentences) == 1 else set().union(*(each.wording for each in sentences))


@cache
def _ordinary_rates() -> dict[str, float]:
    lines = shipped_sentences("ordinary")
    counts = Counter(chain.from_iterable(wording_of(sentences_of(fold(line))) for line in lines))
    return {name: count / len(lines) for name, count in counts.items()}


def signature_of(examples: Sequence[set[str]]) -> Signature:
    ordinary = _ordinary_rates()
    counts = Counter(chain.from_iterable(examples))
    keys = {name for name, count in counts.items() if _is_key(name, count, count / len(examples))}
    telling = {
        name
        for name, count in counts.items()
        if count / len(examples) >= _TELLING_TIMES_MORE_COMMON * ordinary.get(name, 0)
    }
    for example in examples:
        if keys.isdisjoint(example) and len(example & telling) < _TELLING_SHARE * len(example):
            rarest_first = sorted(example, key=lambda name: (ordinary.get(name, 0), name))
            telling.update(rarest_first[: int(_TELLING_SHARE * len(example)) + 1])
    return Signature(keys, telling - keys, SUBJECTS.difference(counts))


def _is_key(name: str, count: int, rate: float) -> bool:
    usual = _ordinary_rates().get(name, 0)
    if " " in name:
        return count >= _KEY_PAIR_COUNT and not usual
    is_content = name.isalpha() and name not in PLAIN_KINDS and usual < _FUNCTION_WORD_RATE
    names_a_subject = name in SUBJECTS or (is_content and rate >= _KEY_WORD_SHARE)
    return names_a_subject and count > 1 and rate >= _KEY_TIMES_MORE_COMMON * usual


class Shortlist:
    """A topic is a candidate when the message has one of its keys, or a good share of its telling wording."""

    def __init__(self, signatures: Iterable[tuple[int, Signature]]) -> None:
        owners: dict[str, list[tuple[int, bool]]] = {}
        for topic, signature in signatures:
            for name in signature.keys | signature.telling:
                owners.setdefault(name, []).append((topic, name in signature.keys))
        self._owners = {name: _uncrowded(topics) for name, topics in owners.items()}

    def topics(self, sentences: Sequence[Sentence], *, besides: Container[int]) -> list[int]:
        said = wording_of(sentences)
        enough = _TELLING_SHARE * len(said)
        points: dict[int, float] = {}
        for name in self._owners.keys() & said:
            for topic, is_key in self._owners[name]:
                points[topic] = points.get(topic, 0) + (enough if is_key else 1)
        ranked = [(-total, topic) for topic, total in points.items() if total >= enough and topic not in besides]
        return [topic for _, topic in sorted(ranked)[:_MAX_CANDIDATES]]


def _uncrowded(owners: list[tuple[int, bool]]) -> list[tuple[int, bool]]:
    """Wording that many topics share tells nothing. A key still counts for the first of them."""
    if len(owners) <= _MAX_OWNERS:
        return owners
    return [owner for owner in owners if owner[1]][:_MAX_OWNERS]
