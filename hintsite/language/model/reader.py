"""Our own layers on top of the base model's first layers: they mark a message's words, and label the whole."""

from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintsite.language.model.base import WEIGHTS, Floats, States, session
from hintsite.language.model.labels import DETAILS, ENDED, KINDS, LABELS, TAGS, THINGS

MODEL = WEIGHTS / "reader.onnx"
LINK_WIDTH = 16
PREVIOUS_CHARACTERS = 160

# The least probabilities that count. `python -m training.evaluate --sweep` shows what others would give.
LEAST_FOR_A_THING = 0.1
LABEL_THRESHOLDS = dict.fromkeys(LABELS, 0.5) | {"yes": 0.8}
_MOST_FOR_NO_TAG = 0.6
# Doubt between these, as in "I no longer drink coffee", is no doubt that a thing is meant.
_AKIN = {"like": "allowed", "allowed": "like", "avoid": "given_up", "given_up": "avoid"}
_NOT_WITH_YES = frozenset({"no", "unsure", "edit", "undo"})


class Tokens(NamedTuple):
    """The reader's input: the tokens of a message, and then those of the previous one."""

    texts: list[str]
    states: Floats
    segments: NDArray[np.int64]  # 0 for the message, 1 for the previous one.
    spans: list[tuple[int, int]]  # Characters in that segment's text.

    @classmethod
    def of(cls, message: States, previous: States | None) -> "Tokens":
        parts = [message, previous] if previous else [message]
        segments = np.repeat(np.arange(len(parts), dtype=np.int64), [len(part.spans) for part in parts])
        states = np.concatenate([part.states for part in parts])
        return cls([part.text for part in parts], states, segments, [span for part in parts for span in part.spans])


def ending_of(previous: str) -> str:
    """The part of the previous message that is read: its last words, where a question would stand."""
    return previous if len(previous) <= PREVIOUS_CHARACTERS else previous[-PREVIOUS_CHARACTERS:].split(" ", 1)[-1]


class Outputs(NamedTuple):
    """What the network gives. The first four have a row for each token."""

    tags: Floats  # A probability for each of TAGS.
    begins: Floats  # The probability that the token starts a span.
    kinds: Floats  # A probability for each of KINDS.
    links: Floats  # A limit or an owner belongs to a thing if its first half times the thing's second half is positive.
    labels: Floats  # A probability for each of LABELS, and last that the message names any thing.


class Span(NamedTuple):
    """Words with a role. Only one of THINGS has a kind, limits and an owner."""

    role: str
    text: str
    start: int
    end: int
    in_previous: bool
    confidence: float
    kind: str = "taste"
    limits: tuple[str, ...] = ()
    owner: str = ""


@dataclass(frozen=True)
class Reading:
    spans: list[Span] = field(default_factory=list)
    labels: frozenset[str] = frozenset()
    probabilities: dict[str, float] = field(default_factory=dict)  # Of every label.

    @property
    def things(self) -> list[Span]:
        return [span for span in self.spans if span.role in THINGS]


class Reader:
    def __init__(self, model: Path = MODEL) -> None:
        self._session = session(model)

    def read(self, message: States, previous: States | None = None) -> Reading:
        tokens = Tokens.of(message, previous)
        outputs = self._session.run(Outputs._fields, {"states": tokens.states, "segments": tokens.segments})
        return _decode(tokens, Outputs(*outputs))


def _decode(tokens: Tokens, outputs: Outputs) -> Reading:
    """Turns the network's probabilities into spans and labels."""
    found = [(_span(tokens, outputs, run), run) for run in _runs(_words(tokens), tokens, outputs)]
    details = [(span, run) for span, run in found if span.role in DETAILS]
    spans = []
    for span, run in found:
        if span.role not in THINGS:
            spans.append(span)
        elif span.confidence >= LEAST_FOR_A_THING:
            key = outputs.links[run, LINK_WIDTH:].mean(axis=0)
            own = [one for one, rows in details if outputs.links[rows, :LINK_WIDTH].mean(axis=0) @ key > 0]
            limits, owners = (tuple(one.text for one in own if one.role == role) for role in DETAILS)
            spans.append(span._replace(limits=limits, owner=" ".join(owners)))
    probabilities = dict(zip(LABELS, outputs.labels[:-1].tolist(), strict=True))
    labels = {label for label in LABELS if probabilities[label] >= LABEL_THRESHOLDS[label]}
    if LABEL_THRESHOLDS["unsure"] <= probabilities["yes"] < LABEL_THRESHOLDS["yes"] and not labels & _NOT_WITH_YES:
        labels.add("unsure")
    if labels & _NOT_WITH_YES or "yes" not in labels:  # An unsure yes is no yes.
        labels -= {"yes", "all"}
    return Reading(spans, frozenset(labels), probabilities)


def _words(tokens: Tokens) -> list[list[int]]:
    """Groups token positions into words and signs, so that no span ends inside a word."""
    words: list[list[int]] = []
    last_end = -1
    for position, (start, end) in enumerate(tokens.spans):
        text = tokens.texts[tokens.segments[position]]
        if start == end:
            last_end = -1
            continue
        if start < last_end or (start == last_end and text[start - 1 : start + 1].isalnum()):
            words[-1].append(position)
        else:
            words.append([position])
        last_end = end
    return words


def _runs(words: list[list[int]], tokens: Tokens, outputs: Outputs) -> list[list[int]]:
    """Groups the tagged words into spans. Neighbours stay together unless they differ in role and a new one begins."""
    runs: list[list[int]] = []
    last, untagged = None, outputs.tags[:, 0].tolist()
    for word in words:
        is_tagged = fmean([untagged[position] for position in word]) < _MOST_FOR_NO_TAG
        role = TAGS[1 + outputs.tags[word, 1:].sum(axis=0).argmax()] if is_tagged else None
        is_of_a_thing = role in THINGS and last in THINGS and outputs.begins[word[0]] < 0.5
        if role and (role == last or is_of_a_thing) and tokens.segments[word[0]] == tokens.segments[runs[-1][0]]:
            runs[-1] += word
        elif role:
            runs.append(list(word))
        last = role
    return runs


def _span(tokens: Tokens, outputs: Outputs, run: list[int]) -> Span:
    tag = 1 + outputs.tags[run, 1:].mean(axis=0).argmax()
    segment, start, end = tokens.segments[run[0]], tokens.spans[run[0]][0], tokens.spans[run[-1]][1]
    span = Span(
        TAGS[tag], tokens.texts[segment][start:end], start, end, bool(segment), float(outputs.tags[run, tag].mean())
    )
    if span.role not in THINGS:
        return span
    kinds = outputs.kinds[run].mean(axis=0)
    is_need = kinds[2:].sum() > kinds[:2].max()  # Doubt about which need it is must not make it a taste.
    kind = KINDS[2 + kinds[2:].argmax() if is_need else kinds[:2].argmax()]
    confidence = (span.confidence + float(outputs.tags[run, TAGS.index(_AKIN[span.role])].mean())) * float(
        outputs.labels[-1]
    )
    return span._replace(confidence=confidence, kind="taste" if span.role in ENDED else kind)
