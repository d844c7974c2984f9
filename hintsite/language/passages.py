"""Turns the words around a trigger, or a whole short message, into what a classifier reads."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hintsite.language.classifier import Sample
from hintsite.language.embeddings import Vector
from hintsite.language.lexicon import PLAIN_KINDS, Lexeme
from hintsite.language.sentences import SENTENCE_END, Sentence, total_of, unit, wording, words_of
from hintsite.language.stance import DECISIVE, lead_in_cues, sentence_cues
from hintsite.language.text import Text

_REACH_CHARACTERS = 160
_REACH_WORDS = 16
_SUBJECT_WORDS = 4
_NEIGHBOUR_WEIGHT = 0.4
_MEANING_WEIGHT = 0.85


class Passage(NamedTuple):
    sample: Sample
    meaning: Vector
    stems: set[str]
    stance: frozenset[str]  # Its decisive cues.


class TriggerUse(NamedTuple):
    """One use of a trigger."""

    passage: Passage
    stem: str  # Of the first word that the trigger matched.
    context: Vector  # The meaning of its sentence without that word.
    bare: bool  # Nothing else in its sentence could give the trigger another sense.


def mention_at(text: Text, start: int, end: int) -> TriggerUse:
    """Only the trigger's sentence and its two neighbours are read, however long the message."""
    folded = text.folded
    start = _word_start(folded, start)
    *earlier, left = SENTENCE_END.split(folded[max(0, start - _REACH_CHARACTERS) : start])
    right, *later = SENTENCE_END.split(folded[start : start + _REACH_CHARACTERS], maxsplit=2)
    before, onward = words_of(left)[-_REACH_WORDS:], words_of(right)[:_REACH_WORDS]
    neighbours = words_of(" ".join(earlier[-1:] + later[:1]))
    stem = onward[0].stem if onward else ""

    cues = sentence_cues(before + onward) | lead_in_cues(before)
    features = wording(before + onward) | _cue_features(cues) | _position_features(stem, before, onward[1:])
    _, *tail = text.written[start:end].split(" ")
    if tail and tail[-1].istitle():
        features.update(("<name>", f"<name> {stem}", f"<name> after {stem}"))
    features.update(f"<{cue}> at {stem}" for cue in cues)
    if neighbours:
        features.update(f"nearby {cue}" for cue in sentence_cues(neighbours))

    close = total_of(before[-2:] + onward[1:4])
    context = close + total_of(before[:-2] + onward[4:])
    meaning = unit(context + total_of(onward[:1]) + _NEIGHBOUR_WEIGHT * total_of(neighbours))
    sample = Sample(_MEANING_WEIGHT * np.concatenate([meaning, unit(close)]), features)
    passage = Passage(sample, meaning, {word.stem for word in before + onward + neighbours}, DECISIVE & cues)
    bare = not neighbours and not passage.stance and _is_bare(before, onward, len(tail))
    return TriggerUse(passage, stem, unit(context), bare)


def _is_bare(before: Sequence[Lexeme], onward: Sequence[Lexeme], tail: int) -> bool:
    """In a trigger of several words even a small one sets the sense ("going to be"), unless it is a place."""
    if tail and not any(word.kind == "<place>" for word in onward[1 : tail + 1]):
        return False
    return all(word.kind in PLAIN_KINDS for word in (*before, *onward[1:]))


def passage_of(sentences: Sequence[Sentence]) -> Passage:
    words = [word for sentence in sentences for word in sentence.words]
    cues = sentence_cues(words) | lead_in_cues(words[:_SUBJECT_WORDS])
    meaning = unit(total_of(words))
    sample = Sample(meaning, wording(words) | _cue_features(cues))
    return Passage(sample, meaning, {word.stem for word in words}, DECISIVE & cues)


def _word_start(folded: str, start: int) -> int:
    """A pattern without \\b may begin inside a word."""
    floor = max(0, start - 24)
    while start > floor and folded[start - 1 : start + 1].isalnum():
        start -= 1
    return start


def _cue_features(cues: set[str]) -> set[str]:
    return {*(f"<{cue}> cue" for cue in cues), *map("+".join, combinations(sorted(cues), 2))}


def _position_features(stem: str, before: Sequence[Lexeme], after: Sequence[Lexeme]) -> set[str]:
    second_last, last = ["^", "^", *(word.kind for word in before[-2:])][-2:]
    first, second, third = [*(word.kind for word in after[:3]), "$", "$", "$"][:3]
    return {
        f"<trigger> {stem}",
        f"<after> {last} {stem}",
        f"<before> {stem} {first}",
        f"<before> {stem} _ {second}",
        f"{second_last} {last} _",
        f"{last} _",
        f"_ {first}",
        f"{stem} _ _ {third}",
        f"{last} {stem} {first}",
    }
