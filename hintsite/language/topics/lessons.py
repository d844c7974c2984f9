"""What one topic's examples teach: when its triggers mean something else, and what says the same without them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from hintsite.language import encoder
from hintsite.language.classifier import Classifier, Sample, fit, probability_of
from hintsite.language.patterns import compile_pattern
from hintsite.language.sentences import PLAIN_KINDS, Lexeme
from hintsite.language.text import Text
from hintsite.language.topics import weights
from hintsite.language.topics.across import AcrossLanguages
from hintsite.language.topics.features import Use, key_word, opening_words, sample_of
from hintsite.language.topics.prose import Passages, without_code
from hintsite.language.topics.resemblance import Resemblance, ordinary_words, word_vectors
from hintsite.language.topics.stance import REFUSAL
from hintsite.language.topics.topic import Topic
from hintsite.language.topics.weights import Case

MAX_USES = 6  # Of one trigger in one message.
FEW = 3  # Examples enough to judge a trigger by.
MANY = 25  # Of each kind, enough to fit classifiers of the topic's own.

_BARE_WORDS = 2
_MOST_SHARED = 2  # Words. A long message shares more by chance.
_AKIN = 0.3  # A cosine of word vectors
_USUAL_USAGE = 1.0  # The log-odds of a typical request
_OFTEN = 0.1
_NEGLIGIBLE = 0.03


class Judgement(NamedTuple):
    on_topic: bool
    score: float | None  # From 0 to 1, where a half is the line. None if there was nothing to weigh.
    note: str


class Evidence(NamedTuple):
    case: Case
    figures: dict[str, float]  # weights.py says what each is.


_REFUSED = Judgement(False, 0.0, "the user turns it down")
_NOT_READ = Judgement(False, None, "its meaning was not read")


class Lessons:
    """All fitting happens in the constructor, so that no message waits for it."""

    def __init__(self, topic: Topic) -> None:
        topic.check()
        self.topic = topic
        wanted, unwanted = (list(map(Text.of, lines)) for lines in (topic.examples, topic.counter_examples))
        self.taught = {as_taught(text): True for text in wanted} | {as_taught(text): False for text in unwanted}
        model = encoder.current()
        self._across = AcrossLanguages(model, wanted, unwanted) if model and wanted else None
        self._contexts = [
            (use.stem, use.context.astype(np.float16), is_wanted)
            for is_wanted, texts, most in ((False, unwanted, MAX_USES), (True, wanted, 1))
            for _, use in self._uses(texts, most=most)
        ]

        # All else is for English.
        examples, counter_examples = topic.english_examples, topic.english_counter_examples
        wanted, unwanted = (list(map(Text.of, lines)) for lines in (examples, counter_examples))
        # A hint for code, or for cancelling something, shows that in its examples.
        is_pattern_alone = not (self.taught or topic.keywords)
        self.skips_code = not is_pattern_alone and not _often([without_code(text) is not text for text in wanted])
        self.skips_refusals = not is_pattern_alone and not _often([REFUSAL.search(text.folded) for text in wanted])

        uses_for, uses_against = self._uses(wanted, most=1), self._uses(unwanted, most=MAX_USES)
        self._seen = {pattern for pattern, _ in uses_for + uses_against}
        self._stems = _telling_stems([word for text in wanted for word in opening_words(text)])
        self.resemblance = Resemblance(model, examples, counter_examples) if model and wanted else None
        self._trigger_classifier = self._paraphrase_classifier = None
        if min(len(uses_for), len(uses_against)) >= MANY:
            self._trigger_classifier = _fit(*([use.sample() for _, use in uses] for uses in (uses_for, uses_against)))
        if self.resemblance and min(len(wanted), len(unwanted)) >= MANY and topic.takes_paraphrases:
            self._paraphrase_classifier = self._fit_to_paraphrases(self.resemblance, wanted, unwanted)
        # Where the examples are no requests, as for "my cat is so cute", a message need not be one either.
        usual = [use.usage() for _, use in uses_for] or [_USUAL_USAGE]
        self._usage_allowance = max(_USUAL_USAGE - sum(usual) / len(usual), 0)

    def judge_use(self, pattern: str, use: Use, passages: Passages, *, is_english: bool) -> Judgement:
        if self.skips_refusals and use.is_refused:
            return _REFUSED
        if not self.taught:
            return Judgement(True, None, "the trigger alone")
        if use.is_bare and (self._trigger_classifier or len(use.before + use.after) <= _BARE_WORDS):
            return Judgement(True, 1.0, "nothing gives the trigger another sense")
        is_new_trigger = self._trigger_classifier and pattern not in self._seen
        if not is_english or len(self.topic.english_examples) < FEW or is_new_trigger:
            return self._trust_unless_opposed(use)
        case, figures = self.words_of_use(use)
        scales = weights.scales(case)
        log_odds = weights.total(scales.by_words, figures)
        if scales.surely_not < log_odds < scales.surely and (meaning := self.meaning_of(use, passages)):
            log_odds = weights.total(scales.by_both, figures | meaning)
        return _judgement(log_odds)

    def judge_paraphrase(self, passages: Passages) -> Judgement:
        """Words can rule a paraphrase out, but only its meaning can let it in."""
        if not self.resemblance:
            return _NOT_READ
        case, figures = self.words_of_paraphrase(passages)
        scales = weights.scales(case)
        if (log_odds := weights.total(scales.by_words, figures)) <= scales.surely_not:  # Most messages end here.
            return _judgement(log_odds)
        use = key_word(passages.text, self.resemblance.word_centre)
        if self.skips_refusals and use.is_refused:
            return _REFUSED
        meaning = self.meaning_of(use, passages)
        return _judgement(weights.total(scales.by_both, figures | meaning)) if meaning else _NOT_READ

    def judge_across_languages(self, message: Sample | None, **figures: float) -> Judgement:
        """A message in another language than the examples'. `figures` say that it has a trigger, or follows another."""
        if not (evidence := self.across_languages(message, **figures)):
            return _NOT_READ
        return _judgement(weights.total(weights.scales(evidence.case).by_both, evidence.figures))

    def across_languages(self, message: Sample | None, **figures: float) -> Evidence | None:
        """What the multilingual model says. None without it, or without examples."""
        if not (self._across and message):
            return None
        case = Case.ACROSS_FROM_MANY if len(self.topic.examples) >= MANY else Case.ACROSS_FROM_FEW
        figures = {"trigger": 0.0, **figures, "across": self._across.log_odds(message)}
        return Evidence(Case.FOLLOW_UP if "sequel" in figures else case, figures)

    def words_of_use(self, use: Use) -> Evidence:
        """What the words around a trigger say."""
        if self._trigger_classifier:
            return Evidence(Case.TRIGGER_FROM_MANY, {"own": self._trigger_classifier.log_odds(use.sample())})
        figures = {"usage": use.usage() + self._usage_allowance}
        figures["shared"] = min(len(self._stems & _telling_stems(use.before + use.after)), _MOST_SHARED)
        if not self.resemblance:
            return Evidence(Case.TRIGGER_WITHOUT_THE_MODEL, figures)
        return Evidence(Case.TRIGGER_FROM_FEW, figures | {"context": self.resemblance.by_words(use.context)})

    def words_of_paraphrase(self, passages: Passages) -> Evidence:
        """What the words of a message with no trigger say. It needs the model."""
        assert self.resemblance
        if self._paraphrase_classifier:
            own = self._paraphrase_classifier.log_odds(sample_of(passages.words, passages.word_vector))
            return Evidence(Case.PARAPHRASE_FROM_MANY, {"own": own})
        case = Case.PARAPHRASE_FROM_FEW if self.topic.patterns else Case.EXAMPLES_ALONE
        return Evidence(case, {"subject": self.resemblance.by_words(passages.word_vector)})

    def meaning_of(self, use: Use, passages: Passages) -> dict[str, float]:
        """How near a use is to the examples. Empty without the model, or once too much of the message is encoded."""
        if self.resemblance and (meanings := passages.meanings(use, self.topic)):
            return self.resemblance.by_meaning(*meanings) | {"context": self.resemblance.by_words(use.context)}
        return {}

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

    def _fit_to_paraphrases(self, resemblance: Resemblance, wanted: list[Text], unwanted: list[Text]) -> Classifier:
        # A counter-example with a trigger would teach that the topic's own words speak against it.
        untriggered = [text for text in unwanted if not self.topic.spans_in(text)]
        yes, no = (_samples(list(map(opening_words, texts))) for texts in (wanted, untriggered))
        return _fit(yes, [*no, *compress(_ordinary_samples(), resemblance.ordinary_unlike_examples())])


