"""What staff say a hint is about."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from hintsite.language.languages import identify
from hintsite.language.packs import ENGLISH, SPOKEN
from hintsite.language.patterns import check_size, compile_pattern
from hintsite.language.text import OPENING_CHARACTERS, Text, fold
from hintsite.language.topics.keywords import keyword_pattern
from hintsite.language.words import bare_words

_ENOUGH_IN_ENGLISH = 6  # Examples, however many other languages have.


@dataclass(frozen=True)
class Topic:
    slug: str
    triggers: tuple[str, ...] = ()
    exclusions: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    counter_examples: tuple[str, ...] = ()
    catch_paraphrases: bool = False
    keywords: tuple[str, ...] = ()
    languages: tuple[str, ...] = (ENGLISH,)  # Those of its own text, and so of its keywords.
    translated_into: tuple[str, ...] = ()

    def speaks(self, language: str | None) -> bool:
        """Whether it has a text in this language, and we can judge distress in it. None stands for its own."""
        if language is None:
            return any(map(self.speaks, self.languages))
        return language in SPOKEN and language in self.languages + self.translated_into

    @cached_property
    def english_examples(self) -> tuple[str, ...]:
        return tuple(filter(_may_be_english, self.examples))

    @cached_property
    def english_counter_examples(self) -> tuple[str, ...]:
        return tuple(filter(_may_be_english, self.counter_examples))

    @property
    def is_taught_in_english(self) -> bool:
        """Whether English messages are judged by the English examples alone, which is the surer way."""
        return len(self.english_examples) >= min(len(self.examples) / 2, _ENOUGH_IN_ENGLISH)

    @cached_property
    def patterns(self) -> dict[str, str]:
        """Each pattern to look for, and the trigger or keyword that it stands for."""
        return {keyword_pattern(keyword): keyword for keyword in self.keywords} | {one: one for one in self.triggers}

    @property
    def takes_paraphrases(self) -> bool:
        return bool(self.examples) and (self.catch_paraphrases or not self.patterns)

    @cached_property
    def telling_words(self) -> list[str]:
        """Those worth mending when a message misspells them. Only examples can check a guess."""
        counts = Counter(word for line in self.english_examples for word in set(bare_words(fold(line))))
        typed = " ".join([*self.keywords, *(re.sub(r"\\.", " ", trigger) for trigger in self.triggers)])
        return [word for word, count in counts.items() if count > 1] + (bare_words(fold(typed)) if counts else [])

    def spans_in(self, text: Text) -> list[tuple[int, int]]:
        return [found.span() for pattern in self.patterns for found in compile_pattern(pattern).finditer(text.folded)]

    def check(self) -> None:
        """Raises a `ValueError` that names the first line that cannot be used."""
        checks = (
            ("keyword", self.keywords, keyword_pattern),
            ("trigger", self.triggers, compile_pattern),
            ("exclusion", self.exclusions, compile_pattern),
            ("example", self.examples, check_example),
            ("counter-example", self.counter_examples, check_example),
        )
        for name, lines, check in checks:
            for number, line in enumerate(lines, start=1):
                try:
                    check(line)
                except ValueError as error:
                    raise ValueError(f"{name} {number}: {error}") from None
        check_size(self.triggers)
        check_size(self.exclusions)


@lru_cache(maxsize=8192)  # Fitting asks twice, and again after each edit. Never for a user's message.
def language_of_example(example: str) -> str | None:
    return identify(example)


def _may_be_english(example: str) -> bool:
    return language_of_example(example) in (None, ENGLISH)


def check_example(text: str) -> None:
    """Raises a `ValueError` with the cause if nothing can be learnt from the text."""
    if not bare_words(Text.of(text).folded[:OPENING_CHARACTERS]):
        raise ValueError("it has no words to learn from")
