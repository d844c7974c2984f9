"""What one topic's examples teach: when its triggers mean something else, and what says the same without them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintsite.language.classifier import Classifier, fit
from hintsite.language.embeddings import Vector
from hintsite.language.lexicon import shipped_sentences
from hintsite.language.passages import Mention, Passage, meaning_of, mention_at, passage_of
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.sentences import OPENING_CHARACTERS, Sentence, sentences_of, unit
from hintsite.language.text import Text

ON_TOPIC = 0.5
SURE_PARAPHRASE = 0.85
TWIN = 0.7  # Passages this alike are one message in other words.
_AKIN = 0.3
_ENOUGH_COUNTER_EXAMPLES = 3
_SIDE_LIMIT = 3.0


class Verdict(NamedTuple):
    on_topic: bool
    score: float
    note: str


class Beacon(NamedTuple):
    """A message is worth reading as a paraphrase when its meaning goes this far in this direction."""

    direction: Vector
    threshold: float


class _Use(NamedTuple):
    pattern: str
    mention: Mention
    wanted: bool


@lru_cache(maxsize=16384)
def _folded(example: str) -> str:
    return Text.of(example).folded


@lru_cache(maxsize=4096)
def _sentences(example: str) -> list[Sentence]:
    return sentences_of(_folded(example)[:OPENING_CHARACTERS])


@cache
def _ordinary() -> list[Passage]:
    return [passage_of(_sentences(line)) for line in shipped_sentences("ordinary")]


@cache
def _ordinary_meanings() -> NDArray[np.float32]:
    return np.array([passage.meaning for passage in _ordinary()])


class _Twins:
    """Finds the example that a message all but repeats, so that one added example always decides its own case."""

    def __init__(self, unwanted: Sequence[Passage], wanted: Sequence[Passage]) -> None:
        self._passages = [*unwanted, *wanted]
        self._first_wanted = len(unwanted)
        self._meanings = np.array([passage.meaning for passage in self._passages])

    def verdict(self, passage: Passage) -> Verdict | None:
        closeness = np.einsum("ij,j->i", self._meanings, passage.meaning)
        candidates = (closeness >= TWIN).nonzero()[0].tolist()
        likeness = {index: _likeness(passage, self._passages[index], float(closeness[index])) for index in candidates}
        nearest = max(likeness, key=likeness.__getitem__, default=None)  # A tie goes to the counter-example.
        if nearest is None or likeness[nearest] < TWIN:
            return None
        if nearest >= self._first_wanted:
            return Verdict(True, likeness[nearest], "nearly the same as an example")
        return Verdict(False, 1 - likeness[nearest], "nearly the same as a counter-example")


def _likeness(one: Passage, other: Passage, closeness: float) -> float:
    """Half meaning, half shared words; none at all across a change of tense, person or negation."""
    if one.stance != other.stance:
        return 0.0
    return (min(closeness, 1.0) + len(one.stems & other.stems) / max(len(one.stems | other.stems), 1)) / 2


class TriggerCheck:
    """Judges one use of a trigger. A trigger is trusted until a counter-example shows it in another sense."""

    def __init__(self, patterns: PatternSet[None], examples: Sequence[str], counter_examples: Sequence[str]) -> None:
        self._uses = [
            _Use(pattern, mention_at(folded, compile_pattern(pattern).search(folded).start()), wanted)
            for wanted, lines in ((True, examples), (False, counter_examples))
            for folded in map(_folded, lines)
            for _, pattern in patterns.matches(folded)
        ]
        self._counts = Counter((use.pattern, use.mention.stem, use.wanted) for use in self._uses)
        wanted = [use.mention.passage for use in self._uses if use.wanted]
        unwanted = [use.mention.passage for use in self._uses if not use.wanted]
        self._twins = _Twins(unwanted, wanted)
        self._classifier = _fit(wanted, unwanted) if wanted and unwanted else None

    def verdict(self, pattern: str, mention: Mention) -> Verdict | None:
        """None where the examples say nothing against the trigger."""
        against = self._counts[pattern, mention.stem, False]
        if not against:
            return None
        if twin := self._twins.verdict(mention.passage):
            return twin
        if self._classifier and (against >= _ENOUGH_COUNTER_EXAMPLES or self._counts[pattern, mention.stem, True]):
            score = self._classifier.probability(mention.passage.sample)
            side = "examples" if score >= ON_TOPIC else "counter-examples"
            return Verdict(score >= ON_TOPIC, score, f"closer to the {side}")
        closeness = max(float(use.mention.context @ mention.context) for use in self._uses if _opposes(use, mention))
        return Verdict(False, (1 - min(closeness, 1)) / 2, "like a counter-example") if closeness >= _AKIN else None


def _opposes(use: _Use, mention: Mention) -> bool:
    return not use.wanted and use.mention.stem == mention.stem


def _fit(wanted: Sequence[Passage], unwanted: Sequence[Passage]) -> Classifier:
    yes_weight = min(max(len(unwanted) / len(wanted), 1.0), _SIDE_LIMIT)
    return fit([each.sample for each in wanted], [each.sample for each in unwanted], yes_weight=yes_weight)


class ParaphraseCheck:
    """Judges a whole message, against the counter-examples and the shipped ordinary messages."""

    def __init__(self, examples: Sequence[str], counter_examples: Sequence[str]) -> None:
        wanted = [passage_of(_sentences(line)) for line in examples]
        unwanted = [passage_of(_sentences(line)) for line in counter_examples]
        self._twins = _Twins(unwanted, wanted)
        # What is ordinary to the shipped hints may be the very subject of this one.
        closeness = (_ordinary_meanings() @ np.array([passage.meaning for passage in wanted]).T).max(axis=1)
        ordinary = [passage for passage, near in zip(_ordinary(), closeness, strict=True) if near < _SAME_SUBJECT]
        self._classifier = _fit(wanted, unwanted + ordinary)

    def verdict(self, passage: Passage) -> Verdict:
        score = self._classifier.probability(passage.sample)
        return self._twins.verdict(passage) or Verdict(score >= SURE_PARAPHRASE, score, "says what the examples say")


_SAME_SUBJECT = 0.75


class Lessons:
    """A topic's checks, each fitted when it is first needed."""

    def __init__(self, triggers: Sequence[str], examples: Sequence[str], counter_examples: Sequence[str]) -> None:
        self._triggers, self._examples, self._counter_examples = triggers, examples, counter_examples

    @cached_property
    def _patterns(self) -> PatternSet[None]:
        return PatternSet((None, pattern) for pattern in self._triggers)

    @cached_property
    def triggers(self) -> TriggerCheck:
        return TriggerCheck(self._patterns, self._examples, self._counter_examples)

    @cached_property
    def paraphrases(self) -> ParaphraseCheck:
        # A counter-example with a trigger would teach that the topic's own words speak against it.
        untriggered = [line for line in self._counter_examples if not self._patterns.matches(_folded(line))]
        return ParaphraseCheck(self._examples, untriggered)

    @cached_property
    def beacons(self) -> list[Beacon]:
        """One for the examples as a whole, and one for each example that it would miss."""
        meanings = np.array([meaning_of(_sentences(line)) for line in self._examples])
        direction = unit(meanings.mean(axis=0) - _ordinary_meanings().mean(axis=0))
        reach = meanings @ direction
        ordinary_reach = np.sort(_ordinary_meanings() @ direction)
        threshold = max(float(ordinary_reach[len(ordinary_reach) * 9 // 10]), float(reach.mean()) / 3)
        strays = [Beacon(meaning, TWIN) for meaning in meanings[reach < threshold + 0.05]]
        return [Beacon(direction, threshold), *strays]

    def fit(self, *, paraphrases: bool) -> None:
        """Fit now what a message would otherwise wait for."""
        _ = self.triggers
        if paraphrases and self._examples:
            _ = self.paraphrases