def as_taught(text: Text) -> str:
    """Equal for an example and a message that repeats it, whatever their case, marks and chat spellings."""
    words = spelt(opening_words(text))
    return words if without_code(text) is text else f"`{words}`"


def spelt(words: Sequence[Lexeme]) -> str:
    return " ".join(word.text for word in words)


def _telling_stems(words: Sequence[Lexeme]) -> set[str]:
    return {word.stem for word in words if word.kind not in PLAIN_KINDS}


def _judgement(log_odds: float) -> Judgement:
    return Judgement(log_odds >= 0, probability_of(log_odds), f"{'like' if log_odds >= 0 else 'unlike'} the examples")


def _often(found: Sequence[object]) -> bool:
    return sum(map(bool, found)) > _OFTEN * len(found)


@cache
def _ordinary_samples() -> list[Sample]:
    return _samples(ordinary_words())


def _samples(messages: Sequence[Sequence[Lexeme]]) -> list[Sample]:
    return list(map(sample_of, messages, word_vectors(messages)))


def _fit(yes: Sequence[Sample], no: Sequence[Sample]) -> Classifier:
    classifier = fit(yes, no, yes_weight=min(max(len(no) / len(yes), 1), 3))
    telling = {name: weight for name, weight in classifier.weights.items() if abs(weight) > _NEGLIGIBLE}
    return replace(classifier, weights=telling)  # The rest would be most of its memory.
