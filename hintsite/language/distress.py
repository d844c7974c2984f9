"""Notices distress, so that hints and questions stay silent. It is not a safety system."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from hintsite.language.classifier import Classifier, Sample, fit
from hintsite.language.lexicon import DARK_PAIRS, Word, members, shipped_sentences
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.sentences import OPENING_CHARACTERS, Sentence, opening, sentences_of, total_of, unit
from hintsite.language.text import Text, fold

SENSITIVE = 0.45

_DARK_CLASSES = ("<grave>", "<anguish>", "<trouble>")
_DISTRESS_WEIGHT = 2.0  # A missed distress costs more than a missed hint.
_MEANING_WEIGHT = 0.5
_REACH_WORDS = 5
_REACH_CHARACTERS = 120
_MAX_PLACES = 8


@dataclass(frozen=True)
class Distress:
    sensitive: bool
    score: float
    words: str | None  # The crisis phrase, or the darkest word of the worst sentence.
    by_crisis_phrase: bool = False


class DistressDetector:
    def __init__(self, crisis_patterns: Iterable[str]) -> None:
        self._crises = PatternSet((None, pattern) for pattern in crisis_patterns)
        self._classifier = _classifier()

    def judge(self, text: Text) -> Distress:
        for _, pattern in self._crises.matches(text.folded):
            start, end = compile_pattern(pattern).search(text.folded).span()
            return Distress(True, 1.0, text.written[start:end], by_crisis_phrase=True)
        scored = ((self._classifier.probability(_sample(part)), part) for part in _parts(text))
        score, worst = max(scored, key=lambda pair: pair[0], default=(0.0, None))
        if worst is None or score < SENSITIVE:
            return Distress(False, score, None)
        return Distress(True, score, _darkest(worst.words))


def _parts(text: Text) -> Iterator[Sentence]:
    """Each part is judged alone, so that cheerful words nearby cannot outweigh it."""
    for sentence in _sentences(text):
        yield sentence
        if len(sentence.words) > _REACH_WORDS + 2:
            for index in islice(_dark_places(sentence.words), 2):
                words = sentence.words[max(0, index - _REACH_WORDS) : index + _REACH_WORDS]
                yield Sentence.of(words)


def _dark_places(words: Sequence[Word]) -> Iterator[int]:
    previous = "^"
    for index, word in enumerate(words):
        if word.kind in _DARK_CLASSES or f"{previous} {word.kind}" in DARK_PAIRS:
            yield index
        previous = word.kind


def _sentences(text: Text) -> list[Sentence]:
    """The opening; of a long message also the end, and the first few places with a dark word."""
    folded = text.folded
    sentences = _literal_sentences(folded[:OPENING_CHARACTERS]) if _figures().matches(folded) else opening(text)
    if len(folded) <= OPENING_CHARACTERS:
        return sentences
    places = islice(compile_pattern(_dark_words()).finditer(folded, OPENING_CHARACTERS // 2), _MAX_PLACES)
    middles = [found.start() for found in places] + [len(folded) - _REACH_CHARACTERS]
    excerpts = (folded[middle - _REACH_CHARACTERS : middle + _REACH_CHARACTERS] for middle in middles)
    return sentences + [sentence for excerpt in excerpts for sentence in _literal_sentences(excerpt)]


def _literal_sentences(folded: str) -> list[Sentence]:
    """Without figures of speech such as "dying to"."""
    for _, pattern in _figures().matches(folded):
        folded = compile_pattern(pattern).sub(" ", folded)
    return sentences_of(folded)


@cache
def _figures() -> PatternSet[None]:
    return PatternSet((None, pattern) for pattern in shipped_sentences("figures_of_speech"))


@cache
def _dark_words() -> str:
    return rf"\b(?:{'|'.join(members('<grave>') + members('<anguish>'))})\b"


def _darkest(words: Sequence[Word]) -> str | None:
    return next((word.text for kind in _DARK_CLASSES for word in words if word.kind == kind), None)


def _sample(sentence: Sentence) -> Sample:
    features = set(sentence.wording)
    dark = sum(word.kind in _DARK_CLASSES for word in sentence.words) + len(DARK_PAIRS & features)
    features.update(("<dark>", "<dark twice>")[:dark])
    return Sample(_MEANING_WEIGHT * unit(total_of(sentence.words)), features)


@cache
def _classifier() -> Classifier:
    def samples(*names: str) -> list[Sample]:
        lines = (fold(line) for name in names for line in shipped_sentences(name))
        return [_sample(sentence) for line in lines for sentence in _literal_sentences(line)]

    return fit(samples("distressed"), samples("calm", "ordinary"), yes_weight=_DISTRESS_WEIGHT)
