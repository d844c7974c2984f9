"""What one topic's examples teach: when its triggers mean something else, and what says the same without them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain, compress, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintsite.language.classifier import Classifier, fit, probability_of
from hintsite.language.embeddings import DIMENSIONS, Vector
from hintsite.language.lexicon import shipped_sentences
from hintsite.language.passages import Passage, TriggerUse, mention_at, passage_of
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.shortlist import Signature, signature_of, wording_of
from hintsite.language.text import Text

ON_TOPIC = 0.55
SURE_PARAPHRASE = 0.9
SURE_OFF_SUBJECT = 0.95  # Asked of a paraphrase that does not name the subject of the examples, or names another.
MAX_MENTIONS = 6
TWIN = 0.8  # Passages this alike are one message in other words.
_TWIN_SHARED_WORDS = 0.6  # With a smaller share, even the same meaning does not reach TWIN.
_AKIN = 0.3
_ENOUGH_COUNTER_EXAMPLES = 3
_SIDE_LIMIT = 3.0
_LEAST_WEIGHT = 200
_SAME_SUBJECT = 0.75
_NEIGHBOURS = 3
_NEIGHBOURS_WEIGHT = 7.0
_HOPELESS_LOG_ODDS = -2.0


class Verdict(NamedTuple):
    on_topic: bool
    score: float
    note: str
    twin: bool = False


class _Use(NamedTuple):
    pattern: str
    mention: TriggerUse
    wanted: bool


@lru_cache(maxsize=16384)
def _text(example: str) -> Text:
    return Text.of(example)


@cache
def _ordinary() -> list[Passage]:
    return [passage_of(_text(line).opening) for line in shipped_sentences("ordinary")]


@cache
def _ordinary_meanings() -> NDArray[np.float32]:
    return _meanings(_ordinary())


def _meanings(passages: Sequence[Passage]) -> NDArray[np.float32]:
    return np.array([passage.meaning for passage in passages], dtype=np.float32).reshape(-1, DIMENSIONS)


class Twins:
    """Finds the example that a message all but repeats, so that one added example always decides its own case."""

    def __init__(self, unwanted: Sequence[Passage], wanted: Sequence[Passage]) -> None:
        self._passages = [*unwanted, *wanted]
        self._first_wanted = len(unwanted)
        self._having: dict[tuple[frozenset[str], str], list[int]] = {}
        for index, passage in enumerate(self._passages):
            for stem in passage.stems:
                self._having.setdefault((passage.stance, stem), []).append(index)

    def verdict(self, passage: Passage) -> Verdict | None:
        likeness = {index: _likeness(passage, self._passages[index]) for index in self._candidates(passage)}
        nearest = max(likeness, key=likeness.__getitem__, default=None)  # A tie goes to the counter-example.
        if nearest is None or likeness[nearest] < TWIN:
            return None
        if nearest >= self._first_wanted:
            return Verdict(True, likeness[nearest], "nearly the same as an example", twin=True)
        return Verdict(False, 1 - likeness[nearest], "nearly the same as a counter-example", twin=True)

    def _candidates(self, passage: Passage) -> list[int]:
        """Those with enough of its words, and no change of tense, person or negation."""
        shared = Counter(chain.from_iterable(self._having.get((passage.stance, stem), ()) for stem in passage.stems))
        enough = _TWIN_SHARED_WORDS * len(passage.stems)
        return sorted(index for index, count in shared.items() if count >= enough)


def _likeness(one: Passage, other: Passage) -> float:
    """Half meaning, half shared words."""
    closeness = min(float(one.meaning @ other.meaning), 1.0)
    return (closeness + len(one.stems & other.stems) / len(one.stems | other.stems)) / 2 if closeness >= TWIN else 0.0


class TriggerCheck:
    """Judges one use of a trigger. A trigger is trusted until a counter-example shows it in another sense."""

    def __init__(self, patterns: PatternSet[None], examples: Sequence[str], counter_examples: Sequence[str]) -> None:
        self._uses = [
            _Use(pattern, mention_at(text, *found.span()), wanted)
            for wanted, lines in ((True, examples), (False, counter_examples))
            for text in map(_text, lines)
            for _, pattern in patterns.matches(text.folded)
            for found in islice(compile_pattern(pattern).finditer(text.folded), 1 if wanted else MAX_MENTIONS)
        ]
        self._counts = Counter((use.pattern, use.mention.stem, use.wanted) for use in self._uses)
        wanted = [use.mention.passage for use in self._uses if use.wanted]
        unwanted = [use.mention.passage for use in self._uses if not use.wanted]
        self._twins = Twins(unwanted, wanted)
        self._classifier = _fit(wanted, unwanted) if wanted and unwanted else None

    def verdict(self, pattern: str, mention: TriggerUse) -> Verdict | None:
        """None where the examples say nothing against the trigger."""
        against = self._counts[pattern, mention.stem, False]
        if not against:
            return None
        if twin := self._twins.verdict(mention.passage):
            return twin
        if mention.bare:
            return Verdict(True, 1.0, "nothing gives the trigger another sense")
        if self._classifier and (against >= _ENOUGH_COUNTER_EXAMPLES or self._counts[pattern, mention.stem, True]):
            score = self._classifier.probability(mention.passage.sample)
            side = "examples" if score >= ON_TOPIC else "counter-examples"
            return Verdict(score >= ON_TOPIC, score, f"closer to the {side}")
        closeness = max(float(use.mention.context @ mention.context) for use in self._uses if _opposes(use, mention))
        return Verdict(False, (1 - min(closeness, 1)) / 2, "like a counter-example") if closeness >= _AKIN else None


def _opposes(use: _Use, mention: TriggerUse) -> bool:
    return not use.wanted and use.mention.stem == mention.stem


def _fit(wanted: Sequence[Passage], unwanted: Sequence[Passage], least_weight: float = 0) -> Classifier:
    yes_weight = max(min(len(unwanted) / len(wanted), _SIDE_LIMIT), least_weight, 1.0)
    return fit([each.sample for each in wanted], [each.sample for each in unwanted], yes_weight=yes_weight)


class ParaphraseCheck:
    """Judges a whole message, against the counter-examples and the shipped ordinary messages."""

    def __init__(self, examples: Sequence[str], counter_examples: Sequence[str], signature: Signature) -> None:
        self._signature = signature
        wanted = [passage_of(_text(line).opening) for line in examples]
        unwanted = [passage_of(_text(line).opening) for line in counter_examples]
        self.twins = Twins(unwanted, wanted)
        self._wanted = _meanings(wanted)
        # What is ordinary to the shipped hints may be the very subject of this one.
        self._is_unrelated = (_ordinary_meanings() @ self._wanted.T).max(axis=1) < _SAME_SUBJECT
        self._unwanted = _meanings(unwanted)
        ordinary = list(compress(_ordinary(), self._is_unrelated))
        # A handful of examples must still weigh something against hundreds of ordinary messages.
        self._classifier = _fit(wanted, unwanted + ordinary, least_weight=_LEAST_WEIGHT / len(wanted))

    def verdict(self, passage: Passage) -> Verdict:
        if twin := self.twins.verdict(passage):
            return twin
        log_odds = self._classifier.log_odds(passage.sample)
        if log_odds > _HOPELESS_LOG_ODDS:
            log_odds += _NEIGHBOURS_WEIGHT * self._lead_among_neighbours(passage.meaning)
        score = probability_of(log_odds)
        sure = SURE_PARAPHRASE if self._signature.fits(passage.sample.features) else SURE_OFF_SUBJECT
        return Verdict(score >= sure, score, "says what the examples say")

    def _lead_among_neighbours(self, meaning: Vector) -> float:
        """How much nearer the nearest examples are than anything else. A linear classifier cannot see that."""
        wanted = self._wanted @ meaning
        others = np.concatenate([self._unwanted @ meaning, (_ordinary_meanings() @ meaning)[self._is_unrelated]])
        count = min(_NEIGHBOURS, len(wanted) // _NEIGHBOURS or 1)  # Of a handful of examples, one near is enough.
        return float(np.sort(wanted)[-count:].mean() - np.sort(others)[-_NEIGHBOURS:].mean())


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
        untriggered = [line for line in self._counter_examples if not self._patterns.matches(_text(line).folded)]
        return ParaphraseCheck(self._examples, untriggered, self.signature)

    @cached_property
    def signature(self) -> Signature:
        return signature_of([wording_of(_text(line).opening) for line in self._examples])

    def fit(self, *, paraphrases: bool) -> None:
        """Fit now what a message would otherwise wait for."""
        _ = self.triggers
        if paraphrases and self._examples:
            _ = self.paraphrases
