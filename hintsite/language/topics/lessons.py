"""What one topic's examples teach: when its triggers mean something else, and what says the same without them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from hintsite.language import encoder
from hintsite.language.classifier import Classifier, Sample, fit, probability_of
from hintsite.language.embeddings import unit
from hintsite.language.patterns import compile_pattern
from hintsite.language.text import Text
from hintsite.language.topics import weights
from hintsite.language.topics.features import Use, key_word, opening_words, sample_of
from hintsite.language.topics.prose import Passages, without_code
from hintsite.language.topics.resemblance import Resemblance, ordinary_messages, word_space, word_vectors
from hintsite.language.topics.stance import REFUSAL
from hintsite.language.topics.topic import Topic

MAX_USES = 6  # Of one trigger in one message.
FEW = 3  # Examples enough to judge a trigger by.
MANY = 25  # Of each kind, enough to fit classifiers of the topic's own.

_BARE_WORDS = 2
_AKIN, _SAME_MESSAGE = 0.3, 0.75  # Cosines of word vectors
_USUAL_USAGE = 1.0  # The log-odds of a typical request
_OFTEN = 0.1
_NEGLIGIBLE = 0.03


class Judgement(NamedTuple):
    on_topic: bool
    score: float | None  # From 0 to 1, where a half is the line. None if there was nothing to weigh.
    note: str


_REFUSED = Judgement(False, 0.0, "the user turns it down")


class Lessons:
    """All fitting happens in the constructor, so that no message waits for it."""

    def __init__(self, topic: Topic) -> None:
        topic.check()
        self.topic = topic
        wanted, unwanted = (list(map(Text.of, lines)) for lines in (topic.examples, topic.counter_examples))
        self.taught = {as_taught(text): True for text in wanted} | {as_taught(text): False for text in unwanted}
        # A hint for code, or for cancelling something, shows that in its examples.
        is_pattern_alone = not (wanted or unwanted or topic.keywords)
        self.skips_code = not is_pattern_alone and not _often([without_code(text) is not text for text in wanted])
        self.skips_refusals = not is_pattern_alone and not _often([REFUSAL.search(text.folded) for text in wanted])

        uses_for, uses_against = self._uses(wanted, most=1), self._uses(unwanted, most=MAX_USES)
        self._contexts = [
            (use.stem, use.context.astype(np.float16), is_wanted)
            for is_wanted, uses in ((False, uses_against), (True, uses_for))
            for _, use in uses
        ]
        self._seen = {pattern for pattern, _ in uses_for + uses_against}
        self._trigger_classifier = self._paraphrase_classifier = self._resemblance = None
        if not wanted:
            return
        self.centre = unit(word_space().place(word_vectors(wanted)).mean(axis=0))
        if model := encoder.current():
            self._resemblance = Resemblance(model, topic.examples, topic.counter_examples)
        if min(len(uses_for), len(uses_against)) >= MANY:
            self._trigger_classifier = _fit(*([use.sample() for _, use in uses] for uses in (uses_for, uses_against)))
        if min(len(wanted), len(unwanted)) >= MANY and topic.takes_paraphrases:
            self._paraphrase_classifier = self._fit_to_paraphrases(wanted, unwanted)
        # Where the examples are no requests, as for "my cat is so cute", a message need not be one either.
        usual = [use for _, use in uses_for] or [key_word(text, self.centre) for text in wanted]
        self._usage_allowance = max(_USUAL_USAGE - sum(use.usage() for use in usual) / len(usual), 0)

    def judge_use(self, pattern: str, use: Use, passages: Passages, *, is_english: bool) -> Judgement:
        if self.skips_refusals and use.is_refused:
            return _REFUSED
        if not self.taught:
            return Judgement(True, None, "the trigger alone")
        if use.is_bare and (self._trigger_classifier or len(use.before + use.after) <= _BARE_WORDS):
            return Judgement(True, 1.0, "nothing gives the trigger another sense")
        if not is_english or len(self.topic.examples) < FEW or (self._trigger_classifier and pattern not in self._seen):
            return self._trust_unless_opposed(use)
        if self._trigger_classifier:
            words, scales = {"own": self._trigger_classifier.log_odds(use.sample())}, weights.TRIGGER_FROM_MANY
        else:
            words, scales = self._word_evidence(use), weights.TRIGGER_FROM_FEW
        return self._weigh(words, scales, use, passages)

    def judge_paraphrase(self, passages: Passages) -> Judgement:
        text, use = passages.text, None
        if self._paraphrase_classifier:
            words = {"own": self._paraphrase_classifier.log_odds(sample_of(opening_words(text)))}
            scales = weights.PARAPHRASE_FROM_MANY
        else:
            words = self._word_evidence(use := key_word(text, self.centre))
            scales = weights.PARAPHRASE_FROM_FEW if self.topic.patterns else weights.EXAMPLES_ALONE
        if (log_odds := weights.total(scales.by_words, words)) <= scales.doubt[0]:  # Most messages end here.
            return _judgement(log_odds)
        use = use or key_word(text, self.centre)
        if self.skips_refusals and use.is_refused:
            return _REFUSED
        return self._weigh(words, scales, use, passages)

    def _word_evidence(self, use: Use) -> dict[str, float]:
        return {
            "subject": float(word_space().place(use.whole) @ self.centre),
            "context": float(word_space().place(use.context) @ self.centre),
            "usage": use.usage() + self._usage_allowance,
        }

    def _weigh(self, words: Mapping[str, float], scales: weights.Scales, use: Use, passages: Passages) -> Judgement:
        """The encoder is asked only where the words leave doubt."""
        log_odds = weights.total(scales.by_words, words)
        lowest, highest = scales.doubt
        if lowest < log_odds < highest and self._resemblance and (meanings := passages.meanings(use, self.topic)):
            log_odds = weights.total(scales.by_both, {**words, **self._resemblance.of(*meanings)})
        return _judgement(log_odds)

    def _trust_unless_opposed(self, use: Use) -> Judgement:
        context = use.context
        alike = ((float(other @ context), not wanted) for stem, other, wanted in self._contexts if stem == use.stem)
        likeness, is_opposed = max(alike, default=(0.0, False))
        if is_opposed and likeness >= _AKIN:
            return Judgement(False, (1 - min(likeness, 1)) / 2, "like a counter-example")
        return Judgement(True, 1.0, "no counter-example speaks against this trigger")

    def _uses(self, texts: Sequence[Text], *, most: int) -> list[tuple[str, Use]]:
        return [
            (pattern, Use(text, found.span()))
            for pattern in self.topic.patterns
            for text in texts
            for found in islice(compile_pattern(pattern).finditer(text.folded), most)
        ]

    def _fit_to_paraphrases(self, wanted: Sequence[Text], unwanted: Sequence[Text]) -> Classifier:
        space = word_space()
        is_unrelated = (space.ordinary @ space.place(word_vectors(wanted)).T).max(axis=1) < _SAME_MESSAGE
        # A counter-example with a trigger would teach that the topic's own words speak against it.
        untriggered = [text for text in unwanted if not self.topic.spans_in(text)]
        yes, no = ([sample_of(opening_words(text)) for text in texts] for texts in (wanted, untriggered))
        return _fit(yes, [*no, *compress(_ordinary_samples(), is_unrelated)])


def as_taught(text: Text) -> str:
    """Equal for an example and a message that repeats it, whatever their case, marks and chat spellings."""
    words = " ".join(word.text for word in opening_words(text))
    return words if without_code(text) is text else f"`{words}`"


def _judgement(log_odds: float) -> Judgement:
    return Judgement(log_odds >= 0, probability_of(log_odds), f"{'like' if log_odds >= 0 else 'unlike'} the examples")


def _often(found: Sequence[object]) -> bool:
    return sum(map(bool, found)) > _OFTEN * len(found)


@cache
def _ordinary_samples() -> list[Sample]:
    return [sample_of(opening_words(text)) for text in ordinary_messages()]


def _fit(yes: Sequence[Sample], no: Sequence[Sample]) -> Classifier:
    classifier = fit(yes, no, yes_weight=min(max(len(no) / len(yes), 1), 3))
    telling = {name: weight for name, weight in classifier.weights.items() if abs(weight) > _NEGLIGIBLE}
    return replace(classifier, weights=telling)  # The rest would be most of its memory.
