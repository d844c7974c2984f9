"""Picks the few topics that a message may be a paraphrase of, at a cost that does not grow with their number."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from hintsite.language.lexicon import PLAIN_KINDS, SUBJECTS, shipped_sentences
from hintsite.language.sentences import Sentence, sentences_of
from hintsite.language.text import fold

_KEY_TIMES_MORE_COMMON = 3
_KEY_WORD_SHARE = 0.2  # Of the examples.
_FUNCTION_WORD_RATE = 0.02
_TELLING_TIMES_MORE_COMMON = 8
_TELLING_SHARE = 0.25  # Of a message's wording.
_MAX_OWNERS = 8
_MAX_CANDIDATES = 3


class Signature(NamedTuple):
    """What a topic's examples say much more often than ordinary messages do."""

    keys: set[str]  # The fields and words that name its subject.
    telling: set[str]  # Any other wording, and enough of each example to find that example again.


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
    keys, telling = set(), set()
    for name, count in counts.items():
        rate, usual = count / len(examples), ordinary.get(name, 0)
        if rate >= _TELLING_TIMES_MORE_COMMON * usual:
            telling.add(name)
        is_content = name.isalpha() and name not in PLAIN_KINDS and usual < _FUNCTION_WORD_RATE
        if (name in SUBJECTS or (is_content and rate >= _KEY_WORD_SHARE)) and count > 1 and rate >= _KEY_TIMES_MORE_COMMON * usual:
            keys.add(name)
    for example in examples:
        if keys.isdisjoint(example) and len(example & telling) < _TELLING_SHARE * len(example):
            rarest_first = sorted(example, key=lambda name: (ordinary.get(name, 0), name))
            telling.update(rarest_first[: int(_TELLING_SHARE * len(example)) + 1])
    return Signature(keys, telling - keys)


class Shortlist:
    """A topic is a candidate when the message has one of its keys, or a good share of its telling wording."""

    def __init__(self, signatures: Iterable[tuple[int, Signature]]) -> None:
        self._owners: dict[str, list[tuple[int, bool]]] = {}
        for topic, signature in signatures:
            for name in signature.keys | signature.telling:
                if len(owners := self._owners.setdefault(name, [])) < _MAX_OWNERS:
                    owners.append((topic, name in signature.keys))

    def topics(self, sentences: Sequence[Sentence]) -> list[int]:
        said = wording_of(sentences)
        enough = _TELLING_SHARE * len(said)
        points: dict[int, float] = {}
        for name in self._owners.keys() & said:
            for topic, is_key in self._owners[name]:
                points[topic] = points.get(topic, 0) + (enough if is_key else 1)
        ranked = sorted((-total, topic) for topic, total in points.items() if total >= enough)
        return [topic for _, topic in ranked[:_MAX_CANDIDATES]]
