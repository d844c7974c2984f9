"""Notices distress, so that hints and questions stay silent. It is not a safety system."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from hintsite.language.classifier import Classifier, Sample, fit
from hintsite.language.lexicon import DARK_PAIRS, STAKES, SUBJECTS, Lexeme, members, shipped_sentences
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.sentences import Sentence, sentences_of
from hintsite.language.text import OPENING_CHARACTERS, Text, fold

SENSITIVE = 0.35

_CRISIS, _FIGURE = "crisis", "figure of speech"
_DARK_CLASSES = ("<grave>", "<anguish>", "<trouble>")
_DARK_WORDING = DARK_PAIRS.union(_DARK_CLASSES)
_SETTINGS = {
    "stake": STAKES | {"<person>", "<money>"},
    "errand": SUBJECTS - STAKES,
    "taste": {"[taste]"},
    "cheer": {"<bright>"},
    "question": {f"^ {word}" for word in ("how", "what", "what's", "where", "where's", "can", "is", "does", "please")},
}
# These words are distress whatever the classifier says, except in a taste, a question or good cheer.
_SELDOM_LIGHT = frozenset({"<grave>", "<anguish>"})
_EXCUSES = frozenset(f"<dark> with {setting}" for setting in ("taste", "question", "cheer"))
_HABITS = frozenset({"[taste]", "never", "always", "usually"})
_ORDERS = frozenset(
    f"^ {verb}" for verb in ("make", "put", "set", "add", "change", "move", "show", "give", "tell", "find")
)
_NO_MEANING = np.zeros(0, dtype=np.float32)  # Lexeme vectors cost time here and found nothing that the wording missed.
_DISTRESS_WEIGHT = 2.0  # A missed distress costs more than a missed hint.
_REACH_WORDS = 5
_REACH_CHARACTERS = 120
_MAX_PLACES = 6
_MAX_FIGURES = 100


class Distress(NamedTuple):
    sensitive: bool
    score: float
    words: str | None  # The crisis phrase, or the darkest word of the worst sentence.
    by_crisis_phrase: bool = False


class DistressDetector:
    def __init__(self, crisis_patterns: Iterable[str]) -> None:
        self._phrases = _phrases(crisis_patterns)
        self._classifier = _classifier()

    def judge(self, text: Text) -> Distress:
        found = self._phrases.matches(text.folded)
        for kind, pattern in found:
            if kind == _CRISIS:
                start, end = compile_pattern(pattern).search(text.folded).span()
                return Distress(True, 1.0, text.written[start:end], by_crisis_phrase=True)
        parts = list(_parts(text, _without_figures(text.folded, found)))
        scores = list(map(self._score, parts))
        if (score := max(scores, default=0.0)) < SENSITIVE:
            return Distress(False, score, None)
        return Distress(True, score, _darkest(parts[scores.index(score)].words))

    def _score(self, part: Sentence) -> float:
        sample = _sample(part)
        score = self._classifier.probability(sample)
        if not _is_dark(part):
            return score * _trust_in_phrasing(part)
        is_grave = not _SELDOM_LIGHT.isdisjoint(part.wording) and _EXCUSES.isdisjoint(sample.features)
        return max(score, SENSITIVE) if is_grave else score


def _parts(text: Text, literal: str) -> Iterator[Sentence]:
    """Each part is judged alone, so that cheerful words nearby cannot outweigh it."""
    for sentence in _sentences(text, literal):
        yield sentence
        if len(sentence.words) > _REACH_WORDS + 2 and _is_dark(sentence):
            for index in islice(_dark_places(sentence.words), 2):
                words = sentence.words[max(0, index - _REACH_WORDS) : index + _REACH_WORDS]
                yield Sentence.of(words)


def _trust_in_phrasing(sentence: Sentence) -> float:
    """Phrasing with no dark word is weak evidence, above all in a taste or a habit. In an order it is none."""
    if not _ORDERS.isdisjoint(sentence.wording):
        return 0.0
    if not _HABITS.isdisjoint(sentence.wording):
        return 0.5
    return 0.7 if _SETTINGS["stake"].isdisjoint(sentence.wording) else 1.0


def _is_dark(sentence: Sentence) -> bool:
    return not _DARK_WORDING.isdisjoint(sentence.wording)


def _dark_places(words: Sequence[Lexeme]) -> Iterator[int]:
    previous = "^"
    for index, word in enumerate(words):
        if word.kind in _DARK_CLASSES or f"{previous} {word.kind}" in DARK_PAIRS:
            yield index
        previous = word.kind


def _sentences(text: Text, literal: str) -> list[Sentence]:
    """The opening; of a long message also the end, and the first few places with a dark word."""
    sentences = text.opening if literal == text.folded else sentences_of(literal[:OPENING_CHARACTERS])
    if len(literal) <= OPENING_CHARACTERS:
        return sentences
    middles = [len(literal) - _REACH_CHARACTERS]
    for pattern in _dark_patterns():
        places = compile_pattern(pattern).finditer(literal, OPENING_CHARACTERS - _REACH_CHARACTERS)
        middles += [found.start() for found in islice(places, _MAX_PLACES)]
    excerpts = (literal[middle - _REACH_CHARACTERS : middle + _REACH_CHARACTERS] for middle in middles)
    return sentences + [sentence for excerpt in excerpts for sentence in sentences_of(excerpt)]


def _phrases(crisis_patterns: Iterable[str]) -> PatternSet[str]:
    """One pass finds both the crisis phrases and the figures of speech, such as "dying to"."""
    figures = shipped_sentences("figures_of_speech")
    return PatternSet([*zip(repeat(_CRISIS), crisis_patterns), *zip(repeat(_FIGURE), figures)])


def _without_figures(folded: str, figures: Iterable[tuple[str, str]]) -> str:
    for _, pattern in figures:
        folded = compile_pattern(pattern).sub(" ", folded, count=_MAX_FIGURES)
    return folded


@cache
def _dark_patterns() -> list[str]:
    """Each has its own allowance of places, so that lighter words cannot use up those of a grave one."""
    groups = (*map(members, _DARK_CLASSES), sorted(DARK_PAIRS))
    return [rf"\b(?:{'|'.join(group)})\b" for group in groups]


def _darkest(words: Sequence[Lexeme]) -> str | None:
    return next((word.text for kind in _DARK_CLASSES for word in words if word.kind == kind), None)


def _sample(sentence: Sentence) -> Sample:
    return Sample(_NO_MEANING, sentence.wording | _dark_features(sentence) if _is_dark(sentence) else sentence.wording)


def _dark_features(sentence: Sentence) -> set[str]:
    """A dark word says little alone: "awful" is one thing beside "job" and another beside "movie"."""
    wording = sentence.wording
    pairs, classes = DARK_PAIRS & wording, wording.intersection(_DARK_CLASSES)
    settings = {name for name, marks in _SETTINGS.items() if not marks.isdisjoint(wording)}
    if "stake" not in settings:
        settings.add("no stake")
    if len(pairs) + sum(word.kind in _DARK_CLASSES for word in sentence.words) > 1:
        settings.add("twice")
    return {f"{dark} with {setting}" for dark in ("<dark>", *classes) for setting in ("any", *settings)}


@cache
def _classifier() -> Classifier:
    figures = _phrases(crisis_patterns=())

    def samples(*names: str) -> list[Sample]:
        lines = (fold(line) for name in names for line in shipped_sentences(name))
        literal = (_without_figures(line, figures.matches(line)) for line in lines)
        return [_sample(sentence) for line in literal for sentence in sentences_of(line)]

    return fit(samples("distressed"), samples("calm", "ordinary"), yes_weight=_DISTRESS_WEIGHT)
