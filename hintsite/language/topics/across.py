"""What a topic's examples teach about messages in any language, by the multilingual model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np

from hintsite.language import packs
from hintsite.language.classifier import Sample, fit
from hintsite.language.embeddings import Vector, unit
from hintsite.language.encoder import Encoder
from hintsite.language.glossary import in_english
from hintsite.language.sentences import shipped_sentences
from hintsite.language.text import OPENING_CHARACTERS, Text
from hintsite.language.topics.topic import language_of_example
from hintsite.language.words import bare_words, root

_SAME_SUBJECT = 0.45
_MOST_YES_WEIGHT = 10
_SHORTEST_WORD, _ENOUGH_FOR_WORDS = 4, 25
_NEGLIGIBLE = 0.03


class AcrossLanguages:
    """A classifier of one topic's examples against its counter-examples and ordinary messages."""

    def __init__(self, model: Encoder, examples: Sequence[Text], counter_examples: Sequence[Text]) -> None:
        # With ordinary messages in a language that has no example, it would learn that the language is unwanted.
        codes = [language_of_example(text.written) for text in examples]
        languages = {code if code in packs.SPOKEN else packs.ENGLISH for code in codes}
        yes, ordinary = _samples(model, examples), [one for code in sorted(languages) for one in _ordinary(model, code)]
        centre = unit(np.add.reduce([sample.vector for sample in yes]))
        # What is ordinary to other hints may be the very subject of this one.
        unrelated = np.array([sample.vector for sample in ordinary]) @ centre < _SAME_SUBJECT
        no = [*_samples(model, counter_examples), *compress(ordinary, unrelated)]
        # Words that only the English examples use would take weight from the meaning, which every language shares.
        if sum(code in packs.TRANSLATED for code in codes) < _ENOUGH_FOR_WORDS:
            yes, no = ([Sample(sample.vector, {"^"}) for sample in samples] for samples in (yes, no))
        fitted = fit(yes, no, yes_weight=min(max(len(no) / len(yes), 1), _MOST_YES_WEIGHT))
        telling = {name: weight for name, weight in fitted.weights.items() if abs(weight) > _NEGLIGIBLE}
        self._classifier = replace(fitted, weights=telling)

    def log_odds(self, message: Sample) -> float:
        return self._classifier.log_odds(message)


def sample_of(model: Encoder, text: Text, language: str | None) -> Sample:
    """A user's message, as every topic's classifier reads it."""
    return _sample(model, text.meaning_across_languages(model), text, language)


def _sample(model: Encoder, meaning: Vector, text: Text, language: str | None) -> Sample:
    """Its meaning, less what all chat in its language shares, and its words as written and in English."""
    opening = text.folded[:OPENING_CHARACTERS]
    words = bare_words(f"{opening} {in_english(opening, language)}")
    roots = {root(word) for word in words if len(word) >= _SHORTEST_WORD}
    return Sample(
        unit(meaning - _average(model, language if language in packs.SPOKEN else packs.ENGLISH)), {"^", *roots}
    )


def _samples(model: Encoder, texts: Sequence[Text]) -> list[Sample]:
    meanings = model.encode_examples([text.written for text in texts], across=True)
    pairs = zip(meanings, texts, strict=True)
    return [_sample(model, meaning, text, language_of_example(text.written)) for meaning, text in pairs]


def _ordinary_lines(language: str) -> Sequence[str]:
    return shipped_sentences("ordinary") if language == packs.ENGLISH else packs.read(language, "examples")["ordinary"]


@cache
def _ordinary(model: Encoder, language: str) -> list[Sample]:
    return _samples(model, list(map(Text.of, _ordinary_lines(language))))


@cache
def _average(model: Encoder, language: str) -> Vector:
    average: Vector = model.encode_examples(_ordinary_lines(language), across=True).mean(axis=0)
    return average
