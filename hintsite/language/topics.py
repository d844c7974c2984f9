"""Which topics a message is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from hintsite.language.embeddings import words
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.text import Text


@dataclass(frozen=True)
class Topic:
    slug: str
    triggers: tuple[str, ...]
    exclusions: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    counter_examples: tuple[str, ...] = ()
    catch_paraphrases: bool = False


@dataclass(frozen=True)
class TopicMatch:
    slug: str
    trigger: str | None
    words: str
    score: float | None
    on_topic: bool
    note: str


def check_example(text: str) -> None:
    if not words(Text.of(text).folded):
        raise ValueError("it has no words to learn from")


class TopicMatcher:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self.broken: dict[str, str] = {}
        self._topics: list[Topic] = []
        for topic in topics:
            try:
                for pattern in (*topic.triggers, *topic.exclusions):
                    compile_pattern(pattern)
                for example in (*topic.examples, *topic.counter_examples):
                    check_example(example)
            except ValueError as error:
                self.broken[topic.slug] = str(error)
            else:
                self._topics.append(topic)
        self._triggers = PatternSet((topic, pattern) for topic in self._topics for pattern in topic.triggers)

    def match(self, text: Text) -> list[TopicMatch]:
        found: dict[str, TopicMatch] = {}
        for topic, pattern in self._triggers.matches(text.folded):
            start, end = compile_pattern(pattern).search(text.folded).span()
            excluded = any(compile_pattern(exclusion).search(text.folded) for exclusion in topic.exclusions)
            note = "an exclusion matched" if excluded else "a trigger matched"
            found.setdefault(
                topic.slug, TopicMatch(topic.slug, pattern, text.written[start:end], None, not excluded, note)
            )
        return list(found.values())

    def scores(self, text: Text) -> dict[str, float]:
        return {match.slug: match.score for match in self.match(text) if match.score is not None}
