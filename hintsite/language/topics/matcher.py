"""Triggers and word vectors find the topics that a message may be about, and each topic's examples decide."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import islice
from weakref import WeakValueDictionary

import numpy as np

from hintsite.language.embeddings import DIMENSIONS
from hintsite.language.languages import is_surely_not
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.text import Text
from hintsite.language.topics.features import Span, Use
from hintsite.language.topics.lessons import MAX_USES, Judgement, Lessons, as_taught
from hintsite.language.topics.prose import Passages, Speller, without_code
from hintsite.language.topics.resemblance import word_space, word_vector_of
from hintsite.language.topics.topic import Topic

# The cosine of a message's word vectors with those of a topic's examples. A topic with no trigger has no other way in.
_WORTH_A_LOOK, _WORTH_A_LOOK_WITHOUT_TRIGGERS = 0.09, 0.05
_SAME_WORDS = 0.5
_MAX_LOOKS = 3
_JUST_SHORT = 0.49  # A message that would have passed, had it been worth a look or the surest.
_PLAIN_WORDS = re.compile(r"\w[\w -]*")
_OTHER_LANGUAGE = Judgement(False, None, "in another language")
_IN_CODE = Judgement(False, None, "only in code, a path or a link")
_TAUGHT = {True: Judgement(True, 1.0, "one of the examples"), False: Judgement(False, 0.0, "a counter-example")}

# While a matcher holds a topic's lessons, the next one borrows them. So an edit fits only the topic that changed.
_in_use: WeakValueDictionary[Topic, Lessons] = WeakValueDictionary()


@dataclass(frozen=True)
class TopicMatch:
    slug: str
    trigger: str | None  # The trigger or keyword. None for a paraphrase.
    words: str
    on_topic: bool
    score: float | None
    note: str

    @property
    def other_language(self) -> bool:
        return self.note == _OTHER_LANGUAGE.note


class _Scan:
    """One message, as every topic reads it."""

    def __init__(self, typed: Text, speller: Speller) -> None:
        self.text, self.as_taught = speller.respell(typed), as_taught(typed)
        self.prose = Passages(without_code(self.text))
        self.with_code = self.prose if self.prose.text is self.text else Passages(self.text)
        self._foreign: dict[tuple[str, ...], bool] = {}

    def is_foreign_to(self, *languages: str) -> bool:
        if languages not in self._foreign:
            self._foreign[languages] = is_surely_not(self.prose.text, languages)
        return self._foreign[languages]

    def settled_for(self, lessons: Lessons) -> Judgement | None:
        """What needs no weighing: an exclusion, or a message that is itself an example."""
        for pattern in lessons.topic.exclusions:
            if compile_pattern(pattern).search(self.text.folded):
                return Judgement(False, None, f"excluded by {pattern}")
        return _TAUGHT[lessons.taught[self.as_taught]] if self.as_taught in lessons.taught else None


class TopicMatcher:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self.broken: dict[str, str] = {}
        self._lessons: dict[str, Lessons] = {}
        for topic in topics:
            try:
                self._lessons[topic.slug] = _in_use[topic] = _in_use.get(topic) or Lessons(topic)
            except ValueError as error:
                self.broken[topic.slug] = str(error)
        every = self._lessons.values()
        self._places = {slug: place for place, slug in enumerate(self._lessons)}
        self._triggers = PatternSet((lessons, pattern) for lessons in every for pattern in lessons.topic.patterns)
        telling = (word for lessons in every for word in lessons.topic.telling_words)
        self._speller = Speller(telling, is_meant=self._triggers.matches)
        self._open = [lessons for lessons in every if lessons.topic.takes_paraphrases]
        self._centres = np.array([lessons.centre for lessons in self._open], dtype=np.float32).reshape(-1, DIMENSIONS)
        self._worth_a_look = np.array(
            [_WORTH_A_LOOK if each.topic.patterns else _WORTH_A_LOOK_WITHOUT_TRIGGERS for each in self._open]
        )
        self._examples: dict[str, list[Lessons]] = {}
        for lessons in self._open:
            for example in filter(lessons.taught.get, lessons.taught):
                self._examples.setdefault(example, []).append(lessons)

    def match(self, text: Text) -> list[TopicMatch]:
        """In the order that the topics were given."""
        scan = _Scan(text, self._speller)
        triggered: dict[Lessons, list[str]] = {}
        for lessons, pattern in self._triggers.matches(scan.text.folded):
            triggered.setdefault(lessons, []).append(pattern)
        matches = [_best_use(scan, lessons, patterns) for lessons, patterns in triggered.items()]
        for lessons in self._examples.get(scan.as_taught, ()):
            if lessons not in triggered and scan.settled_for(lessons) == _TAUGHT[True]:
                matches.append(TopicMatch(lessons.topic.slug, None, "", *_TAUGHT[True]))
        if not any(match.on_topic for match in matches) and (paraphrase := self._paraphrase(scan, besides=triggered)):
            matches.append(paraphrase)
        return sorted(matches, key=lambda match: self._places[match.slug])

    def score(self, slug: str, text: Text) -> float | None:
        """For staff: how near a message came to a topic that it did not match."""
        lessons, scan = self._lessons.get(slug), _Scan(text, self._speller)
        if lessons is None or not lessons.topic.examples or not scan.prose.text.opening:
            return None
        if settled := scan.settled_for(lessons):
            return settled.score
        return min(lessons.judge_paraphrase(scan.prose).score or 0, _JUST_SHORT)

    def _paraphrase(self, scan: _Scan, *, besides: Container[Lessons]) -> TopicMatch | None:
        """The surest one, if any."""
        if not self._open or not scan.prose.text.opening:
            return None
        cosines = self._centres @ word_space().place(word_vector_of(scan.prose.text))
        near = sorted(np.flatnonzero(cosines >= self._worth_a_look), key=lambda index: -cosines[index])
        looks = (
            index for index in near if self._open[index] not in besides and not scan.settled_for(self._open[index])
        )
        judged = {index: self._open[index].judge_paraphrase(scan.prose) for index in islice(looks, _MAX_LOOKS)}
        surest = max(judged, key=lambda index: judged[index].score or 0, default=None)
        if surest is None or not judged[surest].on_topic:
            return None
        # To an English model, any two messages in one other language look alike.
        if cosines[surest] < _SAME_WORDS and scan.is_foreign_to("en"):
            return None
        topic = self._open[surest].topic
        judgement = _OTHER_LANGUAGE if scan.is_foreign_to(*topic.languages) else judged[surest]
        return TopicMatch(topic.slug, None, "", *judgement)


def _best_use(scan: _Scan, lessons: Lessons, patterns: list[str]) -> TopicMatch:
    """The first use of a trigger that is on topic, or else the one that came closest."""
    topic, rejected = lessons.topic, []
    settled = scan.settled_for(lessons) or (_OTHER_LANGUAGE if scan.is_foreign_to(*topic.languages) else None)
    for pattern in patterns:
        for found in islice(compile_pattern(pattern).finditer(scan.text.folded), MAX_USES):
            judgement = settled or _judge_use(scan, lessons, pattern, found.span())
            words = scan.text.written[slice(*found.span())].strip()
            match = TopicMatch(topic.slug, topic.patterns[pattern], words, *judgement)
            if match.on_topic or settled:
                return match
            rejected.append(match)
    return max(rejected, key=lambda match: match.score or 0)


def _judge_use(scan: _Scan, lessons: Lessons, pattern: str, span: Span) -> Judgement:
    passages = scan.prose if lessons.skips_code else scan.with_code
    # A trigger with marks in it, such as \.pdf, is meant for code.
    if passages.text.folded[slice(*span)].isspace() and _PLAIN_WORDS.fullmatch(scan.text.folded, *span):
        return _IN_CODE
    is_english = not (lessons.taught and scan.is_foreign_to("en"))
    return lessons.judge_use(pattern, Use(passages.text, span), passages, is_english=is_english)
