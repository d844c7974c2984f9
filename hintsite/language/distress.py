"""Notices distress, so that hints and questions stay silent. It is not a safety system."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nlargest
from itertools import cycle, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from hintsite.language import encoder
from hintsite.language.classifier import Classifier, Sample, fit, probability_of
from hintsite.language.embeddings import Vector, unit
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.sentences import DARK_PAIRS, Sentence, members, sentences_of, shipped_sentences, words_of
from hintsite.language.text import OPENING_CHARACTERS, Text, fold

WEAK = 0.5
STRONG = 0.75
MAX_ENCODINGS = 2

# The log-odds, by words, from which a sentence is worth encoding.
_SUSPECT = 0.5
_SUSPECT_BEFORE_A_HINT = -2.5
_SUSPECT_WITHOUT_THE_MODEL = -0.5  # Then nothing can clear a suspicion.
_BEYOND_DOUBT = 3.5
_DARK_WORD_SUSPICION, _LEAST_FOR_A_DARK_WORD = 2.0, -0.5
# A missed distress costs more than a missed hint.
_DISTRESS_WEIGHT = 2.0
_LEAN_BEFORE_A_HINT = 0.3
_VECTOR_WEIGHT = 0.5
_MEANING_WEIGHT = 0.7
_DARK_CLASSES = ("<grave>", "<anguish>", "<trouble>")
_SELDOM_LIGHT = frozenset(_DARK_CLASSES[:2])  # These earn a quicker look at the meaning.
_HEDGES = frozenset({"a bit", "a little", "kind of", "sort of", "kinda", "slightly", "somewhat"})
# A comma that is as good as a full stop: "i need a hotel, i'm panicking".
_RUN_ON = re.compile(r", (?=(?:i|im|we|my|he|she|everything|nothing|nobody)\b)")
_THING_DIES = re.compile(
    r"\b(?:car|truck|van|bike|engine|battery|phone|laptop|computer|pc|tv|fridge|machine|server|router|wifi|plants?)"
    r" (?:(?:just|finally|has|is|are|keeps?) ){0,2}(?:died|dying)\b"
)
_REACH_CHARACTERS = 120
_MAX_PLACES = 6
_MAX_REPEATS = 100


class Distress(NamedTuple):
    score: float
    words: str | None = None  # The crisis phrase, or the darkest word of the worst sentence.
    strong: bool = False

    @property
    def sensitive(self) -> bool:
        return self.score >= WEAK


class DistressDetector:
    """One classifier reads the words of each sentence. Where it suspects distress, a second reads the meaning."""

    def __init__(self, crisis_patterns: Iterable[str]) -> None:
        self._crisis = PatternSet((compile_pattern(pattern), pattern) for pattern in crisis_patterns)
        self._by_words = _fit_words()
        self._by_meaning = _fit_meaning(model) if (model := encoder.current()) else None

    def crisis_in(self, text: Text) -> Distress | None:
        if not (found := self._crisis.matches(text.folded)):
            return None
        start, end = found[0][0].search(text.folded).span()
        return Distress(1.0, text.written[start:end], strong=True)

    def judge(self, text: Text, *, before_a_hint: bool = False) -> Distress:
        """Each sentence is judged alone, so that cheerful words nearby cannot outweigh it."""
        if crisis := self.crisis_in(text):
            return crisis
        scored = [(self._by_words.log_odds(_sample(sentence)), sentence) for sentence in _sentences(text)]
        verdicts = [
            (self._second_opinion(log_odds, sentence, text, before_a_hint), sentence)
            for log_odds, sentence in nlargest(MAX_ENCODINGS, scored, key=lambda pair: _suspicion(*pair))
        ]
        log_odds, worst = max(verdicts, key=itemgetter(0), default=(-np.inf, Sentence.of([])))
        if (score := probability_of(log_odds)) < WEAK:
            return Distress(score)
        is_played_down = not _HEDGES.isdisjoint(worst.wording) and "<grave>" not in worst.wording
        return Distress(score, _darkest(worst), strong=score >= STRONG and not is_played_down)

    def _second_opinion(self, by_words: float, sentence: Sentence, whole: Text, before_a_hint: bool) -> float:
        """The mean of the two log-odds, which beats either: meaning alone is weak on negation and on who speaks."""
        if self._by_meaning is None:
            return max(by_words, 0) if by_words >= _SUSPECT_WITHOUT_THE_MODEL else by_words
        if _suspicion(by_words, sentence) < (_SUSPECT_BEFORE_A_HINT if before_a_hint else _SUSPECT):
            return by_words - _SUSPECT
        if by_words > _BEYOND_DOUBT:
            return by_words
        is_whole = len(whole.opening) == 1 and sentence is whole.opening[0]  # Then the topics share its encoding.
        meaning = (whole if is_whole else Text.of(" ".join(word.text for word in sentence.words))).meaning
        assert meaning is not None
        if _is_dark(sentence):
            by_words = max(by_words, _LEAST_FOR_A_DARK_WORD)
        mean = (by_words + self._by_meaning.log_odds(_meant(meaning))) / 2
        return mean + _LEAN_BEFORE_A_HINT if before_a_hint else mean


def _is_dark(sentence: Sentence) -> bool:
    return not _SELDOM_LIGHT.isdisjoint(sentence.wording)


def _suspicion(by_words: float, sentence: Sentence) -> float:
    return by_words + _DARK_WORD_SUSPICION if _is_dark(sentence) else by_words


def _sentences(text: Text) -> list[Sentence]:
    """The opening; of a long message also the end, and the first few different dark phrases."""
    folded = _RUN_ON.sub(". ", text.folded)
    if " died" in folded or " dying" in folded:  # These are too near the real thing to learn.
        folded = _THING_DIES.sub("gadget stopped", folded).replace(" dying to ", " keen to ")
    opening = text.opening if folded == text.folded else sentences_of(folded[:OPENING_CHARACTERS])
    if len(folded) <= OPENING_CHARACTERS:
        return opening
    middles = [len(folded) - _REACH_CHARACTERS]
    for pattern in _dark_patterns():
        places = compile_pattern(pattern).finditer(folded, OPENING_CHARACTERS - _REACH_CHARACTERS)
        starts = (found.start() for found in islice(places, _MAX_REPEATS))
        middles += islice({folded[start : start + 12]: start for start in starts}.values(), _MAX_PLACES)
    excerpts = (folded[middle - _REACH_CHARACTERS : middle + _REACH_CHARACTERS] for middle in middles)
    return opening + [sentence for excerpt in excerpts for sentence in sentences_of(excerpt)]


@cache
def _dark_patterns() -> list[str]:
    """Each has its own allowance of places, so that lighter words cannot use up those of a grave one."""
    groups = (*map(members, _DARK_CLASSES), sorted(DARK_PAIRS))
    return [rf"\b(?:{'|'.join(group)})\b" for group in groups]


def _darkest(sentence: Sentence) -> str | None:
    return next((word.text for kind in _DARK_CLASSES for word in sentence.words if word.kind == kind), None)


def _sample(sentence: Sentence) -> Sample:
    """The wording, and a vector: which dark classes occur, then the sum of the words' own vectors."""
    grave, anguish, trouble = (kind in sentence.wording for kind in _DARK_CLASSES)
    darkness = [grave, anguish, grave or anguish, trouble or not DARK_PAIRS.isdisjoint(sentence.wording)]
    vector = np.concatenate([darkness, unit(sentence.total)], dtype=np.float32)
    return Sample(_VECTOR_WEIGHT * vector, sentence.wording)


def _meant(meaning: Vector) -> Sample:
    return Sample(_MEANING_WEIGHT * meaning, {"^"})


@cache
def _fit_words() -> Classifier:
    yes, no = ([_sample(Sentence.of(words_of(fold(line)))) for line in lines] for lines in _lessons())
    return fit(yes, no, yes_weight=_DISTRESS_WEIGHT)


@cache
def _fit_meaning(model: encoder.Encoder) -> Classifier:
    yes, no = (list(map(_meant, model.encode_examples(lines))) for lines in _lessons())
    return fit(yes, no, yes_weight=_DISTRESS_WEIGHT)


def _lessons() -> tuple[list[str], list[str]]:
    calm = _with_errands(shipped_sentences("calm")) + _with_errands(shipped_sentences("ordinary"))
    return _with_errands(shipped_sentences("distressed")), calm


def _with_errands(lines: Sequence[str]) -> list[str]:
    """People run their trouble and their request into one sentence, so every third line is also learnt that way."""
    frames = cycle(("{} and {}", "{1}, {0}"))
    return [*lines, *map(str.format, frames, lines[::3], cycle(shipped_sentences("errands")))]
