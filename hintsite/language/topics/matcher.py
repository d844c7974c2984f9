"""Triggers and word vectors find the topics that a message may be about, and each topic's examples decide."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from weakref import WeakValueDictionary

import numpy as np

from hintsite.language import encoder
from hintsite.language.classifier import Sample
from hintsite.language.packs import ENGLISH
from hintsite.language.patterns import PatternSet, compile_pattern
from hintsite.language.text import Text
from hintsite.language.topics import follow_ups
from hintsite.language.topics.across import sample_of
from hintsite.language.topics.features import Span, Use
from hintsite.language.topics.lessons import FEW, MAX_USES, Judgement, Lessons, as_taught, spelt
from hintsite.language.topics.prose import Passages, Speller, without_code
from hintsite.language.topics.resemblance import word_space
from hintsite.language.topics.topic import Topic

# The cosine of a message's word vectors with those of a topic's examples. A topic with no trigger has no other way in.
_WORTH_A_LOOK, _WORTH_A_LOOK_WITHOUT_TRIGGERS = 0.09, 0.05
_MAX_LOOKS = 3
_JUST_SHORT = 0.49  # A message that would have passed, had it been worth a look or the surest.
_PLAIN_WORDS = re.compile(r"\w[\w -]*")
_OTHER_LANGUAGE = Judgement(False, None, "the hint has no text for this language")
_IN_CODE = Judgement(False, None, "only in code, a path or a link")
_TAUGHT = {True: Judgement(True, 1.0, "one of the examples"), False: Judgement(False, 0.0, "a counter-example")}

# While a matcher holds a topic's lessons, the next one borrows them. So an edit fits only the topic that changed.
# The key holds the sentence model, since lessons fitted without it must be fitted again once it arrives.
_in_use: WeakValueDictionary[tuple[Topic, encoder.Encoder | None], Lessons] = WeakValueDictionary()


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

    def __init__(self, typed: Text, language: str | None, speller: Speller) -> None:
        self.language, self.may_be_english = language, language in (None, ENGLISH)
        self.text = speller.respell(typed) if self.may_be_english else typed
        self.prose = Passages(without_code(self.text))
        self.with_code = self.prose if self.prose.text is self.text else Passages(self.text)
        self.as_taught = spelt(self.prose.words) if self.prose.text is typed else as_taught(typed)
        self._sample: Sample | None = None

    @property
    def sample(self) -> Sample | None:
        """The message by the multilingual model, or None without it."""
        if self._sample is None and (model := encoder.current()):
            self._sample = sample_of(model, self.prose.text, self.language)
        return self._sample

    def is_as_taught(self, topic: Topic) -> bool:
        """Whether the message and the topic's examples are both English."""
        return self.may_be_english and topic.is_taught_in_english

    def is_translated(self, topic: Topic) -> bool:
        """Whether the message is in another language than the topic's keywords, which then say little."""
        return self.language not in (None, *topic.languages)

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
        model = encoder.current()
        for topic in topics:
            try:
                key = topic, model
                self._lessons[topic.slug] = _in_use[key] = _in_use.get(key) or Lessons(topic)
            except ValueError as error:
                self.broken[topic.slug] = str(error)
        every = self._lessons.values()
        self._places = {slug: place for place, slug in enumerate(self._lessons)}
        self._triggers = PatternSet((lessons, pattern) for lessons in every for pattern in lessons.topic.patterns)
        telling = (word for lessons in every for word in lessons.topic.telling_words)
        self._speller = Speller(telling, is_meant=self._triggers.matches)
        self._taught = [lessons for lessons in every if lessons.topic.examples]
        self._taught_otherwise = [lessons for lessons in self._taught if not lessons.topic.is_taught_in_english]
        open_to_paraphrases = [lessons for lessons in self._taught if lessons.topic.takes_paraphrases]
        self._open = [lessons for lessons in open_to_paraphrases if lessons.topic.is_taught_in_english]
        self._word_space = word_space(model) if model and self._open else None
        self._centres = np.array([each.resemblance.word_centre for each in self._open if each.resemblance])
        self._worth_a_look = np.array(
            [_WORTH_A_LOOK if each.topic.patterns else _WORTH_A_LOOK_WITHOUT_TRIGGERS for each in self._open]
        )
        self._examples: dict[str, list[Lessons]] = {}
        for lessons in open_to_paraphrases:
            for example in filter(lessons.taught.get, lessons.taught):
                self._examples.setdefault(example, []).append(lessons)

    def match(self, text: Text, language: str | None = None, recent: Sequence[str] = ()) -> list[TopicMatch]:
        """In the order that the topics were given. `language` is the message's, by default the text's own."""
        scan = _Scan(text, language or text.language, self._speller)
        matches = self._match(scan)
        if recent and not any(match.on_topic for match in matches) and (follow_up := self._follow_up(scan, recent)):
            matches = [follow_up, *(match for match in matches if match.slug != follow_up.slug)]
        return sorted(matches, key=lambda match: self._places[match.slug])

    def score(self, slug: str, text: Text) -> float | None:
        """For staff: how near a message came to a topic that it did not match."""
        lessons, scan = self._lessons.get(slug), _Scan(text, text.language, self._speller)
        if lessons is None or not lessons.topic.examples or not scan.prose.words:
            return None
        if settled := scan.settled_for(lessons):
            return settled.score
        if scan.is_as_taught(lessons.topic):
            return min(lessons.judge_paraphrase(scan.prose).score or 0, _JUST_SHORT)
        return min(lessons.judge_across_languages(scan.sample).score or 0, _JUST_SHORT)

    def _match(self, scan: _Scan) -> list[TopicMatch]:
        triggered: dict[Lessons, list[str]] = {}
        for lessons, pattern in self._triggers.matches(scan.text.folded):
            triggered.setdefault(lessons, []).append(pattern)
        matches = [_best_use(scan, lessons, patterns) for lessons, patterns in triggered.items()]
        for lessons in self._examples.get(scan.as_taught, ()):
            if lessons not in triggered and scan.settled_for(lessons) == _TAUGHT[True]:
                matches.append(_untriggered(scan, lessons, _TAUGHT[True]))
        if any(match.on_topic for match in matches) or not scan.prose.words:
            return matches
        besides = {self._lessons[match.slug] for match in matches}
        judged = self._paraphrases(scan, besides=besides) | self._across_languages(scan, besides=besides)
        surest = max(judged, key=lambda lessons: judged[lessons].score or 0, default=None)
        return [*matches, _untriggered(scan, surest, judged[surest])] if surest and judged[surest].on_topic else matches

    def _paraphrases(self, scan: _Scan, *, besides: Container[Lessons]) -> dict[Lessons, Judgement]:
        """The verdicts of the few topics, taught in English, whose words are nearest to an English message's."""
        if not (self._word_space and scan.may_be_english):
            return {}
        cosines = self._centres @ self._word_space.place(scan.prose.word_vector)
        near = sorted(np.flatnonzero(cosines >= self._worth_a_look), key=lambda index: -cosines[index])
        looks = (each for index in near if (each := self._open[index]) not in besides and not scan.settled_for(each))
        return {lessons: lessons.judge_paraphrase(scan.prose) for lessons in islice(looks, _MAX_LOOKS)}

    def _across_languages(self, scan: _Scan, *, besides: Container[Lessons]) -> dict[Lessons, Judgement]:
        """The verdicts of the other topics. The model runs only if one of them could be shown."""
        others = [
            lessons
            for lessons in (self._taught_otherwise if scan.may_be_english else self._taught)
            if (lessons.topic.takes_paraphrases or scan.is_translated(lessons.topic)) and lessons not in besides
        ]
        if not any(lessons.topic.speaks(scan.language) for lessons in others):
            return {}
        return {each: each.judge_across_languages(scan.sample) for each in others if not scan.settled_for(each)}

    def _follow_up(self, scan: _Scan, recent: Sequence[str]) -> TopicMatch | None:
        """The topic of the latest recent message that had one, if this message goes on with it."""
        if not (follow_ups.could_be_one(scan.prose.text) and (model := encoder.current())):
            return None
        for earlier in map(Text.of, follow_ups.latest_of(recent)):
            found = self._match(_Scan(earlier, earlier.language or scan.language, self._speller))
            for lessons in (self._lessons[match.slug] for match in found if match.on_topic):
                if not scan.settled_for(lessons):
                    figures = follow_ups.figures(model, scan.prose.text, earlier)
                    judgement = lessons.judge_across_languages(scan.sample, **figures)
                    if judgement.on_topic and not follow_ups.is_about_memory(earlier):
                        return _untriggered(scan, lessons, judgement._replace(note="follows an earlier message"))
        return None


def _untriggered(scan: _Scan, lessons: Lessons, judgement: Judgement) -> TopicMatch:
    topic = lessons.topic
    return TopicMatch(topic.slug, None, "", *(judgement if topic.speaks(scan.language) else _OTHER_LANGUAGE))


def _best_use(scan: _Scan, lessons: Lessons, patterns: list[str]) -> TopicMatch:
    """The first use of a trigger that is on topic, or else the one that came closest."""
    topic, rejected = lessons.topic, []
    settled = scan.settled_for(lessons) if topic.speaks(scan.language) else _OTHER_LANGUAGE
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
    topic = lessons.topic
    if scan.is_translated(topic) and not scan.is_as_taught(topic) and len(topic.examples) >= FEW and scan.sample:
        return lessons.judge_across_languages(scan.sample, trigger=1)
    return lessons.judge_use(pattern, Use(passages.text, span), passages, is_english=scan.may_be_english)
