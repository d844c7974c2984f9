"""Triggers and word vectors find the topics that a message may be about, and each topic's examples decide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from weakref import WeakValueDictionary

import numpy as np

from hintsite.language.embeddings import DIMENSIONS
from hintsite.language.languages import is_surely_not
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.text import Text
from hintsite.language.topics.features import Use
from hintsite.language.topics.lessons import MAX_USES, Judgement, Lessons, as_taught
from hintsite.language.topics.prose import Passages, Speller, without_code
from hintsite.language.topics.resemblance import word_space, word_vector_of
from hintsite.language.topics.topic import Topic

# The cosine of a message's word vectors with those of a topic's examples. A topic with no trigger has no other way in.
_WORTH_A_LOOK, _WORTH_A_LOOK_WITHOUT_TRIGGERS = 0.09, 0.05
_SAME_WORDS = 0.5
_MAX_LOOKS = 3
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
        self._speller = Speller(word for lessons in every for word in lessons.topic.telling_words)
        self._open = [lessons for lessons in every if lessons.topic.takes_paraphrases]
        self._centres = np.array([lessons.centre for lessons in self._open], dtype=np.float32).reshape(-1, DIMENSIONS)
        self._worth_a_look = np.array(
            [_WORTH_A_LOOK if each.topic.patterns else _WORTH_A_LOOK_WITHOUT_TRIGGERS for each in self._open]
        )
        self._examples: dict[str, list[Lessons]] = {}
        for lessons in self._open:
            for example in lessons.taught:
                self._examples.setdefault(example, []).append(lessons)

    def match(self, typed: Text) -> list[TopicMatch]:
        """In the order that the topics were given."""
        text = self._speller.respell(typed)
        prose = Passages(without_code(text))
        triggered: dict[Lessons, list[str]] = {}
        for lessons, pattern in self._triggers.matches(text.folded):
            triggered.setdefault(lessons, []).append(pattern)
        whole, taught = prose if prose.text is text else Passages(text), as_taught(typed)
        is_foreign = cache(partial(is_surely_not, prose.text))
        matches = [
            _judge_triggers(lessons, patterns, text, prose if lessons.skips_code else whole, taught, is_foreign)
            for lessons, patterns in triggered.items()
        ]
        repeated = [each for each in self._examples.get(taught, ()) if each.taught[taught] and each not in triggered]
        matches += [
            TopicMatch(lessons.topic.slug, None, "", *_TAUGHT[True])
            for lessons in repeated
            if not _exclusion(lessons.topic, text)
        ]
        if not any(match.on_topic for match in matches):
            matches += self._paraphrase(text, prose, besides={*triggered, *self._examples.get(taught, ())})
        return sorted(matches, key=lambda match: self._places[match.slug])

    def score(self, slug: str, typed: Text) -> float | None:
        """For staff: how like a topic's examples a message without its triggers is."""
        lessons, prose = self._lessons.get(slug), without_code(self._speller.respell(typed))
        if lessons is None or not lessons.topic.examples or not prose.opening:
            return None
        if (wanted := lessons.taught.get(as_taught(typed))) is not None:
            return _TAUGHT[wanted].score
        return lessons.judge_paraphrase(Passages(prose)).score

    def _paraphrase(self, text: Text, prose: Passages, *, besides: set[Lessons]) -> list[TopicMatch]:
        """The surest one, if any."""
        if not self._open or not prose.text.opening:
            return []
        cosines = self._centres @ word_space().place(word_vector_of(prose.text))
        near = sorted(np.flatnonzero(cosines >= self._worth_a_look), key=lambda index: -cosines[index])
        looks = islice((index for index in near if self._open[index] not in besides), _MAX_LOOKS)
        judged = {
            index: judgement
            for index in looks
            if not _exclusion(self._open[index].topic, text)
            and (judgement := self._open[index].judge_paraphrase(prose)).on_topic
        }
        if not judged:
            return []
        surest = max(judged, key=lambda index: judged[index].score or 0)
        # To an English model, any two messages in one other language look alike.
        if cosines[surest] < _SAME_WORDS and is_surely_not(prose.text, ["en"]):
            return []
        topic = self._open[surest].topic
        is_foreign = is_surely_not(prose.text, topic.languages)
        return [TopicMatch(topic.slug, None, "", *(_OTHER_LANGUAGE if is_foreign else judged[surest]))]


def _judge_triggers(
    lessons: Lessons,
    patterns: list[str],
    text: Text,
    passages: Passages,
    taught: str,
    is_foreign: Callable[[tuple[str, ...]], bool],
) -> TopicMatch:
    """The first use that is on topic, or else the one that came closest."""
    topic = lessons.topic
    settled = _exclusion(topic, text)
    if not settled and taught in lessons.taught:
        settled = _TAUGHT[lessons.taught[taught]]
    if not settled and is_foreign(topic.languages):
        settled = _OTHER_LANGUAGE
    rejected, is_english = [], not (lessons.taught and is_foreign(("en",)))
    for pattern in patterns:
        for found in islice(compile_pattern(pattern).finditer(text.folded), MAX_USES):
            start, end = found.span()
            # A trigger with marks in it, such as \.pdf, is meant for code.
            is_in_code = (
                found.group().replace(" ", "").replace("-", "").isalnum() and passages.text.folded[start:end].isspace()
            )
            judgement = settled or (
                _IN_CODE
                if is_in_code
                else lessons.judge_use(pattern, Use(passages.text, (start, end)), passages, is_english=is_english)
            )
            match = TopicMatch(topic.slug, topic.patterns[pattern], text.written[start:end].strip(), *judgement)
            if match.on_topic or settled:
                return match
            rejected.append(match)
    return max(rejected, key=lambda match: match.score or 0)


def _exclusion(topic: Topic, text: Text) -> Judgement | None:
    matched = (pattern for pattern in topic.exclusions if compile_pattern(pattern).search(text.folded))
    return next((Judgement(False, None, f"excluded by {pattern}") for pattern in matched), None)
