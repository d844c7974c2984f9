"""One occurrence of a cue, and the things that it names when read by rule."""

import re
from dataclasses import dataclass

from hintsite.language.model.reader import Span
from hintsite.language.text import Text
from hintsite.language.words import Words, as_written, split
from preferences.reading import english
from preferences.reading.definitions import Cue, Form
from preferences.reading.occasions import qualifier_start

HEDGED = 0.85  # What each hedge leaves of a confidence.
MAX_VALUE_WORDS = 10

_REACH = 240
_SENTENCE_END = re.compile(r"[!?;\n]|\.(?!\S)")
_FOR_NOW = frozenset({"today", "tonight", "tomorrow", "now"})
_JOINERS = frozenset({"and", "or", "nor", ","})
_COPULAS = frozenset({"is", "are"})


def sentence_around(text: Text, start: int, end: int) -> tuple[Words, Words]:
    """The words of the same sentence before and after a stretch of text. A closing question mark is among them."""
    first = max(start - _REACH, 0)
    first = max((found.end() for found in _SENTENCE_END.finditer(text.folded, first, start)), default=first)
    close = _SENTENCE_END.search(text.folded, end, end + _REACH)
    last = close.start() + (close[0] == "?") if close else end + _REACH
    return split(text, first, start), split(text, end, last)


def last_clause(words: Words) -> Words:
    """What follows the last comma, "but" or "and"."""
    return english.before_any(words[::-1], frozenset({",", ":", "but", "and", "so"}))[::-1]


@dataclass(frozen=True)
class Mention:
    """A cue's words in a message.

    brackets: What the pattern's last brackets matched.
    is_known: The wording is a shipped one, which the model was trained on.
    """

    cue: Cue
    said: Words
    brackets: Words
    before: Words
    after: Words
    is_known: bool

    @property
    def confidence(self) -> float:
        hedges = sum(word.text in english.HEDGES for word in (*last_clause(self.before), *self.said, *self.after[-1:]))
        return round(self.cue.confidence * HEDGED**hedges, 2) if hedges else self.cue.confidence

    @property
    def is_asserted(self) -> bool:
        """False where it is asked, supposed, denied or reported."""
        is_question = bool(self.after) and self.after[-1].text == "?" and all(one.text != "," for one in self.after)
        lead = [word.text for word in last_clause(self.before)]
        is_hedge = lead[-2:] == ["i", "think"]
        return not is_question and (is_hedge or english.UNASSERTING.isdisjoint(lead))

    @property
    def is_request(self) -> bool:
        """Whether it asks us to remember, unlike "I remember" or "do you remember"."""
        lead = {word.text for word in last_clause(self.before)}
        return lead.isdisjoint({"i", "do", "did", "don't", "can't", "to", "they"})

    @property
    def is_reminder(self) -> bool:
        """Such as "remember to buy milk" or "remember when we met"."""
        return bool(self.after) and self.after[0].text in ("to", "when", "how", "what", "me")

    def covers(self, span: Span) -> bool:
        """Whether the thing stands where this cue's form says."""
        match self.cue.form:
            case Form.TRAIT | Form.ORDER:
                reach = self.said
            case Form.VERDICT:
                reach = self.before
            case Form.FAVOURITE:
                reach = [*last_clause(self.before), *self.after]
            case _:
                reach = english.before_any(self.after, frozenset({"i", "i'm", "i've", "we"}))
        return not span.in_previous and any(span.start < word.end and word.start < span.end for word in reach)

    def fact(self) -> Span | None:
        """For "remember that I have two kids": the words to keep as they were said."""
        words = self.after if any(map(english.is_content, self.after)) else last_clause(self.before[:-1]) or self.before
        words = _trimmed(words)
        return _span(words, "like") if words else None

    def things(self) -> list[Span]:
        """What it names, by the plain rule of its form. This serves for staff's own cues, and without the model."""
        if not self.is_asserted:
            return []
        words, limit = self._phrase(), ""
        if start := qualifier_start(words):
            words, limit = words[:start], as_written(words[start:])
        is_general = bool(words) and words[0].text != "to" and words[-1].is_plural and bool(limit)
        if not _FOR_NOW.isdisjoint(word.text for word in self.after) or (self.cue.form is Form.WISH and not is_general):
            return []
        things = []
        while words:
            item = english.before_any(words, _JOINERS)
            words, item = words[len(item) + 1 :], _trimmed(item, also=frozenset({"a", "an", "the", "to", "me", "any"}))
            if item and len(item) <= MAX_VALUE_WORDS and english.PRONOUNS.isdisjoint(word.text for word in item):
                things.append(_span(item, self.cue.polarity, limit))
        return things

    def _phrase(self) -> Words:
        """The words where the thing stands."""
        after = self.after
        match self.cue.form:
            case Form.TRAIT | Form.ORDER:
                return self.brackets
            case Form.VERDICT:
                return last_clause(self.before)
            case Form.FAVOURITE if self.before and self.before[-1].text in _COPULAS:
                return last_clause(self.before[:-1])
            case Form.FAVOURITE:
                after = after[len(english.before_any(after, _COPULAS)) + 1 :]
            case Form.HABIT:
                after = after[1:] if after and after[0].text in english.VERBS - english.UNCHOSEN_VERBS else []
        return english.before_any(after, english.CLAUSE_OPENERS)


def _trimmed(words: Words, also: frozenset[str] = frozenset()) -> Words:
    """Without marks and interjections at either end, or any of `also` at the start."""
    while words and (words[0].is_mark or words[0].text in also | english.INTERJECTIONS):
        words = words[1:]
    while words and (words[-1].is_mark or words[-1].text in english.INTERJECTIONS):
        words = words[:-1]
    return words


def _span(words: Words, role: str, limit: str = "") -> Span:
    limits = (limit,) if limit else ()
    return Span(role, as_written(words), words[0].start, words[-1].end, False, confidence=1.0, kind="", limits=limits)
