"""Which topics a message is about: triggers find them, and each topic's own examples have the last word."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from hintsite.language.examples import MAX_MENTIONS, Lessons, Verdict
from hintsite.language.passages import mention_at, passage_of
from hintsite.language.patterns import PatternError, PatternSet, compile_pattern
from hintsite.language.shortlist import Shortlist
from hintsite.language.text import Text

_FITTED_AT_ONCE = 8  # Later topics are fitted on first use, so that a thousand of them do not hold up a start.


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
    trigger: str | None  # None for a paraphrase.
    words: str
    score: float | None  # None where the topic has no examples of either kind.
    on_topic: bool
    note: str


def check_example(text: str) -> None:
    """Raises a `ValueError` with the cause if nothing can be learnt from the text."""
    if not Text.of(text).opening:
        raise ValueError("it has no words in Latin letters to learn from")


@lru_cache(maxsize=2048)
def _lessons(topic: Topic) -> Lessons:
    """Cached by content, so that an edit refits only the topic that changed."""
    checks = (
        ("trigger", topic.triggers, compile_pattern),
        ("exclusion", topic.exclusions, compile_pattern),
        ("example", topic.examples, check_example),
        ("counter-example", topic.counter_examples, check_example),
    )
    for name, lines, check in checks:
        for number, line in enumerate(lines, start=1):
            try:
                check(line)
            except ValueError as error:
                raise ValueError(f"{name} {number}: {error}") from None
    return Lessons(topic.triggers, topic.examples, topic.counter_examples)


class TopicMatcher:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self.broken: dict[str, str] = {}
        self._topics: list[tuple[Topic, Lessons]] = []
        for topic in topics:
            try:
                self._topics.append((topic, _lessons(topic)))
            except ValueError as error:
                self.broken[topic.slug] = str(error)
        self._triggers = self._compile_triggers()
        self._shortlist = Shortlist(
            (index, lessons.signature)
            for index, (topic, lessons) in enumerate(self._topics)
            if topic.catch_paraphrases and topic.examples and topic.slug not in self.broken
        )
        for topic, lessons in self._topics[:_FITTED_AT_ONCE]:
            lessons.fit(paraphrases=topic.catch_paraphrases)

    def match(self, text: Text) -> list[TopicMatch]:
        triggered: dict[int, list[str]] = {}
        for triggers in self._triggers:
            for index, pattern in triggers.matches(text.folded):
                triggered.setdefault(index, []).append(pattern)
        matches = {index: self._judge_triggers(index, patterns, text) for index, patterns in triggered.items()}
        matches |= self._paraphrases(text, matches)
        return [matches[index] for index in sorted(matches)]

    def scores(self, text: Text) -> dict[str, float]:
        """For the test bench: a score for every topic with examples, matched or not."""
        matched = {match.slug: match.score for match in self.match(text) if match.score is not None}
        passage = passage_of(text.opening)
        return {
            topic.slug: matched[topic.slug] if topic.slug in matched else lessons.paraphrases.verdict(passage).score
            for topic, lessons in self._topics
            if topic.examples or topic.slug in matched
        }

    def _compile_triggers(self, first: int = 0, end: int | None = None) -> list[PatternSet[int]]:
        """One set as a rule. Patterns too large to share one are halved until they fit."""
        indexes = range(len(self._topics))[first:end]
        try:
            return [PatternSet((index, pattern) for index in indexes for pattern in self._topics[index][0].triggers)]
        except PatternError as error:
            if len(indexes) == 1:
                self.broken[self._topics[first][0].slug] = str(error)
                return []
        middle = first + len(indexes) // 2
        return self._compile_triggers(first, middle) + self._compile_triggers(middle, end)

    def _paraphrases(self, text: Text, triggered: dict[int, TopicMatch]) -> dict[int, TopicMatch]:
        """The surest one, unless a trigger already explains the message. An example's twin always counts."""
        candidates = self._shortlist.topics(text.opening, besides=triggered)
        if not candidates:
            return {}
        passage = passage_of(text.opening)
        explained = any(match.on_topic for match in triggered.values())
        sure = {}
        for index in candidates:
            topic, lessons = self._topics[index]
            verdict = (lessons.paraphrases.twins if explained else lessons.paraphrases).verdict(passage)
            if verdict and verdict.on_topic and not _exclusion(topic, text):
                sure[index] = verdict
        surest = max(sure, key=lambda index: sure[index].score, default=None)
        return {
            index: TopicMatch(self._topics[index][0].slug, None, "", verdict.score, True, verdict.note)
            for index, verdict in sure.items()
            if index == surest or verdict.twin
        }

    def _judge_triggers(self, index: int, patterns: list[str], text: Text) -> TopicMatch:
        """The first mention that is on topic, or else the one that came closest."""
        topic, lessons = self._topics[index]
        exclusion = _exclusion(topic, text)
        rejected = []
        for pattern in patterns:
            for found in islice(compile_pattern(pattern).finditer(text.folded), MAX_MENTIONS):
                words = text.written[found.start() : found.end()]
                if not topic.examples and not topic.counter_examples:
                    return TopicMatch(topic.slug, pattern, words, None, not exclusion, exclusion or "the trigger alone")
                if exclusion:
                    return TopicMatch(topic.slug, pattern, words, 0.0, False, exclusion)
                verdict = lessons.triggers.verdict(pattern, mention_at(text, *found.span())) or _TRUSTED
                match = TopicMatch(topic.slug, pattern, words, verdict.score, verdict.on_topic, verdict.note)
                if match.on_topic:
                    return match
                rejected.append(match)
        return max(rejected, key=lambda match: match.score or 0)


_TRUSTED = Verdict(True, 1.0, "no counter-example speaks against this trigger")


def _exclusion(topic: Topic, text: Text) -> str | None:
    matched = (pattern for pattern in topic.exclusions if compile_pattern(pattern).search(text.folded))
    return next((f"excluded by {pattern}" for pattern in matched), None)
